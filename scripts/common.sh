# Sourced by the other scripts. Nothing here reads standard input or writes standard output.
# shellcheck shell=bash

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# need PACKAGE...: installs the Debian packages that are missing, and says so.
need() {
    command -v apt-get >/dev/null || return 0
    local package missing=() sudo=()
    for package; do
        [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>&1) == installed ]] ||
            missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || sudo=(sudo)
    echo "Installing missing packages: ${missing[*]}"
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}"
} </dev/null >&2

need_compiler() {
    need gcc libc6-dev cmake ninja-build pkgconf libssl-dev openssl
    [[ $(uname -m) != x86_64 ]] || need libcpu-features-dev
}

# configure FOLDER [CMAKE-OPTION...]: quiet unless it fails.
configure() {
    local folder=$1 log
    shift
    log=$(CMAKE_GENERATOR=Ninja cmake -S "$root" -B "$folder" "$@" 2>&1) || {
        echo "$log"
        return 1
    }
} </dev/null >&2

# build FOLDER [TARGET...]: likewise.
build() {
    local folder=$1 log
    shift
    log=$(cmake --build "$folder" --parallel "$(nproc)" --target "${@:-all}" 2>&1) || {
        echo "$log"
        return 1
    }
} </dev/null >&2

# configure_sanitized address|thread: likewise, in build-address or build-thread.
configure_sanitized() {
    need_compiler
    need clang libclang-rt-dev llvm
    CC=clang CXX=clang++ configure "$root/build-$1" "-DUBLOCK_SANITIZE=$1"
}

#!/usr/bin/env bash
# What the module exports and links, and where it installs.
# shellcheck source=test/cli/common.sh
source "$(dirname "$0")/common.sh"

[[ $(nm --dynamic --defined-only --format=just-symbols "$build/ublock.so") == OSSL_provider_init ]]
needed=$(objdump -p "$build/ublock.so" | grep NEEDED)
[[ $needed == *libc.so* && $needed != *libcrypto* ]]

DESTDIR=$work/staged cmake --install "$build" >/dev/null
installed=$work/staged$(sed -n 's/^UBLOCK_MODULES_DIR:[A-Z]*=//p' "$build/CMakeCache.txt")
OPENSSL_MODULES=$installed OPENSSL_CONF=$(find staged -path '*/share/ublock/ublock.cnf') \
    openssl enc -twofish-256-ctr -pbkdf2 -k secret -in plain -out sealed
openssl enc "${ours[@]}" -d -twofish-256-ctr -pbkdf2 -k secret -in sealed | cmp - plain
[[ -z $(find staged -name openssl.cnf) ]]

#!/usr/bin/env bash
# Opens every file in test/fixtures, which other programs wrote: by the manifest's command, or
# else through EVP.
# shellcheck source=test/cli/common.sh
source "$(dirname "$0")/common.sh"

swap_words() {
    python3 -c 'import array, sys
words = array.array("I", sys.stdin.buffer.read())
words.byteswap()
sys.stdout.buffer.write(words)'
}
swap_hex() {
    sed -E 's/(..)(..)(..)(..)/\4\3\2\1/g' <<<"$1"
}

cd "$root/test/fixtures"
opened=0
while IFS=$'\t' read -r file _ cipher key iv _ sha256 command _; do
    case $command:$file in
    -:luks*) python3 -B "$root/examples/luks_sectors.py" "$cipher" "$key" 255 <"$file" ;;
    -:*wordswapped*)
        swap_words <"$file" | openssl enc "${ours[@]}" -d -cast6-256-cbc -nopad \
            -K "$(swap_hex "$key")" -iv "$(swap_hex "$iv")" | swap_words
        ;;
    -:*) "$build/examples/encrypt_file" decrypt "$cipher" "$key" "$iv" <"$file" ;;
    *) PROV="${ours[*]}" bash -c "$command" </dev/null ;;
    esac >"$work/opened"
    sha256sum --check --quiet <<<"$sha256  $work/opened" || {
        echo "wrong plaintext from $file" >&2
        exit 1
    }
    ((++opened))
done < <(tail -n +2 manifest.tsv)
files=(*.{bin,der,b64})
((opened == ${#files[@]}))
echo "$opened files open"

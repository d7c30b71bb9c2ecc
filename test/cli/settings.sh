#!/usr/bin/env bash
# The configuration section and the environment.
# shellcheck source=test/cli/common.sh
source "$(dirname "$0")/common.sh"

# configured LINE COMMAND...: runs the command with that line in the provider's section.
configured() {
    { cat "$root/conf/ublock.cnf" && echo "$1"; } >test.cnf
    OPENSSL_CONF=test.cnf "${@:2}"
}
tier() {
    openssl list -providers -verbose "$@" | sed -n 's/.*build info: .*, \(.*\) kernels.*/\1/p'
}

best=$(tier -provider ublock)
[[ $best == generic || $best == avx2 || $best == avx512 ]]
[[ $(UBLOCK_CPU=generic tier -provider ublock) == generic ]]
[[ $(UBLOCK_CPU=avx512 tier -provider ublock) == "$best" ]]
[[ $(UBLOCK_CPU='' tier -provider ublock) == "$best" ]]
[[ $(UBLOCK_CPU=avx2 tier -provider ublock) == "${best/avx512/avx2}" ]]
[[ $(UBLOCK_CPU=avx512 configured 'cpu = generic' tier) == generic ]]
[[ $(UBLOCK_CPU=generic configured 'cpu = avx512' tier) == generic ]]

valid='the valid values are generic, avx2, avx512'
UBLOCK_CPU=sse9 fails "$valid" openssl list -provider ublock -providers
fails "$valid" configured 'cpu = sse9' openssl dgst -blake-256 plain
fails 'the valid values are 0, 1' configured 'block512 = maybe' openssl dgst -blake-256 plain
UBLOCK_GATHER=2 fails 'the valid values are 0, 1' openssl list -provider ublock -providers

sealing=(-pbkdf2 -iter 1 -k secret -in plain -out sealed)
for cipher in kalyna-512-512-{ecb,cbc-iv128,cfb-iv128}; do
    fails 'nknown' configured '' openssl enc "-$cipher" "${sealing[@]}"
    configured 'block512 = 1' openssl enc "-$cipher" "${sealing[@]}"
done
configured '' openssl enc -kalyna-512-512-ctr-iv128 "${sealing[@]}"
configured '' openssl enc -kalyna-256-512-cbc-iv128 "${sealing[@]}"

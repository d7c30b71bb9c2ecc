#!/usr/bin/env bash
# Blowfish and CAST5 data passes both ways between the legacy provider and this one, which
# conf/ublock.cnf alone activates.
# shellcheck source=test/cli/common.sh
source "$(dirname "$0")/common.sh"

with_ublock() {
    OPENSSL_CONF=$root/conf/ublock.cnf openssl "$@"
}
with_legacy() {
    openssl "$1" "${legacy[@]}" "${@:2}"
}
fails unsupported openssl enc -bf-cbc -K $key16 -iv $iv8 -in plain

openssl req -x509 -newkey rsa:2048 -noenc -subj /CN=test -keyout key.pem -out cert.pem 2>/dev/null
for sides in "with_ublock with_legacy" "with_legacy with_ublock"; do
    read -r write read <<<"$sides"
    for cipher in {bf,cast5}-{ecb,cbc,cfb,ofb} bf blowfish cast cast-cbc; do
        $write enc "-$cipher" -pbkdf2 -iter 1 -k secret -in plain -out sealed
        $read enc "-$cipher" -pbkdf2 -iter 1 -k secret -d -in sealed | cmp - plain
    done
    for cipher in bf-cbc cast5-cbc; do
        $write pkcs8 -topk8 -v2 $cipher -passout pass:secret -in key.pem -out sealed
        $read pkcs8 -passin pass:secret -in sealed | cmp - key.pem
        $write pkcs12 -export -keypbe $cipher -certpbe $cipher -passout pass:secret \
            -inkey key.pem -in cert.pem -out sealed
        $read pkcs12 -noenc -passin pass:secret -in sealed | openssl pkey | cmp - key.pem
        $write cms -encrypt -binary "-$cipher" -in plain -out sealed cert.pem
        $read cms -decrypt -inkey key.pem -in sealed | cmp - plain
        $write rsa -traditional "-$cipher" -passout pass:secret -in key.pem -out sealed 2>/dev/null
        $read pkey -passin pass:secret -in sealed | cmp - key.pem
        cmac=(mac -cipher "$cipher" -macopt "hexkey:$key16" -in plain CMAC)
        $write "${cmac[@]}" >tag
        $read "${cmac[@]}" | cmp - tag
    done
done

# Beside the legacy provider, in either order, each stays reachable.
bf=(-bf-cbc -K "$key16" -iv "$iv8" -in plain)
with_legacy enc "${bf[@]}" -out sealed
mkdir both
ln -s "$modules/ublock.so" "$system_modules/legacy.so" both
for order in "ublock legacy" "legacy ublock"; do
    read -r first second <<<"$order"
    for query in "" provider=ublock provider=legacy; do
        OPENSSL_MODULES=both openssl enc -provider "$first" -provider "$second" \
            -propquery "$query" "${bf[@]}" | cmp - sealed
    done
done

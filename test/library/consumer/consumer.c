/* Prints the designers' example of uBlock-128/128, in which the plaintext equals the key. */
#include <ublock/ublock.h>

#include <stdio.h>

int main(void) {
    const unsigned char key[16] = {0x01, 0x23, 0x45, 0x67, 0x89, 0xab, 0xcd, 0xef,
                                   0xfe, 0xdc, 0xba, 0x98, 0x76, 0x54, 0x32, 0x10};
    unsigned char out[16];
    const struct ublock_job job = {
        .key = key, .key_length = sizeof key, .in = key, .out = out, .length = sizeof out};
    const enum ublock_status status =
        ublock_crypt_many(UBLOCK_128_128, UBLOCK_ECB, UBLOCK_ENCRYPT, &job, 1, NULL);
    if (status != UBLOCK_OK) {
        printf("%s; %s\n", ublock_status_text(status), ublock_tier() ? "a tier" : "no tier");
        return 1;
    }
    for (size_t i = 0; i < sizeof out; i++)
        printf("%02x", out[i]);
    puts("");
    return 0;
}

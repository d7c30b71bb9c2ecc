#include "test/evp/peers.h"

#include <cryptopp/blowfish.h>
#include <cryptopp/cast.h>
#include <cryptopp/kalyna.h>
#include <cryptopp/modes.h>
#include <cryptopp/serpent.h>
#include <cryptopp/twofish.h>
#include <memory>
#include <string>

using namespace CryptoPP;

template <class Base, class Derived, class... Arguments>
static void make_if(bool wanted, std::unique_ptr<Base> &made, Arguments &&...arguments) {
    if (wanted)
        made = std::make_unique<Derived>(arguments...);
}

bool cryptopp_encrypt(const char *cipher, const char *mode, const uint8_t *key, size_t key_bytes,
                      const uint8_t *iv, uint8_t *out, const uint8_t *in, size_t length) {
    const std::string c = cipher, m = mode;
    std::unique_ptr<BlockCipher> block;
    make_if<BlockCipher, Kalyna128::Encryption>(c == "KALYNA-128", block, key, key_bytes);
    make_if<BlockCipher, Kalyna256::Encryption>(c == "KALYNA-256", block, key, key_bytes);
    make_if<BlockCipher, Kalyna512::Encryption>(c == "KALYNA-512", block, key, key_bytes);
    make_if<BlockCipher, Serpent::Encryption>(c == "SERPENT", block, key, key_bytes);
    make_if<BlockCipher, Twofish::Encryption>(c == "TWOFISH", block, key, key_bytes);
    make_if<BlockCipher, CAST128::Encryption>(c == "CAST5", block, key, key_bytes);
    make_if<BlockCipher, CAST256::Encryption>(c == "CAST6", block, key, key_bytes);
    make_if<BlockCipher, Blowfish::Encryption>(c == "BF", block, key, key_bytes);
    if (!block)
        return false;

    using Mode = StreamTransformation;
    std::unique_ptr<Mode> stream;
    make_if<Mode, ECB_Mode_ExternalCipher::Encryption>(m == "ECB", stream, *block);
    make_if<Mode, CBC_Mode_ExternalCipher::Encryption>(m == "CBC", stream, *block, iv);
    make_if<Mode, CTR_Mode_ExternalCipher::Encryption>(m == "CTR", stream, *block, iv);
    if (stream)
        stream->ProcessData(out, in, length);
    return stream != nullptr;
}

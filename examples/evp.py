"""This provider's ciphers from Python, through ctypes and the system's libcrypto."""

import ctypes
import ctypes.util
from collections.abc import Iterator
from contextlib import contextmanager
from ctypes import byref, c_char_p, c_int, c_ulong, c_void_p

MAX_BLOCK_BYTES = 64
CTRL_SET_IV_LENGTH = 0x9
GCM_MODE = 0x6

libcrypto = ctypes.CDLL(ctypes.util.find_library("crypto"))
for returns_pointer in ("OSSL_PROVIDER_try_load", "EVP_CIPHER_fetch", "EVP_CIPHER_CTX_new"):
    getattr(libcrypto, returns_pointer).restype = c_void_p
libcrypto.ERR_get_error_all.restype = c_ulong
libcrypto.ERR_reason_error_string.restype = c_char_p


def require(result: int | None) -> int:
    """Turns a failed call into an exception with OpenSSL's errors."""
    if result is not None and result > 0:
        return result
    detail, errors = c_char_p(), []
    while code := libcrypto.ERR_get_error_all(None, None, None, byref(detail), None):
        reason = libcrypto.ERR_reason_error_string(c_ulong(code)) or b"error"
        errors.append(f"{reason.decode()}: {(detail.value or b'').decode()}")
    raise ValueError("; ".join(errors))


# The last argument keeps the default provider.
require(libcrypto.OSSL_PROVIDER_try_load(None, b"ublock", 1))


@contextmanager
def cipher_context(name: str, encrypt: bool) -> Iterator[c_void_p]:
    cipher = c_void_p(require(libcrypto.EVP_CIPHER_fetch(None, name.encode(), b"provider=ublock")))
    context = c_void_p(libcrypto.EVP_CIPHER_CTX_new())
    try:
        if libcrypto.EVP_CIPHER_get_mode(cipher) == GCM_MODE:
            raise ValueError("GCM needs its tag handled: see seal.c")
        require(context.value)
        require(libcrypto.EVP_CipherInit_ex2(context, cipher, None, None, encrypt, None))
        yield context
    finally:
        libcrypto.EVP_CIPHER_CTX_free(context)
        libcrypto.EVP_CIPHER_free(cipher)


def crypt(
    name: str, key: bytes, iv: bytes, data: bytes, *, encrypt: bool, padding: bool = True
) -> bytes:
    """One whole message. A key or IV of the wrong length is an error."""
    if len(data) >= 2**31 - MAX_BLOCK_BYTES:
        raise ValueError("one update takes less than 2 GiB")
    out, made = ctypes.create_string_buffer(len(data) + MAX_BLOCK_BYTES), c_int()
    with cipher_context(name, encrypt) as context:
        if libcrypto.EVP_CIPHER_CTX_set_key_length(context, len(key)) <= 0:
            libcrypto.ERR_clear_error()
            raise ValueError(f"{name} takes no key of {len(key)} bytes")
        require(libcrypto.EVP_CIPHER_CTX_ctrl(context, CTRL_SET_IV_LENGTH, len(iv), None))
        require(libcrypto.EVP_CipherInit_ex2(context, None, key, iv, encrypt, None))
        require(libcrypto.EVP_CIPHER_CTX_set_padding(context, padding))
        require(libcrypto.EVP_CipherUpdate(context, out, byref(made), data, len(data)))
        length = made.value
        require(libcrypto.EVP_CipherFinal_ex(context, byref(out, length), byref(made)))
        return out.raw[: length + made.value]

/* The MDS matrix on vectors of bytes, in GF(2^8) modulo x^8 + x^6 + x^5 + x^3 + 1.
 *
 * Its entries 01, 5b and ef are x^2, x^2 + 1 and x^2 + x + 1, each divided by x^2. The S-boxes
 * do that division, which leaves only multiplications by x. */
#ifndef UB_TWOFISH_MDS_H
#define UB_TWOFISH_MDS_H

#include "kernels/simd/planes.h"

enum { MDS_MODULUS = 0x169 };

UB_INLINE ub_vec times_x(ub_vec z) {
#if UB_AVX512
    return ub_plane_multiply(z, 0x8001028408902040 | 0x0000000000008000);
#else
    typedef int8_t signed_bytes __attribute__((vector_size(UB_VEC_BYTES)));
    const ub_u8v bytes = (ub_u8v)z, overflow = (ub_u8v)((signed_bytes)z < 0);
    return (ub_vec)((bytes + bytes) ^ (overflow & (MDS_MODULUS & 0xff)));
#endif
}

UB_INLINE ub_vec over_x(ub_vec y) {
    const ub_u8v bytes = (ub_u8v)y;
    return (ub_vec)(bytes >> 1 ^ (-(bytes & 1) & MDS_MODULUS >> 1));
}

/* Replaces z with the product of the matrix and x^2 z. */
UB_INLINE void multiply_by_mds(ub_vec z[4]) {
    const ub_vec z0 = z[0], z1 = z[1], z2 = z[2], z3 = z[3];
    const ub_vec x_z03 = times_x(z0 ^ z3), x_z12 = times_x(z1 ^ z2);
    const ub_vec common = ub_vec_xor3(times_x(x_z03 ^ x_z12), z0 ^ z3, z1 ^ z2);
    z[0] = ub_vec_xor3(z0, times_x(z1), common);
    z[1] = ub_vec_xor3(z3, x_z12, common);
    z[2] = ub_vec_xor3(z2, x_z03, common);
    z[3] = ub_vec_xor3(z1, times_x(z0 ^ z2), common);
}

#endif

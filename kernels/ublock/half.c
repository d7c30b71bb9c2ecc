/* The bulk kernel on half a batch, under the same round keys. */
#define UB_HALF_WIDTH
#include "kernels/ublock/deep.h"

UBLOCK_DEFINE_CRYPT(128, half, WHOLE)
UBLOCK_DEFINE_CRYPT(256, half, WHOLE)
UBLOCK_DEFINE_CRYPT(128, half_ragged, RAGGED)
UBLOCK_DEFINE_CRYPT(256, half_ragged, RAGGED)

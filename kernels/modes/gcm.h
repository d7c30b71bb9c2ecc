/* What GCM has beyond the calls of a stream. */
#ifndef UB_GCM_H
#define UB_GCM_H

#include "kernels/modes/stream.h"

enum { UB_GCM_USUAL_IV_BYTES = 12, UB_GCM_MIN_TAG_BYTES = 12, UB_GCM_MAX_TAG_BYTES = 16 };

/* Additional data: authenticated, not encrypted, and given before the text. */
enum ub_status ub_gcm_add_aad(struct ub_stream *stream, const uint8_t *in, size_t bytes);

/* The tag that the next decryption to finish must match; none if `bytes` is zero. */
void ub_gcm_expect_tag(struct ub_stream *stream, const uint8_t *tag, size_t bytes);

/* The length of that tag, or else of a whole one. */
size_t ub_gcm_tag_bytes(const struct ub_stream *stream);

/* The whole tag of an encryption that has finished, or else NULL. */
const uint8_t *ub_gcm_tag(const struct ub_stream *stream);

#endif

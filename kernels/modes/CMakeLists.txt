ub_sources(stream.c cbc.c ctr.c feedback.c gcm.c ghash_portable.c lrw.c pipes.c registers.c
           stack.c xts.c)
ub_sources(loops.c FOR generic avx2 avx512)
ub_sources(ghash_clmul.c FOR avx2 avx2_vpclmul avx512)

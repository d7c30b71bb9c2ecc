ub_sources(cipher.c scalar.c FOR generic avx2 avx512)

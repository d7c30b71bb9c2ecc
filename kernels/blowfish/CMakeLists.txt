ub_sources(tables.c)
ub_sources(cipher.c wide.c FOR generic avx2 avx2_gather avx512)

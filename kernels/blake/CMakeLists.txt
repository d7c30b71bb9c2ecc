ub_sources(blake.c)
ub_sources(compress32.c compress64.c FOR generic avx2 avx512)

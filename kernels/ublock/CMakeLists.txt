ub_sources(tables.c)
ub_sources(cipher.c FOR generic avx2 avx512)
ub_sources(scalar.c FOR generic)
ub_sources(serial.c shuffle.c FOR avx2 avx512)

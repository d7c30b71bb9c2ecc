ub_sources(schedule.c)
ub_sources(cipher.c narrow.c words.c FOR generic avx2 avx512)
ub_sources(sliced.c FOR avx2)

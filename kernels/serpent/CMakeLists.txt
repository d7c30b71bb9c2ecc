ub_sources(schedule.c)
ub_sources(cipher.c serial.c words.c FOR generic avx2 avx512)

# A refinement of the avx512 tier for cores whose rotations are slow; see row.h.
if(avx512 IN_LIST targets)
  list(APPEND targets avx512_shift)
  set(avx512_shift_flags ${avx512_flags} -DUB_SLOW_ROTATE)
endif()

ub_sources(blake.c)
ub_sources(compress32.c compress64.c FOR generic avx2 avx512 avx512_shift)

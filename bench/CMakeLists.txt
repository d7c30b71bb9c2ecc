add_compile_definitions(_GNU_SOURCE)

add_library(bench_timer STATIC timer.c)

add_executable(bench_kernels kernels.c)
target_link_libraries(bench_kernels PRIVATE bench_timer test_support)

add_compile_definitions(_GNU_SOURCE)

file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.c)
add_library(test_support STATIC support/check.c support/targets.c support/vectors.c
                                ${reference_sources})
target_link_libraries(test_support PUBLIC kernels)

add_executable(test_kernels kernels.c)
target_link_libraries(test_kernels PRIVATE test_support)

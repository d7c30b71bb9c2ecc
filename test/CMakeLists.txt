add_compile_definitions(_GNU_SOURCE)

file(GLOB reference_sources CONFIGURE_DEPENDS reference/*.c)
add_library(test_support STATIC support/check.c support/targets.c support/vectors.c
                                ${reference_sources})
target_link_libraries(test_support PUBLIC kernels)

add_executable(test_kernels kernels.c)
target_link_libraries(test_kernels PRIVATE test_support)

add_executable(test_blake blake.c)
target_link_libraries(test_blake PRIVATE test_support)
foreach(tier generic avx2 avx512)
  add_test(NAME blake.${tier} COMMAND test_blake ${tier})
  set_tests_properties(blake.${tier} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_test(NAME blake.long COMMAND test_blake --long)
set_tests_properties(blake.long PROPERTIES LABELS long)

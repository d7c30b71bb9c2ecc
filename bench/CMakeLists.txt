add_compile_definitions(_GNU_SOURCE)

add_library(bench_timer STATIC timer.c)

add_executable(bench_kernels kernels.c)
target_link_libraries(bench_kernels PRIVATE bench_timer test_support)

add_library(bench_evp STATIC peers/evp.c)
target_link_libraries(bench_evp PUBLIC bench_timer test_support_evp)

add_executable(bench_library library.c)
target_link_libraries(bench_library PRIVATE bench_timer test_support_evp ublock::ublock)

add_executable(bench_load load.c)
target_link_libraries(bench_load PRIVATE bench_timer test_support_evp)

add_executable(bench_streams streams.c)
target_link_libraries(bench_streams PRIVATE bench_evp)

add_executable(bench_ciphers ciphers.c)
target_link_libraries(bench_ciphers PRIVATE bench_evp)
function(add_peer source library)
  if(TARGET ${library})
    target_sources(bench_ciphers PRIVATE peers/${source})
    target_link_libraries(bench_ciphers PRIVATE ${library})
  endif()
endfunction()
pkg_check_modules(NETTLE QUIET IMPORTED_TARGET nettle)
if(CMAKE_CXX_COMPILER)
  pkg_check_modules(BOTAN QUIET IMPORTED_TARGET botan-2)
endif()
add_peer(libgcrypt.c test_support_libgcrypt)
add_peer(cryptopp.c test_support_cryptopp)
add_peer(nettle.c PkgConfig::NETTLE)
add_peer(botan.cpp PkgConfig::BOTAN)

add_executable(bench_leakage leakage.c)
target_link_libraries(bench_leakage PRIVATE bench_timer constant_time_paths m)

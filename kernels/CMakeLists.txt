# Everything that does not know OpenSSL: the cipher kernels and the modes over them.

add_library(kernels STATIC catalog.c cpu.c key.c self_test.c)

# A target is one set of compiler flags. The three tiers are targets; so are the refinements of
# a tier that only some of its CPUs run well. cpu.c checks for every feature named here.
set(avx2_flags -mavx2 -mbmi -mbmi2 -mmovbe -mpclmul)
set(avx2_gather_flags ${avx2_flags} -DUB_GATHER=1)
set(avx2_vpclmul_flags ${avx2_flags} -mvpclmulqdq)
set(avx512_flags ${avx2_flags} -mavx512f -mavx512bw -mavx512vl -mavx512vbmi -mgfni -mvpclmulqdq)

set(targets generic)
if(CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|amd64|AMD64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8)
  list(APPEND targets avx2 avx2_gather avx2_vpclmul avx512)
  find_package(CpuFeatures REQUIRED)
  target_link_libraries(kernels PRIVATE CpuFeatures::cpu_features)
endif()

# ub_sources(FILE... [FOR TARGET...]) compiles each file once for each target that this machine's
# architecture has. Without FOR it compiles them once, with no flags, for all targets to call.
function(ub_sources)
  cmake_parse_arguments(PARSE_ARGV 0 arg "" "" FOR)
  if(NOT arg_FOR)
    target_sources(kernels PRIVATE ${arg_UNPARSED_ARGUMENTS})
  endif()
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  foreach(target IN LISTS arg_FOR)
    if(NOT target IN_LIST targets)
      continue()
    endif()
    set(objects ${folder}_${target})
    if(NOT TARGET ${objects})
      add_library(${objects} OBJECT)
      target_compile_options(${objects} PRIVATE ${${target}_flags})
      target_compile_definitions(${objects} PRIVATE UB_TARGET=${target})
      target_sources(kernels PRIVATE $<TARGET_OBJECTS:${objects}>)
    endif()
    target_sources(${objects} PRIVATE ${arg_UNPARSED_ARGUMENTS})
  endforeach()
endfunction()

file(GLOB lists CONFIGURE_DEPENDS */CMakeLists.txt)
foreach(list IN LISTS lists)
  cmake_path(GET list PARENT_PATH folder)
  add_subdirectory(${folder})
endforeach()

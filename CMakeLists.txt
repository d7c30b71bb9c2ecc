cmake_minimum_required(VERSION 3.20)
project(ublock VERSION 0.1.0 LANGUAGES C
        DESCRIPTION "Vectorised block ciphers and BLAKE for OpenSSL 3")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_FLAGS_RELEASE "-O2")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_C_VISIBILITY_PRESET hidden)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(UBLOCK_WERROR "Treat compiler warnings as errors" OFF)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wcast-qual -Wundef -Wvla
                    "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>"
                    $<$<BOOL:${UBLOCK_WERROR}>:-Werror>)
include_directories(${PROJECT_SOURCE_DIR})
include(test/memory/sanitizers.cmake)

include(CTest)
include(GNUInstallDirs)
find_package(PkgConfig REQUIRED)

add_subdirectory(kernels)
add_subdirectory(provider)
add_subdirectory(library)
if(BUILD_TESTING)
  # Two of the libraries that tests and benchmarks compare with are C++.
  include(CheckLanguage)
  check_language(CXX)
  if(CMAKE_CXX_COMPILER)
    set(CMAKE_CXX_STANDARD 17)
    enable_language(CXX)
  else()
    unset(CMAKE_CXX_COMPILER CACHE)
  endif()
  add_subdirectory(test)
  add_subdirectory(bench)
  add_subdirectory(examples)
endif()

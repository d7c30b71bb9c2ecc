# UBLOCK_SANITIZE=address builds everything with AddressSanitizer and UndefinedBehaviorSanitizer,
# and the fuzz targets with libFuzzer. UBLOCK_SANITIZE=thread builds it with ThreadSanitizer.
# Both need Clang. scripts/check-memory and scripts/fuzz make these builds.
set(UBLOCK_SANITIZE "" CACHE STRING "address, thread or nothing")

if(UBLOCK_SANITIZE STREQUAL address)
  string(APPEND CMAKE_C_FLAGS " -fsanitize=address,undefined")
  add_link_options(-fsanitize=address,undefined) # for the programs that link as C++
  add_compile_options(-fsanitize=fuzzer-no-link -fno-sanitize-recover=all
                      -fsanitize-coverage-allowlist=${CMAKE_CURRENT_LIST_DIR}/coverage.txt)
elseif(UBLOCK_SANITIZE STREQUAL thread)
  string(APPEND CMAKE_C_FLAGS " -fsanitize=thread")
elseif(UBLOCK_SANITIZE)
  message(FATAL_ERROR "UBLOCK_SANITIZE is ${UBLOCK_SANITIZE}; it can be address or thread")
endif()

if(UBLOCK_SANITIZE)
  add_compile_definitions(UB_SANITIZED)
  add_compile_options(-O1 -gline-tables-only
                      -fsanitize-ignorelist=${CMAKE_CURRENT_LIST_DIR}/unsanitized.txt)
endif()

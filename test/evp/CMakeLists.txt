# The provider through OpenSSL's C interface.

foreach(name contexts legacy misuse modes pipeline self_test stored vectors)
  add_executable(test_evp_${name} ${name}.c)
  target_link_libraries(test_evp_${name} PRIVATE test_support_evp)
endforeach()

ub_test(evp.vectors test_evp_vectors ${vectors} ON ${targets})
if(UBLOCK_PUBLISHED_VECTORS)
  file(GLOB published ${UBLOCK_PUBLISHED_VECTORS}/*.txt)
  ub_test(evp.published test_evp_vectors ${published} ${UBLOCK_PUBLISHED_VECTORS}/extended/blake.txt
          ON ${targets})
endif()
ub_test(evp.modes test_evp_modes ON ${tiers})
ub_test(evp.pipeline test_evp_pipeline ON ${tiers})
ub_test(evp.self_test test_evp_self_test ON ${targets})
ub_test(evp.stored test_evp_stored ${PROJECT_SOURCE_DIR}/test/stored ON ${tiers})
ub_test(evp.contexts test_evp_contexts)
ub_test(evp.misuse test_evp_misuse)
ub_test(evp.legacy test_evp_legacy)

if(TARGET test_support_libgcrypt AND TARGET test_support_cryptopp)
  add_executable(test_evp_peers peers.c)
  target_link_libraries(test_evp_peers PRIVATE test_support_evp test_support_libgcrypt
                                               test_support_cryptopp)
  ub_test(evp.peers test_evp_peers ON ${targets})
else()
  ub_test(evp.peers sh -c "echo 'skipped: needs libgcrypt and Crypto++' && exit 77")
endif()

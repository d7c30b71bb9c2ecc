foreach(name encrypt_file seal)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE PkgConfig::LIBCRYPTO)
endforeach()

include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/opgate)

install(DIRECTORY include/ ${OPGATE_GENERATED}/ TYPE INCLUDE)
install(FILES LICENSE TYPE DOC)

# One export for each component, so that find_package loads only what was asked for.
foreach(component core report frontend prebuilt c c_static)
  install(TARGETS opgate_${component} EXPORT opgate_${component})
  install(EXPORT opgate_${component} NAMESPACE opgate:: DESTINATION ${package_dir})
endforeach()
write_basic_package_version_file(opgateConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/opgateConfig.cmake ${PROJECT_BINARY_DIR}/opgateConfigVersion.cmake DESTINATION ${package_dir})

# Relative to the file itself, so that the prefix can be chosen at install time or moved.
cmake_path(RELATIVE_PATH CMAKE_INSTALL_FULL_INCLUDEDIR BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
           OUTPUT_VARIABLE include_from_pkgconfig)
configure_file(cmake/opgate.pc.in opgate.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/opgate.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(OPGATE_BUILD_COMMAND)
  install(TARGETS opgate)
  install(FILES src/cli/opgate.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(FILES src/cli/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
          RENAME opgate)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ DEB)
  set(CPACK_PACKAGE_CONTACT "The opgate maintainers")
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libboost-dev, libfmt-dev, nlohmann-json3-dev, libflatbuffers-dev")
  include(CPack)
endif()

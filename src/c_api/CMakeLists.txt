file(GLOB sources CONFIGURE_DEPENDS *.cpp)
opgate_objects(opgate_c_objects ${sources})
target_compile_definitions(opgate_c_objects PRIVATE OPGATE_VERSION="${PROJECT_VERSION}")
set(objects $<TARGET_OBJECTS:opgate_c_objects> $<TARGET_OBJECTS:opgate_prebuilt_objects>)

opgate_library(c SHARED ${objects})
set_target_properties(opgate_c PROPERTIES OUTPUT_NAME opgate VERSION ${PROJECT_VERSION} SOVERSION 0)
# Hidden visibility does not cover what the standard library instantiates.
if(APPLE)
  target_link_options(opgate_c PRIVATE LINKER:-exported_symbol,_opgate_* LINKER:-dead_strip)
elseif(WIN32)
  # A DLL's exports are listed by name. With that list, opgate.h serves the static library and the DLL alike.
  set(header ${PROJECT_SOURCE_DIR}/include/opgate.h)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  file(STRINGS ${header} declarations REGEX "^[a-z].*opgate_[a-z0-9_]+\\(")
  string(REGEX MATCHALL "opgate_[a-z0-9_]+\\(" functions "${declarations}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT exports.def CONTENT "EXPORTS\n${functions}")
  target_sources(opgate_c PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/exports.def)
else()
  target_link_options(opgate_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)
endif()

opgate_library(c_static STATIC ${objects})
# With MSVC, opgate.lib is the DLL's import library.
set_target_properties(opgate_c_static PROPERTIES OUTPUT_NAME opgate$<$<BOOL:${MSVC}>:_static>)
# So that a project with no C++ in it can link.
target_link_libraries(opgate_c_static INTERFACE ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})

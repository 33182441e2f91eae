file(GLOB sources CONFIGURE_DEPENDS *.cpp)
opgate_objects(opgate_c_objects ${sources})
target_compile_definitions(opgate_c_objects PRIVATE OPGATE_VERSION="${PROJECT_VERSION}")
set(objects $<TARGET_OBJECTS:opgate_c_objects> $<TARGET_OBJECTS:opgate_prebuilt_objects>)

opgate_library(c SHARED ${objects})
set_target_properties(opgate_c PROPERTIES OUTPUT_NAME opgate VERSION ${PROJECT_VERSION} SOVERSION 0)
# Hidden visibility does not cover what the standard library instantiates.
if(APPLE)
  target_link_options(opgate_c PRIVATE LINKER:-exported_symbol,_opgate_* LINKER:-dead_strip)
else()
  target_link_options(opgate_c PRIVATE LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:--gc-sections)
endif()

opgate_library(c_static STATIC ${objects})
set_target_properties(opgate_c_static PROPERTIES OUTPUT_NAME opgate)
# So that a project with no C++ in it can link.
target_link_libraries(opgate_c_static INTERFACE ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})

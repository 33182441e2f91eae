# The header-only components. Each brings only what its headers need, and a host that embeds opgate
# gets those whose dependencies it has: with Boost alone, it can still check operators.

function(opgate_component name)
  add_library(opgate_${name} ${ARGN})
  add_library(opgate::${name} ALIAS opgate_${name})
  set_target_properties(opgate_${name} PROPERTIES EXPORT_NAME ${name})
endfunction()

if(OPGATE_BUILD_COMMAND OR OPGATE_BUILD_PYTHON OR OPGATE_INSTALL)
  set(need REQUIRED)
else()
  set(need "")
endif()

# Named Boost::headers by the host, or found here.
if(NOT TARGET Boost::headers)
  find_package(Boost 1.74 CONFIG REQUIRED)
endif()
if(NOT TARGET fmt::fmt)
  find_package(fmt 9 QUIET ${need})
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
  find_package(nlohmann_json 3.10 QUIET ${need})
endif()
find_path(OPGATE_FLATBUFFERS_INCLUDE flatbuffers/flatbuffers.h ${need})
find_program(OPGATE_FLATC flatc ${need})

opgate_component(core INTERFACE)
target_compile_features(opgate_core INTERFACE cxx_std_20)
target_include_directories(opgate_core INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
                                                 $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(opgate_core INTERFACE Boost::headers)

if(NOT TARGET fmt::fmt OR NOT TARGET nlohmann_json::nlohmann_json)
  message(STATUS "opgate: only opgate::core, since fmt or nlohmann_json is missing")
  return()
endif()

opgate_component(report INTERFACE)
target_link_libraries(opgate_report INTERFACE opgate::core fmt::fmt nlohmann_json::nlohmann_json)

if(NOT OPGATE_FLATBUFFERS_INCLUDE OR NOT OPGATE_FLATC)
  message(STATUS "opgate: only opgate::core and opgate::report, since FlatBuffers is missing")
  return()
endif()

# Generated while configuring, so that editors and linters find the header before any build.
set(schema ${PROJECT_SOURCE_DIR}/include/opgate/frontend/detail/tflite/model.fbs)
set(OPGATE_GENERATED ${PROJECT_BINARY_DIR}/generated)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
execute_process(COMMAND ${OPGATE_FLATC} --cpp --scoped-enums -o ${PROJECT_BINARY_DIR}/flatc ${schema}
                COMMAND_ERROR_IS_FATAL ANY)
configure_file(${PROJECT_BINARY_DIR}/flatc/model_generated.h
               ${OPGATE_GENERATED}/opgate/frontend/detail/tflite/model_generated.h COPYONLY)

opgate_component(frontend INTERFACE)
target_include_directories(opgate_frontend SYSTEM INTERFACE $<BUILD_INTERFACE:${OPGATE_GENERATED}>
                                                            $<BUILD_INTERFACE:${OPGATE_FLATBUFFERS_INCLUDE}>)
target_link_libraries(opgate_frontend INTERFACE opgate::report)

# What opgate's own compiled code builds with. Of fmt it takes only the headers: src/fmt.cpp has the rest.
add_library(opgate_internal INTERFACE)
target_include_directories(opgate_internal INTERFACE ${PROJECT_SOURCE_DIR}/src)
target_include_directories(opgate_internal SYSTEM INTERFACE ${OPGATE_GENERATED} ${OPGATE_FLATBUFFERS_INCLUDE}
                                                            $<TARGET_PROPERTY:fmt::fmt,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(opgate_internal INTERFACE opgate::core nlohmann_json::nlohmann_json)
# MSVC cannot be told to emit an inline function that nothing calls, so there each file brings its own.
target_compile_definitions(opgate_internal INTERFACE $<$<CXX_COMPILER_ID:MSVC>:FMT_HEADER_ONLY=>)

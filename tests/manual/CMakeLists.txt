# The sanitizers would find nothing here that the other tests miss.
if(OPGATE_FUZZ)
  return()
endif()

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
set(manual ${PROJECT_SOURCE_DIR}/tools/manual.py)
add_test(NAME manual_is_current COMMAND Python3::Interpreter ${manual} check ${OPGATE_COMMAND})

# Each C and C++ sample is built as it stands. tests/package runs those in Python and CMake, which need an installation.
set(folder ${CMAKE_CURRENT_BINARY_DIR}/samples)
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${pages} ${manual})
execute_process(COMMAND ${Python3_EXECUTABLE} ${manual} extract ${folder} COMMAND_ERROR_IS_FATAL ANY)

add_custom_target(manual_tests)
add_dependencies(manual_tests opgate)
file(GLOB samples ${folder}/*.c ${folder}/*.cpp)
foreach(sample IN LISTS samples)
  get_filename_component(name ${sample} NAME_WE)
  add_executable(manual_${name} ${sample})
  if(sample MATCHES "\\.c$")
    target_link_libraries(manual_${name} PRIVATE opgate::c_static)
  else()
    target_link_libraries(manual_${name} PRIVATE opgate::prebuilt opgate::report opgate::core)
  endif()
  target_compile_options(manual_${name} PRIVATE -O0)
  # A precompiled header would hide an include that a sample lacks.
  set_target_properties(manual_${name} PROPERTIES DISABLE_PRECOMPILE_HEADERS ON EXPORT_COMPILE_COMMANDS OFF)
  opgate_warnings(manual_${name})
  add_dependencies(manual_tests manual_${name})
  add_test(NAME manual_${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/run_sample ${sample} ${CMAKE_CROSSCOMPILING_EMULATOR}
                                       $<TARGET_FILE:manual_${name}>)
endforeach()

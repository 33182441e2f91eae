find_package(Catch2 REQUIRED)
find_package(Threads REQUIRED)

if(TARGET Catch2::Catch2WithMain AND Catch2_VERSION VERSION_GREATER_EQUAL 3)
  add_library(opgate_catch INTERFACE)
  target_link_libraries(opgate_catch INTERFACE Catch2::Catch2WithMain)
else()
  add_library(opgate_catch STATIC support/catch_main.cpp)
  target_link_libraries(opgate_catch PUBLIC Catch2::Catch2 opgate::core)
  target_compile_options(opgate_catch PRIVATE -O0)
endif()

# What a test's shell runs as the command. One that was built for another machine goes through the emulator.
set(OPGATE_COMMAND $<TARGET_FILE:opgate>)
if(CMAKE_CROSSCOMPILING_EMULATOR)
  set(OPGATE_COMMAND ${PROJECT_BINARY_DIR}/emulated/opgate)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  file(GENERATE OUTPUT ${OPGATE_COMMAND} CONTENT "#!/bin/sh\nexec ${emulator} '$<TARGET_FILE:opgate>' \"$@\"\n"
       FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE)

  # CMake would put Python through the emulator too, and Wine then reports success whatever the script does.
  find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
  set_property(TARGET Python3::Interpreter PROPERTY CROSSCOMPILING_EMULATOR "")
  # tests/compat is never edited, and names the program itself.
  file(WRITE ${PROJECT_BINARY_DIR}/CTestCustom.cmake "set(CTEST_CUSTOM_TESTS_IGNORE compat_command)\n")
  add_test(NAME compat_emulated_command COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/compat/command.py
                                                ${OPGATE_COMMAND})
endif()

add_custom_target(catch_programs)

# One Catch2 program, which ctest runs under its own name.
function(opgate_test name)
  add_executable(${name} ${ARGN})
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE opgate_catch opgate::prebuilt opgate::frontend opgate::report Threads::Threads)
  target_compile_definitions(${name} PRIVATE OPGATE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" OPGATE_COMMAND="${OPGATE_COMMAND}")
  # Optimising the tests would take longer than it saves.
  target_compile_options(${name} PRIVATE -O0)
  set_target_properties(${name} PROPERTIES UNITY_BUILD ${OPGATE_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 0)
  opgate_warnings(${name})
  add_dependencies(catch_programs ${name})
  add_test(NAME ${name} COMMAND ${name} $<$<BOOL:${WIN32}>:~[posix]~[.]> COMMAND_EXPAND_LISTS)
  set_tests_properties(${name} PROPERTIES LABELS catch)

  # The tests that need the corpus, or a POSIX system, are entries of their own, so that ctest can show them as skipped.
  foreach(source IN LISTS ARGN)
    file(READ ${source} text)
    if(text MATCHES "\"\\[\\.corpus\\]\"" AND NOT TEST ${name}_on_corpus)
      add_test(NAME ${name}_on_corpus COMMAND ${name} [corpus])
      set_tests_properties(${name}_on_corpus PROPERTIES LABELS catch SKIP_RETURN_CODE 77)
    endif()
    if(WIN32 AND text MATCHES "\"\\[posix\\]\"" AND NOT TEST ${name}_on_posix)
      add_test(NAME ${name}_on_posix COMMAND ${name} [posix] --list-tests)
      set_tests_properties(${name}_on_posix PROPERTIES LABELS catch SKIP_REGULAR_EXPRESSION "posix")
    endif()
  endforeach()
endfunction()

# Each directory is one program, unless it says otherwise in a CMakeLists.txt of its own.
file(GLOB entries CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} *)
list(REMOVE_ITEM entries support)
foreach(directory IN LISTS entries)
  file(GLOB sources CONFIGURE_DEPENDS ${directory}/*.cpp)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/${directory}/CMakeLists.txt)
    add_subdirectory(${directory})
  elseif(sources)
    opgate_test(${directory}_tests ${sources})
  endif()
endforeach()

# All of this program's tests run a shell, so it would pass having run none.
if(WIN32)
  set_tests_properties(cli_tests PROPERTIES DISABLED ON)
endif()

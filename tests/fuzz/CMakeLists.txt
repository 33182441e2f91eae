# tools/fuzz builds and runs these, with the sanitizers on everything that they link.
option(OPGATE_FUZZ "Build the libFuzzer targets; needs clang" OFF)
if(NOT OPGATE_FUZZ)
  return()
endif()

add_library(opgate_exercise STATIC exercise.cpp)
target_include_directories(opgate_exercise PUBLIC ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(opgate_exercise PUBLIC opgate::prebuilt opgate_internal)
opgate_warnings(opgate_exercise)

foreach(name model program compiled stream weights npy seeds)
  add_executable(fuzz_${name} ${name}.cpp)
  target_link_libraries(fuzz_${name} PRIVATE opgate_exercise)
  opgate_warnings(fuzz_${name})
  if(NOT name STREQUAL seeds)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
  endif()
endforeach()

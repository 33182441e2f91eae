# The sanitizers have nothing to run here.
if(OPGATE_FUZZ)
  return()
endif()

# As they stand the files hold the cases that compile, and check their verdicts with static_assert.
file(GLOB cases CONFIGURE_DEPENDS *.cpp)
add_library(compile_fail_tests OBJECT ${cases})
target_link_libraries(compile_fail_tests PRIVATE opgate::core)
target_compile_options(compile_fail_tests PRIVATE -O0)
set_target_properties(compile_fail_tests PROPERTIES UNITY_BUILD ${OPGATE_UNITY_TESTS} UNITY_BUILD_BATCH_SIZE 0)
opgate_warnings(compile_fail_tests)

find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter)
add_test(
  NAME compile_fail
  COMMAND Python3::Interpreter -B ${CMAKE_CURRENT_SOURCE_DIR}/run.py ${CMAKE_CXX_COMPILER}
          "-I$<JOIN:$<TARGET_PROPERTY:compile_fail_tests,INCLUDE_DIRECTORIES>,;-I>"
  COMMAND_EXPAND_LISTS)

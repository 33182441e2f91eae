add_custom_target(benchmarks)

function(opgate_benchmark name)
  add_executable(${name} EXCLUDE_FROM_ALL ${name}.cpp)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests ${PROJECT_SOURCE_DIR}/src)
  target_link_libraries(${name} PRIVATE opgate::prebuilt ${ARGN})
  opgate_warnings(${name})
  add_dependencies(benchmarks ${name})
endfunction()

find_library(OPGATE_ARMNN_LIBRARY armnn REQUIRED)
opgate_benchmark(armnn_query ${OPGATE_ARMNN_LIBRARY})
opgate_benchmark(ethos_query)
opgate_benchmark(make_models opgate::frontend)

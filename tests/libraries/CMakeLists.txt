# Run by tools/libraries/compare, which also builds peers/ for AArch64.
add_executable(compare_libraries EXCLUDE_FROM_ALL compare.cpp)
target_include_directories(compare_libraries PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(compare_libraries PRIVATE opgate::prebuilt opgate::frontend opgate::report)
target_compile_options(compare_libraries PRIVATE -O0)
opgate_warnings(compare_libraries)

opgate_test(c_api_tests c_api.cpp compile.cpp fix.cpp inspect.cpp run.cpp)
target_link_libraries(c_api_tests PRIVATE opgate::c)

# For tools/campaign/run compile-micro. What it calls of TensorFlow Lite Micro is there only when it is loaded.
add_library(stand_in MODULE EXCLUDE_FROM_ALL kernel.cpp)
target_include_directories(stand_in PRIVATE ${PROJECT_SOURCE_DIR}/src)
target_link_libraries(stand_in PRIVATE opgate::prebuilt)
opgate_warnings(stand_in)

// The release's other C++20 examples as one program, which compiles in far less time than five do.
#define main toy_compiler
#include "examples/toy_compiler.cpp"
#undef main
#define main document_rules
#include "examples/document_rules.cpp"
#undef main
#define main nnapi_driver
#include "examples/nnapi_driver.cpp"
#undef main
#define main custom_target
#include "examples/custom_target.cpp"
#undef main
#define main validate_configure
#include "examples/validate_configure.cpp"
#undef main

int main() { return toy_compiler() | document_rules() | nnapi_driver() | custom_target() | validate_configure(); }

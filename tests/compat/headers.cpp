// The release's headers and names, and the one example whose main() cannot be renamed, since it ends with no return.
#include "names.inc"

#include "examples/check_model.cpp"

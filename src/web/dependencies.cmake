# Read before the project looks for its libraries. It takes only their headers, so those of the machine's own packages
# serve WebAssembly too. Only fmt's package would refuse, for the size of its pointers.
find_path(OPGATE_FMT_INCLUDE fmt/format.h REQUIRED)
add_library(fmt::fmt INTERFACE IMPORTED)
target_include_directories(fmt::fmt INTERFACE ${OPGATE_FMT_INCLUDE})

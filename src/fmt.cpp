// The library's one copy of fmt's compiled part, so that nothing that we ship needs fmt installed. Its functions are
// emitted as inline ones are, which lets a host link an fmt of its own beside them.
#define FMT_HEADER_ONLY
#define FMT_API __attribute__((used))
#include <fmt/format.h>

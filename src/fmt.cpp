// The library's one copy of fmt's compiled part, so that nothing that we ship needs fmt installed. Its functions are
// emitted as inline ones are, which lets a host link an fmt of its own beside them.
#define FMT_HEADER_ONLY
#ifdef __GNUC__
#define FMT_API __attribute__((used))
#endif
#include <fmt/format.h>

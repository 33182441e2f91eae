#pragma once

#include <cstdio>
#include <deque>
#include <exception>
#include <new>
#include <string>
#include <utility>

#include <opgate.h>
#include <opgate/core/target.hpp>
#include <opgate/graph/error.hpp>

struct opgate_target {
  opgate::Target target;
  std::string release;
};

/// What every function of the C API shares.
namespace opgate::c {

static_assert(static_cast<int>(Kind::malformed) == OPGATE_MALFORMED &&
              static_cast<int>(Kind::aborts) == OPGATE_ABORTS &&
              static_cast<int>(Kind::unsupported) == OPGATE_UNSUPPORTED &&
              static_cast<int>(Kind::miscompiles) == OPGATE_MISCOMPILES);

/// Runs `work`, and turns what it throws into a status.
template <class Work>
opgate_status guarded(opgate_error* error, Work work) noexcept {
  const auto report = [error](opgate_status status, const char* message) {
    if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", message);
    return status;
  };
  try {
    work();
    return OPGATE_OK;
  } catch (const std::bad_alloc&) {
    return report(OPGATE_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& failure) {
    return report(OPGATE_BAD_INPUT, failure.what());
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(std::string{name} + " is null");
  return pointer;
}

template <class Elements>
const typename Elements::value_type* element_at(const Elements& elements, std::size_t index) {
  return index < elements.size() ? &elements[index] : nullptr;
}

/// Owns the strings that a handle's structs point at.
class Strings {
 public:
  const char* keep(std::string_view text) { return kept_.emplace_back(text).c_str(); }

 private:
  std::deque<std::string> kept_;
};

}  // namespace opgate::c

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

/// An opgate_error cannot grow, so the code goes in its last byte, after the end of the longest message.
inline constexpr std::size_t code_position = sizeof(opgate_error::message) - 1;

/// Runs `work`, and turns what it throws into a status.
template <class Work>
opgate_status guarded(opgate_error* error, Work work) noexcept {
  const auto report = [error](opgate_status status, ErrorCode code, const char* message) {
    if (error == nullptr) return status;
    std::snprintf(error->message, code_position, "%s", message);
    error->message[code_position] = static_cast<char>(code);
    return status;
  };
  try {
    work();
    return OPGATE_OK;
  } catch (const std::bad_alloc&) {
    return report(OPGATE_OUT_OF_MEMORY, ErrorCode::over_limit, "out of memory");
  } catch (const Error& failure) {
    return report(OPGATE_BAD_INPUT, failure.code(), failure.what());
  } catch (const std::exception& failure) {
    return report(OPGATE_BAD_INPUT, ErrorCode::invalid, failure.what());
  }
}

template <class T>
T* required(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(ErrorCode::invalid, std::string{name} + " is null");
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

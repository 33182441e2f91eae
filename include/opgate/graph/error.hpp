#pragma once

#include <cstddef>
#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace opgate {

/// What kind of fault an Error reports, for programs that act on it. Later releases may add codes.
enum class ErrorCode : std::uint8_t {
  invalid,         ///< A value or an argument that cannot be right, and that no other code describes.
  unreadable,      ///< The system would not read a file.
  unwritable,      ///< The system would not write a file.
  unknown_format,  ///< A file of a kind that opgate does not read there.
  damaged,         ///< A file of a known kind that breaks its format.
  unknown_name,    ///< There is no such target, release, rule, operator type or option.
  over_limit,      ///< Input beyond one of opgate's stated limits.
  not_modelled,    ///< Sound input that opgate cannot handle.
};

/// The enumerator's own spelling. The text is static and ends in a null.
constexpr std::string_view name(ErrorCode code) {
  switch (code) {
    case ErrorCode::unreadable: return "unreadable";
    case ErrorCode::unwritable: return "unwritable";
    case ErrorCode::unknown_format: return "unknown_format";
    case ErrorCode::damaged: return "damaged";
    case ErrorCode::unknown_name: return "unknown_name";
    case ErrorCode::over_limit: return "over_limit";
    case ErrorCode::not_modelled: return "not_modelled";
    default: return "invalid";
  }
}

/// Bad input: a file, a name or an argument. The message is one line that names the cause.
class Error : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
  Error(ErrorCode code, const std::string& message) : std::runtime_error(message), code_(code) {}

  ErrorCode code() const { return code_; }

  /// The message without the name of the file that in_file() put before it.
  std::string_view cause() const { return what() + cause_at_; }

  /// The same fault, said of a part of the input: "attribute stride: ...".
  Error within(const std::string& part) const { return {code_, part + ": " + what()}; }

  /// The same fault, said of a file: "net.tflite: ...".
  Error in_file(const std::string& path) const {
    // A null in the path would end the message before its cause.
    const std::string shown = path.substr(0, path.find('\0'));
    Error error = within(shown);
    error.cause_at_ = shown.size() + 2;
    return error;
  }

 private:
  ErrorCode code_ = ErrorCode::invalid;
  std::size_t cause_at_ = 0;
};

}  // namespace opgate

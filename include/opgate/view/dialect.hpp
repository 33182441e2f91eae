#pragma once

#include <cstdint>

#include <opgate/view/op_type.hpp>

namespace opgate {

/// A family of operator types that share their conventions for operands and options.
enum class Dialect : std::uint8_t {
  tflite,   ///< TFLite's built-in operators.
  library,  ///< What kernel libraries add to those. They too keep their options in the view's own members.
  tosa,     ///< TOSA 1.0, whose options are in OpView::tosa.
};

/// TFLite's codes end where `unknown` begins.
constexpr Dialect dialect_of(OpType type) {
  if (type >= OpType::tosa_argmax && type <= OpType::tosa_const_shape) return Dialect::tosa;
  return type < OpType::unknown ? Dialect::tflite : Dialect::library;
}

namespace detail {

/// Its address stands for the type. It is not const, since a linker may fold equal constants into one.
template <class Options>
inline char options_tag = 0;

}  // namespace detail

/// Points at a host's own options, for which the view has no members, and remembers their type. It owns nothing.
///
///     const MyOptions options{.tile = 4};
///     op.dialect = DialectOptions{&options};
///     if (const auto* mine = op.dialect.get<MyOptions>()) ...
class DialectOptions {
 public:
  constexpr DialectOptions() = default;
  template <class Options>
  constexpr explicit DialectOptions(const Options* options) : options_(options), tag_(&detail::options_tag<Options>) {}

  /// Null unless the options are of this type.
  template <class Options>
  constexpr const Options* get() const {
    return tag_ == &detail::options_tag<Options> ? static_cast<const Options*>(options_) : nullptr;
  }

 private:
  const void* options_ = nullptr;
  const char* tag_ = nullptr;
};

}  // namespace opgate

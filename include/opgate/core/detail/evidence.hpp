#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <span>

#include <opgate/view/dims.hpp>
#include <opgate/view/op_view.hpp>

/// What a failed rule saw, kept until someone asks for the words.
namespace opgate::detail {

/// A shape whose leading dimensions are kept in Evidence::dims.
struct SeenShape {
  std::uint8_t first;
  std::uint8_t kept;
  std::int32_t rank;
};

/// One value. Every host compiles this, so it is not a std::variant, which takes much longer.
class Seen {
 public:
  constexpr Seen() : Seen("") {}
  template <std::integral T>
  constexpr Seen(T number) : integer_(static_cast<std::int64_t>(number)), is_(Is::integer) {}
  template <std::floating_point T>
  constexpr Seen(T number) : real_(static_cast<double>(number)), is_(Is::real) {}
  constexpr Seen(const char* text) : text_(text), is_(Is::text) {}
  constexpr Seen(DataType type) : data_type_(type), is_(Is::data_type) {}
  constexpr Seen(OpType type) : op_type_(type), is_(Is::op_type) {}
  constexpr Seen(Operand operand) : operand_(operand), is_(Is::operand) {}
  constexpr Seen(SeenShape shape) : shape_(shape), is_(Is::shape) {}

  /// Null if it is something else.
  constexpr const Operand* operand() const { return is_ == Is::operand ? &operand_ : nullptr; }
  constexpr const SeenShape* shape() const { return is_ == Is::shape ? &shape_ : nullptr; }

  template <class Visitor>
  constexpr auto visit(const Visitor& visitor) const {
    switch (is_) {
      case Is::integer: return visitor(integer_);
      case Is::real: return visitor(real_);
      case Is::data_type: return visitor(data_type_);
      case Is::op_type: return visitor(op_type_);
      case Is::operand: return visitor(operand_);
      case Is::shape: return visitor(shape_);
      default: return visitor(text_);
    }
  }

 private:
  enum class Is : std::uint8_t { integer, real, text, data_type, op_type, operand, shape };

  union {
    std::int64_t integer_;
    double real_;
    const char* text_;
    DataType data_type_;
    OpType op_type_;
    Operand operand_;
    SeenShape shape_;
  };
  Is is_;
};

/// One of fail()'s values on its way into the evidence. Erasing the types this early leaves each
/// rule with a few stores and one call, which keeps targets quick to compile.
struct Observed {
  Seen value;
  std::span<const std::int32_t> sizes{};
  bool is_shape = false;

  template <std::convertible_to<Seen> T>
  constexpr Observed(T seen) : value(seen) {}
  constexpr Observed(const Shape& shape) : sizes(shape.stored()), is_shape(true) {}
  constexpr Observed(const Dims& shape) : Observed(shape.shape()) {}
};

/// The values that a failed rule saw. It owns them, and points only at static text.
struct Evidence {
  static constexpr std::size_t capacity = 6;

  const char* format = "";
  std::array<Seen, capacity> seen;
  std::array<std::int32_t, max_rank> dims{};

  constexpr Evidence() = default;
  constexpr Evidence(const char* text, std::initializer_list<Observed> values) : format(text) {
    std::size_t next = 0;
    std::uint8_t dim_count = 0;
    for (const Observed& observed : values) {
      if (!observed.is_shape) [[likely]] {
        seen[next++] = observed.value;
        continue;
      }
      SeenShape shape{dim_count, 0, static_cast<std::int32_t>(observed.sizes.size())};
      while (shape.kept < shape.rank && dim_count < dims.size()) dims[dim_count++] = observed.sizes[shape.kept++];
      seen[next++] = shape;
    }
  }
};

}  // namespace opgate::detail

#pragma once

#include <concepts>
#include <cstdint>
#include <span>
#include <string_view>
#include <variant>

#include <opgate/core/no_default.hpp>
#include <opgate/core/reason.hpp>
#include <opgate/view/arithmetic.hpp>
#include <opgate/view/op_view.hpp>

namespace opgate {

/// What breaking a rule means.
enum class Kind : std::uint8_t {
  malformed,    ///< Invalid whatever the target.
  unsupported,  ///< Valid, but outside the target's limits.
  aborts,       ///< The target's compiler stops or crashes on it.
  miscompiles,  ///< The target's compiler accepts it and emits a wrong program.
};

/// A hazard leaves the operator's placement as it is.
constexpr bool is_hazard(Kind kind) { return kind == Kind::aborts || kind == Kind::miscompiles; }

constexpr std::string_view name(Kind kind) {
  switch (kind) {
    case Kind::malformed: return "malformed";
    case Kind::unsupported: return "unsupported";
    case Kind::aborts: return "aborts";
    default: return "miscompiles";
  }
}

/// When a rule is evaluated. Within a stage, rules run in the order that the target lists its sets.
enum class Stage : std::uint8_t {
  structure,  ///< Operand counts and data sizes. A failure ends the check.
  semantics,  ///< Whether the operator means anything.
  reading,    ///< Hazards that a compiler meets as it reads the model.
  preparing,  ///< Hazards that it meets wherever the operator is placed, unless it has dropped it as unused.
  limits,     ///< Whether the target takes it.
  lowering,   ///< What only an accepted operator meets: hazards, and the steps of a composed one.
};

/// A number, range or set that a rule tests, under the name that its wording uses.
struct Limit {
  /// A span must view static storage, such as an array member of the rule.
  using Value = std::variant<std::int64_t, double, Range, TypeSet, OpSet, std::span<const std::int64_t>, const char*>;

  std::string_view name{};
  Value value{};

  constexpr Limit() = default;

  template <class T>
  constexpr Limit(std::string_view placeholder, const T& limit) : name(placeholder), value(widen(limit)) {}

 private:
  template <class T>
  static constexpr Value widen(const T& limit) {
    if constexpr (std::integral<T>) {
      return static_cast<std::int64_t>(limit);
    } else if constexpr (std::same_as<T, DataType>) {
      return TypeSet{limit};
    } else {
      return limit;
    }
  }
};

/// What a report knows of the model around an operator, for a rule that fits its remedy to the case.
struct Surroundings {
  /// Bit i is set if other operators work input i out from the model's inputs.
  std::uint32_t activations = 0;
  bool open_model_input = false;  ///< An input of the model has a dynamic dimension.
  bool converted = false;         ///< The operator came from another toolchain, such as NNAPI.

  constexpr bool is_activation(Operand operand) const {
    return operand.role == Operand::Role::input && operand.index < 32 && (activations >> operand.index & 1U) != 0;
  }
};

namespace detail {

constexpr Result judged_elsewhere(const OpView& /*op*/) { return fail("the operator alone cannot tell"); }

/// Its address stands for the type.
template <class T>
inline constexpr char type_tag = 0;

struct RuleObject {
  const void* type = nullptr;
  const void* value = nullptr;
};

}  // namespace detail

/// A rule as one target binds it, with its type erased. All of it is static.
struct RuleInfo {
  std::string_view id{};
  Kind kind = Kind::unsupported;
  Stage stage = Stage::limits;
  /// Templates in which `{name}` stands for the limit of that name.
  std::string_view doc{}, why{}, remedy{};
  std::span<const Limit> limits{};
  OpSet ops{};
  /// A rule that a frontend or a library judges by itself has no test, and no change to the operator satisfies it.
  Result (*test)(const OpView&) = detail::judged_elsewhere;
  /// If there is one, it gives a template like `remedy` that suits this operator better, or else nothing.
  std::string_view (*remedy_for)(const OpView&, const Surroundings&) = nullptr;
  const detail::RuleObject* object = nullptr;

  constexpr bool holds(const OpView& op) const { return test(op).valid; }

  /// The rule as its sheet wrote it, if its type is R, so that a compiler can read the limits that it must obey.
  template <class R>
  const R* get_if() const {
    return object != nullptr && object->type == &detail::type_tag<R> ? static_cast<const R*>(object->value) : nullptr;
  }
};

}  // namespace opgate

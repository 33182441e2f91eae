#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include <opgate/compiler/detail/consistency.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/rules/ethos_u/native/feature_maps.hpp>
#include <opgate/rules/ethos_u/window.hpp>
#include <opgate/targets/ethos_u_limits.hpp>

#include "ethos_u/format/hardware_check.hpp"
#include "ethos_u/lowering/array.hpp"

namespace opgate::detail::lowering {

/// The hardware's rule with the id of R, for one operator type.
template <class R>
const RuleInfo& rule_of(const Target& hardware, OpType type) {
  for (const RuleInfo* rule : hardware.limits_for(type)) {
    if (rule->id == R::id) return *rule;
  }
  throw Error(ErrorCode::not_modelled,
              "the hardware target has no rule " + std::string{R::id} + " for " + std::string{name(type)});
}

/// The limits that work is cut to fit: the chip's, but for those that a host's sheet has bound anew.
inline Hardware::Limits capacity_of(const Target& hardware) {
  Hardware::Limits limits = hardware.hardware != nullptr ? hardware.hardware->limits : ethos_u::u55::limits;
  for (const RuleInfo* rule : hardware.limits_for(ops::conv_2d)) {
    if (const auto* sizes = rule->get_if<rules::hardware::AxisSizes>()) limits.axis = sizes->range.max;
    if (const auto* strides = rule->get_if<rules::StrideRange>()) limits.stride = strides->range.max;
    if (const auto* dilations = rule->get_if<rules::DilationRange>()) limits.dilation = dilations->range.max;
    if (const auto* window = rule->get_if<rules::WindowSize>()) limits.kernel = {window->max_height, window->max_area};
  }
  for (const RuleInfo* rule : hardware.limits_for(ops::max_pool_2d)) {
    if (const auto* window = rule->get_if<rules::WindowSize>()) limits.pool = {window->max_height, window->max_area};
  }
  return limits;
}

/// Adds buffers, constants and primitives to a program's last segment. No primitive gets past it
/// that the hardware's rules refuse.
class Emitter {
 public:
  Emitter(Program& program, const Target& hardware)
      : program_(&program), hardware_(&hardware), capacity_(capacity_of(hardware)) {}

  const Hardware::Limits& capacity() const { return capacity_; }
  ProgramSegment& segment() { return program_->segments.back(); }

  /// The operator that the primitives from now on come from.
  void set_source(std::size_t node) { source_ = node; }
  std::size_t source() const { return source_; }

  Array temporary(DataType type, const Sizes& shape) {
    require(element_size(type) > 0, "a tensor has a type that the NPU cannot hold");
    Array array = Array::dense(static_cast<std::int32_t>(segment().buffers.size()), 0, type, shape);
    segment().buffers.push_back(array.elements() * element_size(type));
    return array;
  }

  Array temporary_like(const Array& model) { return temporary(model.type, model.shape).quantized_as(model); }

  /// Takes back the latest temporary, which nothing has used.
  void discard(const Array& array) {
    if (array.buffer + 1 == std::ssize(segment().buffers)) segment().buffers.pop_back();
  }

  /// Counts bytes that are about to be built as constants, so that too many are refused first.
  void expect_constants(std::int64_t bytes) const {
    require_within(saturating_add(offered_, bytes), program_limits::constant_bytes, "bytes of constants");
  }

  /// Likewise for primitives.
  void expect_primitives(std::int64_t count) const {
    require_within(saturating_add(emitted_, count), program_limits::primitives, "primitives");
  }

  /// Many segments may read one tensor, and each has a port with its name.
  void count_port_name(std::string_view name) {
    named_ += std::ssize(name);
    require_within(named_, program_limits::port_name_bytes, "bytes for the names of ports");
  }

  /// The offset of these bytes in the constants. Equal ones are stored once.
  std::int64_t store(std::span<const std::byte> bytes) {
    constexpr std::size_t alignment = 16;
    expect_constants(std::ssize(bytes));
    offered_ += std::ssize(bytes);
    std::vector<std::byte>& all = program_->constants;
    const std::string_view text{reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    std::size_t& offset = stored_.try_emplace(std::hash<std::string_view>{}(text), all.size()).first->second;
    if (offset == all.size() || all.size() - offset < bytes.size() ||
        text != std::string_view{reinterpret_cast<const char*>(&all[offset]), bytes.size()}) {
      offset = all.size();
      all.insert(all.end(), bytes.begin(), bytes.end());
      all.resize((all.size() + alignment - 1) / alignment * alignment);
    }
    return static_cast<std::int64_t>(offset);
  }

  template <class T>
  std::int64_t store(const std::vector<T>& values) {
    return store(std::as_bytes(std::span{values}));
  }

  /// A constant of rank 1.
  Array constant(DataType type, const Sizes& values) {
    const auto fits = [range = range_of(type)](std::int64_t value) { return range.contains(value); };
    require(type == DataType::int64 || std::ranges::all_of(values, fits),
            "a constant does not fit the type that must hold it");
    const std::size_t size = element_size(type);
    std::vector<std::byte> bytes(values.size() * size);
    for (std::size_t byte = 0; byte < size; ++byte) {
      for (std::size_t i = 0; i < values.size(); ++i)
        bytes[i * size + byte] = static_cast<std::byte>(values[i] >> (8 * byte));
    }
    return Array::dense(constant_buffer, store(bytes), type, {std::ssize(values)});
  }

  Array scalar(DataType type, std::int64_t value) { return constant(type, {value}).at(0, 0); }

  /// Holds an operator of the model to one of the hardware's rules for convolutions.
  template <class R>
  void enforce(const OpView& op) const {
    if (const Result result = explain(rule_of<R>(*hardware_, ops::conv_2d), op); !result) throw Refusal{result.reason};
  }

  /// Emits the primitive if the hardware takes it, and says why not otherwise.
  Result try_emit(Primitive primitive) {
    weighed_ = saturating_add(weighed_, weight_bytes_of(primitive));
    require_within(weighed_, program_limits::weight_bytes, "bytes of weights, counted at each primitive");
    const Result result = check_primitive(*hardware_, primitive, program_->constants);
    if (!result) return result;
    if (const Range type = range_of(primitive.output.type); primitive.function == OutputFunction::clamp) {
      primitive.clamp = {clamp_to(type, primitive.clamp.min), clamp_to(type, primitive.clamp.max)};
    }
    if (const char* fault = fault_in(primitive, {segment().buffers, program_->constants})) refuse(fault);
    expect_primitives(1);
    ++emitted_;
    primitive.source = source_;
    segment().primitives.push_back(primitive);
    return result;
  }

  void emit(const Primitive& primitive) {
    if (const Result result = try_emit(primitive); !result) throw Refusal{result.reason};
  }

 private:
  Program* program_;
  const Target* hardware_;
  Hardware::Limits capacity_;
  std::unordered_map<std::size_t, std::size_t> stored_;  ///< Offsets, by the hash of what lies there.
  std::int64_t offered_ = 0;
  std::int64_t weighed_ = 0;
  std::int64_t named_ = 0;
  std::int64_t emitted_ = 0;
  std::size_t source_ = 0;
};

}  // namespace opgate::detail::lowering

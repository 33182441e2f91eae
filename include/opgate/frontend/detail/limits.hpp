#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include <opgate/graph/error.hpp>
#include <opgate/graph/graph.hpp>
#include <opgate/view/op_set.hpp>

namespace opgate::detail {

/// What the readers accept, far above any real model. docs/model-files.md states the same figures.
namespace input_limits {

inline constexpr std::uint64_t subgraphs = 100'000;
inline constexpr std::uint64_t operators = 1'000'000;
inline constexpr std::uint64_t tensors = 2'000'000;
inline constexpr std::uint64_t operands = 8'000'000;
inline constexpr std::uint64_t tflite_tables = 4 * (operators + tensors);
/// Above max_rank, so that a tensor a little past that gets a verdict and the rest of its model a report.
inline constexpr std::uint64_t rank = 64;
inline constexpr std::uint64_t piped_bytes = std::uint64_t{2} << 30U;
inline constexpr std::uint64_t json_bytes = std::uint64_t{256} << 20U;
inline constexpr std::uint64_t json_depth = 32;
/// In each list of an operator that is described in JSON.
inline constexpr std::uint64_t described_operands = 100'000;

}  // namespace input_limits

inline void require_at_most(std::uint64_t count, std::uint64_t limit, std::string_view what) {
  if (count > limit)
    throw Error(ErrorCode::over_limit,
                "more than " + std::to_string(limit) + " " + std::string{what} + ", which is the limit");
}

[[noreturn]] inline void refuse_reuse() {
  throw Error(ErrorCode::over_limit,
              "the model reuses the same data far more often than the limit for a file of its size");
}

/// Several rules go through these operators' axes or indices one by one: all their inputs but the data.
inline constexpr OpSet list_readers =
    ops::reductions | ops::pads | ops::reshapes | OpSet{ops::arg_max, ops::arg_min, ops::gather,        ops::reverse_v2,
                                                        ops::split,   ops::split_v, ops::strided_slice, ops::transpose};

/// Whether a rule may go through this input's values one by one.
constexpr bool is_read_as_list(const OpView& op, std::size_t input, DataType type) {
  if (op.type == OpType::prelu) return input == 1 && bit_width(type) != 8;
  if (op.type == OpType::scatter_nd) return input == 0;
  return list_readers.contains(op.type) && input != op.data_operand().index;
}

/// Holds a model to the limits, and holds the work that it causes in proportion to its file.
///
/// A file can point many times at one table, list or buffer, so a megabyte can describe terabytes.
/// A reader therefore declares each part before it stores it, and each use of a tensor by an operator.
class Allowance {
 public:
  explicit Allowance(std::uint64_t file_size)
      : entries_left_(free_entries + file_size / bytes_per_entry),
        work_left_(free_work + file_size * work_per_byte),
        text_left_(free_text + file_size * text_per_byte) {}

  void add_subgraphs(std::uint64_t count) { add(subgraphs_, count, input_limits::subgraphs, "subgraphs"); }
  void add_operators(std::uint64_t count) { add(operators_, count, input_limits::operators, "operators"); }
  void add_tensors(std::uint64_t count) { add(tensors_, count, input_limits::tensors, "tensors"); }
  void add_operands(std::uint64_t count) { add(operands_, count, input_limits::operands, "operands"); }

  /// Numbers that are copied out of the file.
  void add_entries(std::uint64_t count) { spend(entries_left_, count); }

  /// A name that a report or a program spells out in full.
  void use_text(std::string_view text) { spend(text_left_, text.size()); }

  /// An input for which is_read_as_list() holds.
  void use_list(std::uint64_t entries) { spend(work_left_, entries * work_per_list_entry); }

  /// Rules may scan an operand's values and scales, and a report may search its name for the telling part.
  void use_tensor(const GraphTensor& tensor) {
    const Quantization& quantization = tensor.view.quantization;
    spend(work_left_,
          (tensor.name.size() + quantization.scale_count() + quantization.zero_point_count()) * work_per_item);
    spend(work_left_, tensor.view.values.bytes().size());
  }

 private:
  static constexpr std::uint64_t free_entries = 1U << 16U;
  /// No list has smaller entries, so a file that shares no list cannot run out.
  static constexpr std::uint64_t bytes_per_entry = 4;
  /// A unit of work is a byte of constant scanned. Unrolled recurrent networks do reuse their weights hundreds of
  /// times.
  static constexpr std::uint64_t free_work = 1U << 28U;
  static constexpr std::uint64_t work_per_byte = 1024;
  static constexpr std::uint64_t work_per_item = 16;
  static constexpr std::uint64_t work_per_list_entry = 128;
  /// A file holds each name once, but many operators share a custom operator's.
  static constexpr std::uint64_t free_text = 1U << 20U;
  static constexpr std::uint64_t text_per_byte = 4;

  void add(std::uint64_t& total, std::uint64_t count, std::uint64_t limit, std::string_view what) {
    total += count;
    require_at_most(total, limit, what);
    add_entries(count);
  }

  static void spend(std::uint64_t& left, std::uint64_t amount) {
    if (amount > left) refuse_reuse();
    left -= amount;
  }

  std::uint64_t subgraphs_ = 0;
  std::uint64_t operators_ = 0;
  std::uint64_t tensors_ = 0;
  std::uint64_t operands_ = 0;
  std::uint64_t entries_left_;
  std::uint64_t work_left_;
  std::uint64_t text_left_;
};

}  // namespace opgate::detail

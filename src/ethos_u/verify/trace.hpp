#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <set>
#include <vector>

#include <opgate/view/op_view.hpp>

#include "ethos_u/run/npu.hpp"
#include "ethos_u/verify/stimulus.hpp"

namespace opgate::detail::verifying {

/// All that the operations of a run read and wrote. A stream does not say which operator an operation comes from, so a
/// source's tensor is looked for by its values.
class Trace {
 public:
  void record_inputs(const running::Npu::Moment& moment);
  void record_output(const running::Npu::Moment& moment);

  /// False once the run or the searches have passed their limits. What is then not found may still have been there.
  bool complete() const { return room_ > 0 && effort_ > 0; }

  /// What the NPU had for a tensor, if that is everywhere within `slack` steps of `expected`. It may have come whole,
  /// or in stripes of rows and slices of channels.
  std::optional<Bytes> find(const TensorView& tensor, ByteSpan expected, std::int64_t slack);

  /// Whether the NPU had a filter of this operator's size, but not most of this operator's own.
  bool has_other_weights_for(const OpView& op) const;

 private:
  /// One operand of one operation.
  struct Piece {
    PrimitiveType operation;
    bool written;
    std::int64_t element_bytes;
    std::int64_t pixel_bytes;
    Bytes bytes;
  };
  class Assembly;

  void record(const running::Npu::Moment& moment, const FeatureMap& map, bool written,
              Bytes (*read)(const stream::Operation&, const stream::Regions&));
  void record_weights(const running::Npu::Moment& moment);

  std::vector<Piece> pieces_;
  std::set<std::int64_t> filter_sizes_;
  std::set<std::uint64_t> channel_digests_;
  std::int64_t room_ = std::int64_t{1} << 29;    ///< In bytes.
  std::int64_t effort_ = std::int64_t{1} << 28;  ///< In pieces tried.
};

}  // namespace opgate::detail::verifying

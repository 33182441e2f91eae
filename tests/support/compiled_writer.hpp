#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/graph/builder.hpp>
#include <opgate/targets/hardware.hpp>

/// Wraps command streams as Vela does, so that tests build their own compiled models:
///
///     CompiledWriter writer{chips::ethos_u55_128, 512};
///     const TensorId x = writer.place(image, "x", 0), y = writer.place(image, "y", 256);
///     writer.segment(commands, {x}, {y});
///     const CompiledModel model{std::move(writer).finish({x}, {y})};
///
/// write_tflite() makes a file of what finish() returns.
namespace opgate::test {

enum class Framing : std::uint8_t { cop1, cop2, cop2_separate_io };

/// The driver's header, and then the commands.
inline std::vector<std::byte> payload_of(std::span<const std::byte> commands, const Hardware& chip,
                                         Framing framing = Framing::cop1) {
  constexpr std::uint32_t architecture = 0x10066001;
  const auto size = static_cast<std::uint32_t>(commands.size());
  const std::uint32_t words = size / 4, addressing = framing == Framing::cop2 ? 1 : 2;
  // clang-format off
  const std::vector<std::uint32_t> header = framing == Framing::cop1
      ? std::vector<std::uint32_t>{0x31504F43, 0x00100001, chip.configuration_word, architecture, 5, 5, 5,
                                   2 | words >> 16 << 8 | words << 16}
      : std::vector<std::uint32_t>{0x32504F43, 1, size + 48, 0, 1, size + 40, 36, 0x4D554556, 1, 20,
                                   chip.configuration_word, architecture, addressing, 0, 0, 0xFFFFFFFF};
  // clang-format on
  const std::span<const std::byte> start = std::as_bytes(std::span{header});
  std::vector<std::byte> payload(start.begin(), start.end());
  payload.insert(payload.end(), commands.begin(), commands.end());
  return payload;
}

class CompiledWriter {
 public:
  // These hold for whatever is added after they are set.
  Hardware chip;
  Framing framing = Framing::cop1;
  std::string description = "Vela Optimised";
  std::string payload_name = "ethos_u_command_stream";  ///< Vela's Python core ends it with "_command_stream".
  bool planned = true;

  /// `constants` is region 0. With no `staging_bytes`, there is no dedicated SRAM.
  CompiledWriter(const Hardware& target, std::int32_t arena_bytes, std::span<const std::byte> constants = {},
                 std::int32_t staging_bytes = 0)
      : chip(target) {
    constants_ = constant(bytes_tensor(constants), "read_only");
    arena_ = place({DataType::uint8, {arena_bytes}}, "scratch", 0);
    staging_ = staging_bytes == 0 ? arena_ : place({DataType::uint8, {staging_bytes}}, "scratch_fast", 0);
  }

  /// A tensor at this offset in the arena.
  TensorId place(const Tensor& tensor, const std::string& name, std::int32_t offset) {
    offsets_.push_back(offset);
    return builder_.add_tensor(tensor, name);
  }

  TensorId constant(const Tensor& tensor, const std::string& name) { return place(tensor, name, -1); }

  /// The commands end with their STOP.
  void segment(std::span<const std::byte> commands, const std::vector<TensorId>& inputs,
               const std::vector<TensorId>& outputs) {
    segment_with_payload(payload_of(commands, chip, framing), inputs, outputs);
  }

  void segment_with_payload(std::span<const std::byte> payload, const std::vector<TensorId>& inputs,
                            const std::vector<TensorId>& outputs) {
    Links links{{constant(bytes_tensor(payload), payload_name), constants_, arena_, staging_}, outputs};
    links.inputs.insert(links.inputs.end(), inputs.begin(), inputs.end());
    builder_.add_node({.type = OpType::custom, .custom_code = "ethos-u"}, links);
  }

  void cpu_operator(const OpView& op, const std::vector<TensorId>& inputs, const std::vector<TensorId>& outputs) {
    builder_.add_node(op, {inputs, outputs});
  }

  Graph finish(std::vector<TensorId> inputs, std::vector<TensorId> outputs) && {
    builder_.set_inputs(std::move(inputs));
    builder_.set_outputs(std::move(outputs));
    builder_.set_description(description);
    offsets_.insert(offsets_.begin(), {0, 1, static_cast<std::int32_t>(offsets_.size())});
    const std::span<const std::byte> plan = builder_.arena().copy(std::as_bytes(std::span{offsets_}));
    if (planned) builder_.borrow_metadata({"OfflineMemoryAllocation", plan});
    return std::move(builder_).finish();
  }

 private:
  static Tensor bytes_tensor(std::span<const std::byte> bytes) {
    return Tensor{DataType::uint8, {static_cast<std::int32_t>(bytes.size())}}.with_bytes(bytes);
  }

  GraphBuilder builder_;
  std::vector<std::int32_t> offsets_;
  TensorId constants_ = no_tensor, arena_ = no_tensor, staging_ = no_tensor;
};

}  // namespace opgate::test

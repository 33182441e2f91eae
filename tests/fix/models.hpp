#pragma once

#include <algorithm>
#include <cstdint>
#include <random>
#include <string_view>
#include <vector>

#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/rewrite/fix.hpp>

#include "analysis/network.hpp"
#include "support/checks.hpp"
#include "support/tflite_writer.hpp"

namespace opgate::test::fixing {

using enum OpType;

inline Target u55(std::string_view vela = "5.2") { return require_target("ethos-u55-128", vela); }

inline FixedModel fixed(const Graph& graph, const FixOptions& options = {}, const Target& target = u55()) {
  const Bytes file = write_tflite(graph);
  return fix_model(file, target, options);
}

inline Tensor map(std::vector<std::int32_t> shape, DataType type = DataType::int8) {
  return Tensor{type, std::move(shape)}.quantized(type == DataType::int16 ? 2e-4F : 0.04F,
                                                  type == DataType::int16 ? 0 : 3);
}

inline Tensor weights(std::vector<std::int32_t> shape) {
  std::mt19937 random{1};
  std::vector<std::int64_t> values(Shape{shape}.elements());
  for (std::int64_t& value : values) value = static_cast<std::int64_t>(random() % 255) - 127;
  return Tensor{DataType::int8, std::move(shape)}.quantized(0.001F).with_values(values);
}

inline Tensor biases(std::int32_t count) { return Tensor{DataType::int32, {count}}.quantized(4e-5F).filled(700); }

/// A float operator between a DEQUANTIZE and a QUANTIZE.
inline Graph in_float(OpType type, const Tensor& integers, const std::vector<Tensor>& constants = {}) {
  Network net;
  std::vector<TensorId> inputs{net.dequantize(net.input(integers))};
  for (const Tensor& constant : constants) inputs.push_back(net.tensor(constant));
  return net.finish({net.add({quantize}, {net.map({type}, inputs, "layer")}, integers)});
}

inline bool uses(const FixedModel& model, std::string_view rewrite) {
  return std::ranges::any_of(model.changes,
                             [&](const Change& each) { return std::ranges::count(each.rewrites, rewrite) > 0; });
}

}  // namespace opgate::test::fixing

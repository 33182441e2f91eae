// One support query, answered by opgate and by Arm NN's CpuRef in the same process. Each side is given
// its own description of the operator, built beforehand.

#include <cstdio>
#include <string>
#include <vector>

#include <armnn/ArmNN.hpp>
#include <armnn/BackendHelper.hpp>

#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>

#include "timing.hpp"

namespace {

using namespace opgate;
using benchmark::nanoseconds;

template <class Query>
void compare(const char* label, const OpView& op, Query theirs) {
  const Target target = require_target("armnn-cpuref");
  const double limits = nanoseconds([&] { return check_limits(target, op).valid; });
  const double whole = nanoseconds([&] { return check(target, op).valid; });
  const double library = nanoseconds(theirs);
  std::printf("%-12s %9.1f %15.1f %9.1fx %8.1f\n", label, library, limits, library / limits, whole);
}

Tensor floats(std::vector<std::int32_t> shape) { return {DataType::float32, std::move(shape)}; }

armnn::TensorInfo info_of(const Tensor& tensor) {
  const std::vector<unsigned> sizes{tensor.shape.begin(), tensor.shape.end()};
  return {{static_cast<unsigned>(sizes.size()), sizes.data()}, armnn::DataType::Float32};
}

}  // namespace

int main() {
  // No backend is registered until there is a runtime.
  const armnn::IRuntimePtr runtime = armnn::IRuntime::Create({});
  const auto backend = armnn::GetILayerSupportByBackendId("CpuRef");
  if (backend == nullptr) {
    std::puts("libarmnn-cpuref-backend22 is not installed");
    return 1;
  }
  const armnn::ILayerSupport& support = *backend;
  std::string text;
  const armnn::Optional<std::string&> reason{text};

  const Tensor image = floats({1, 56, 56, 32});
  const Operator conv{
      OpType::conv_2d, {image, floats({32, 3, 3, 32}), floats({32})}, {image}, {.padding = Padding::same}};
  const Operator add{OpType::add, {image, image}, {image}};
  const armnn::TensorInfo data = info_of(image);
  const armnn::TensorInfo weights = info_of(conv.inputs[1]);
  const armnn::Optional<armnn::TensorInfo> bias{info_of(conv.inputs[2])};
  const armnn::Convolution2dDescriptor descriptor;

  std::printf("%-12s %9s %15s %10s %8s\n", "nanoseconds", "Arm NN", "check_limits", "ratio", "check");
  compare("convolution", conv.view(),
          [&] { return support.IsConvolution2dSupported(data, data, descriptor, weights, bias, reason); });
  compare("addition", add.view(), [&] { return support.IsAdditionSupported(data, data, data, reason); });
}

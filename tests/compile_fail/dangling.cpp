#include <array>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <opgate/view/host_shape.hpp>

namespace opgate::test::dangling {

/// As llvm::ArrayRef is: a temporary of it owns nothing.
struct HostSpan {
  std::span<const std::int32_t> sizes;
  operator std::span<const std::int32_t>() const { return sizes; }
};

std::int64_t elements() {
  const std::vector<std::int32_t> sizes{1, 8};
  const std::vector<float> scales{0.5F};
  const std::int64_t zero_point = 0;
#if defined(TEMPORARY_VECTOR)  // error: keep the dimensions in a variable
  const TensorView tensor{.shape = std::vector{1, 8}};
#elif defined(TEMPORARY_ARRAY)       // error: keep the dimensions in a variable
  const TensorView tensor{.shape = std::array{1, 8}};
#elif defined(TEMPORARY_SCALES)      // error: keep the scales and zero points in variables
  const TensorView tensor{.quantization = {std::vector{0.5F}, {&zero_point, 1}}};
#elif defined(TEMPORARY_BYTES)       // error: keep the bytes in a variable
  const TensorView tensor{.values = Values{to_bytes(std::array{1, 2})}};
#elif defined(TEMPORARY_HOST_SHAPE)  // error: keep the HostShape
  const TensorView tensor = HostShape::from(sizes).value().tensor(DataType::int8);
#else
  const TensorView tensor{.shape = HostSpan{sizes}, .quantization = {scales, {&zero_point, 1}}};
#endif
  return tensor.elements();
}

}  // namespace opgate::test::dangling

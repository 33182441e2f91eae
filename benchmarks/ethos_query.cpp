// One Ethos-U55 convolution, and a weight sum that cannot be skipped beside memchr over the same bytes.

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <new>

#include <opgate/prebuilt.hpp>
#include <opgate/targets/ethos_u55.hpp>

#include "layers.hpp"
#include "timing.hpp"

namespace {

using namespace opgate;
using benchmark::nanoseconds;

long allocations = 0;

void time_convolution(const Target& target, const char* label, std::int32_t stride, bool valid) {
  const Operator conv = benchmark::convolution(stride);
  const auto op = conv.view();
  const long before = allocations;
  const double taken = nanoseconds([&] { return check(target, op).valid == valid; });
  std::printf("%s convolution: %.0f ns, %ld allocations\n", label, taken, allocations - before);
}

void time_weight_sum(const Target& target) {
  constexpr std::int32_t inputs = 1 << 16;
  constexpr std::int32_t outputs = 64;
  const auto matrix = [](std::int32_t rows, std::int32_t columns) {
    return Tensor{DataType::int8, {rows, columns}}.quantized(0.1F);
  };
  const Operator dense{
      OpType::fully_connected, {matrix(1, inputs), matrix(outputs, inputs).filled(-100)}, {matrix(1, outputs)}};
  const auto op = dense.view();
  const std::vector<std::byte>& weights = dense.inputs[1].data;

  constexpr int calls = 20;
  const volatile int missing = 0;  // so that the search is made on every call
  const double ours = nanoseconds([&] { return check(target, op).valid; }, calls);
  const double scan =
      nanoseconds([&] { return std::memchr(weights.data(), missing, weights.size()) == nullptr; }, calls);
  std::printf("weight sum over 4 MiB: %.0f us; memchr: %.0f us; ratio %.1f\n", ours / 1e3, scan / 1e3, ours / scan);
}

}  // namespace

[[gnu::noinline]] void* operator new(std::size_t size) {
  ++allocations;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc{};
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept { std::free(memory); }

int main() {
  const Target target = require_target("ethos-u55-128");
  time_convolution(target, "valid", 1, true);
  time_convolution(target, "invalid", 6, false);
  time_convolution(opgate::target<EthosU55>, "target<EthosU55>, valid", 1, true);
  Target walked = target;  // as for an operator type that is not fused
  walked.index.fused = {};
  time_convolution(walked, "table walk, valid", 1, true);
  time_convolution(walked, "table walk, invalid", 6, false);
  time_weight_sum(target);
}

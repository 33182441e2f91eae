// An `ethos-u` kernel for TensorFlow Lite Micro's Python package, which has none. It takes what the real kernel hands
// to the driver, and executes the commands on Micro's own arena. The package ships no headers, so the layouts here hold
// only for the release that tools/campaign/run pins.

#include <array>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <exception>
#include <span>
#include <vector>

#include "ethos_u/compiled/container.hpp"
#include "ethos_u/stream/executor.hpp"

namespace tflite::micro {

struct TfLiteContext;
struct TfLiteNode;

struct TfLiteEvalTensor {
  std::byte* data;
  const std::array<int, 2>* dims;  ///< The rank, and then the sizes.
};

const TfLiteEvalTensor* GetEvalInput(const TfLiteContext*, const TfLiteNode*, int);  // NOLINT(readability-*)

}  // namespace tflite::micro

namespace {

using namespace opgate::detail;
using tflite::micro::TfLiteContext;
using tflite::micro::TfLiteNode;

struct Registration {
  void *init = nullptr, *free = nullptr, *prepare = nullptr;
  int (*invoke)(TfLiteContext*, TfLiteNode*) = nullptr;
  void* reset = nullptr;
  std::int32_t builtin_code = 0;
  const char* custom_name = nullptr;
};

struct Resolver {
  void* vtable;
  std::array<Registration, 200> registrations;
  unsigned count;
};

int invoke(TfLiteContext* context, TfLiteNode* node) try {
  const auto operand = [=](NpuOperand position) {
    const auto* tensor = tflite::micro::GetEvalInput(context, node, position);
    if (reinterpret_cast<std::uintptr_t>(tensor->data) % 16 != 0) throw opgate::Error("the driver refuses an address");
    return std::span{tensor->data, static_cast<std::size_t>(tensor->dims->back())};
  };
  const Payload payload = read_payload(operand(npu_payload));
  const stream::Stream commands = stream::decode(payload.commands, *opgate::find_hardware(payload.configuration));
  std::vector<std::byte> staging(operand(npu_staging).size());
  stream::Executor{commands}.run({stream::Region::read_only(operand(npu_constants)),
                                  stream::Region::read_write(operand(npu_arena)), stream::Region::read_write(staging)});
  return 0;
} catch (const std::exception& error) {
  std::fprintf(stderr, "ethos-u: %s\n", error.what());
  return 1;
}

}  // namespace

extern "C" [[gnu::visibility("default")]] bool register_stand_in(void* given) {
  auto& resolver = *static_cast<Resolver*>(given);
  if (resolver.count >= resolver.registrations.size()) return false;
  resolver.registrations[resolver.count++] = {
      .invoke = invoke, .builtin_code = static_cast<std::int32_t>(opgate::OpType::custom), .custom_name = "ethos-u"};
  return true;
}

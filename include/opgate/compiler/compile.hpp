#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/compiler/footprint.hpp>
#include <opgate/compiler/lower.hpp>

/// Compiles a TFLite model for an Ethos-U55 or U65. Compiled into opgate::prebuilt.
///
/// The result is checked against opgate's model of the NPU. No such file has been run on silicon.
namespace opgate {

enum class Optimise : std::uint8_t { speed, size };

/// Each member is the option of the same name in docs/compile.md. An empty name stands for the default.
struct CompileOptions {
  std::string target{};
  Optimise optimise = Optimise::speed;
  std::optional<std::int64_t> sram_bytes{};
  std::string system_config{};
  std::string memory_mode{};
  std::vector<std::string> ignore_ops{};
};

struct Compilation {
  std::vector<std::byte> file{};  ///< For TensorFlow Lite Micro's `ethos-u` kernel.
  Footprint footprint{};
};

/// No plan was found within CompileOptions::sram_bytes.
class DoesNotFit : public Declined {
 public:
  DoesNotFit(const std::string& message, Footprint smallest)
      : Declined(message, {}), smallest_(std::make_shared<const Footprint>(std::move(smallest))) {}

  /// Of the plan that comes nearest. Asking for its arena's size succeeds.
  const Footprint& smallest() const { return *smallest_; }

 private:
  std::shared_ptr<const Footprint> smallest_;
};

/// The same model and options give the same bytes. Throws DoesNotFit, Declined for an operator that cannot be compiled,
/// or Error for a file or an option that is wrong.
Compilation compile(std::span<const std::byte> model, const CompileOptions& options = {});

/// The path "-" is standard input.
Compilation compile(const std::string& path, const CompileOptions& options = {});

/// The bytes in a size such as "4096", "256K" or "1.5MiB", where K is 1024. Throws Error.
std::int64_t parse_size(std::string_view text);

}  // namespace opgate

#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <opgate/compiler/program.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/rewrite/rule.hpp>

/// Mends a TFLite model for a target: see docs/fix.md. Compiled into opgate::prebuilt.
namespace opgate {

struct FixOptions {
  bool exact = false;         ///< Allows no error at all.
  bool change_ports = false;  ///< Float ports may become integer, an open batch be fixed, and state become ports.
  std::span<const RewriteRule> rewrites{};  ///< A host's own, which are tried beside the built-in ones.
};

/// A rough measure of what some operators take.
struct Work {
  std::int64_t macs = 0;
  std::int64_t bytes_moved = 0;
  std::int64_t constant_bytes = 0;
};

/// What was done at one place.
struct Change {
  /// What its fidelity rests on.
  enum class Proof : std::uint8_t {
    unneeded,     ///< The same arithmetic is stored in another way.
    sampled,      ///< Seeded and extreme inputs.
    every_input,  ///< All the values of the one 8-bit or 16-bit tensor that it is a function of.
  };

  /// The operator in the model as it was given; none for a change to the whole model.
  std::optional<SourceOperator> source{};
  std::vector<std::string_view> rules{};     ///< The ids of those that the operator broke.
  std::vector<std::string_view> rewrites{};  ///< The first, and then any that its result needed in turn.
  std::string description{};
  Proof proof = Proof::unneeded;
  std::int64_t values_compared = 0;
  std::int64_t error = 0;  ///< The largest that was measured, in steps of its own output.
  Work before{}, after{};
};

/// An input or an output that is not what it was.
struct PortChange {
  bool is_input = true;
  std::size_t subgraph = 0;
  std::size_t position = 0;
  std::optional<Port> before{};  ///< None if it is new. In both, a size that is left open is -1.
  Port after{};
  std::string note{};  ///< What the application must now do; may be empty.
};

/// What still breaks a rule.
struct Leftover {
  std::optional<SourceOperator> source{};  ///< None if it is the model itself.
  std::vector<std::string_view> rules{};
  std::string why{};
};

/// How a model fares on a target.
struct Standing {
  std::size_t operators = 0;
  std::size_t cpu_operators = 0;  ///< Those that the target does not run.
  std::size_t hazards = 0;        ///< The operators that its compiler aborts on or miscompiles, and such models.
  std::size_t segments = 0;
  std::size_t file_bytes = 0;
};

struct FixedModel {
  std::vector<std::byte> file{};  ///< The very bytes that were given, if there are no changes.
  std::string model{};            ///< What a report calls the model; the caller may set it.
  Target target{};
  std::vector<Change> changes{};
  std::vector<PortChange> ports{};
  Standing before{}, after{};
  std::vector<Leftover> left{};

  /// Writes `file`, whole or not at all. Throws Error.
  void save(const std::string& path) const;
};

/// Rewrites what the target would leave to the CPU, abort on or miscompile. Throws Error unless the bytes are a TFLite
/// model that Vela has not compiled, or if a part of it could not be carried over.
FixedModel fix_model(std::span<const std::byte> file, const Target& target, const FixOptions& options = {});

/// The same for a file, which is only read. The path "-" is standard input.
FixedModel fix_model(const std::string& path, const Target& target, const FixOptions& options = {});

}  // namespace opgate

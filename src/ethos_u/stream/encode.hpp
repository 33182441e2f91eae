#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "ethos_u/stream/registers.hpp"
#include "ethos_u/stream/stream.hpp"

namespace opgate::detail::stream {

/// The inverse of decode(). For each step it sets the registers that Vela does, unless they hold that value already.
class Encoder {
 public:
  explicit Encoder(const Hardware& chip);

  void add(const Operation& operation);
  void add(const Transfer& transfer);
  void add(const Wait& wait);

  /// The commands, which end in a STOP.
  std::vector<std::byte> finish() &&;

 private:
  std::optional<std::uint64_t>& slot_of(const Register& target);
  void act(Action action, std::int64_t parameter = 0);
  void set(const Register& target, std::int64_t value);
  void set(const Register& target, Scale scale);
  void set_bits(const Register& target, std::uint64_t bits);
  void set_stride(const Register& target, std::int64_t stride, std::int64_t size, std::int64_t dense,
                  std::int64_t element);
  void set_elements(const MapRegisters& target, const FeatureMap& map, Layout layout, std::uint64_t modes);
  void set_placement(const MapRegisters& target, const FeatureMap& map, const Placement& placement);
  void set_kernel(const Operation& operation);
  void set_constants(const Operation& operation);
  void set_input2(const Operation& operation);
  void set_function(const Operation& operation);

  Hardware chip_;
  std::vector<std::uint32_t> words_;
  std::array<std::array<std::optional<std::uint64_t>, Command::first_register>, 2> held_{};
};

}  // namespace opgate::detail::stream

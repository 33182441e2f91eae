#pragma once

#include <cstdint>
#include <string>

#include <opgate/compiler/program.hpp>

/// The parts of a line that every Ethos-U shares. One that may be empty starts with its own spacing.
namespace opgate::detail::disassembly {

/// "arena+512"
std::string spell_address(int region, std::int64_t offset);

/// "int8[8,8,4]"
std::string spell_shape(const FeatureMap& map);

/// " arena+512 bricks zero -3". A linear map that is not dense has its steps, in bytes.
std::string spell_storage(const FeatureMap& map, bool bricks, bool tiled);

/// " zero -3"
std::string spell_zero_point(const FeatureMap& map);

/// "  kernel 3x3 stride 2x2 pad(0,1,0,1) upscale nearest". `upscale` is the register's value.
std::string spell_kernel(const Kernel& kernel, int upscale);

/// "  clamp(0,127)", unless that is the whole range of the type.
std::string spell_clamp(Range clamp, DataType type);

/// "for all transfers but the last 1"
std::string spell_wait(bool transfers, int unfinished);

}  // namespace opgate::detail::disassembly

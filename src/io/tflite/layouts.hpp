#pragma once

#include <array>
#include <cstddef>
#include <string_view>

/// As much of TFLite's schema (LiteRT 2.4) as it takes to copy a table without knowing what it means.
///
/// A layout has a letter for each slot: 1, 4 or 8 is a number of that many bytes; b, h, i or l is a list of elements of
/// 1, 2, 4 or 8 bytes; s is a string; and T is a table or a list of tables, which the caller must see to.
namespace opgate::io::layout {

// clang-format off
namespace model {
enum Slot : std::size_t { version, kinds, subgraphs, description, buffers, metadata_buffers, metadata, signatures,
                          external_groups, external_buffers };
inline constexpr std::string_view slots = "4TTsTiTTTT";
}
namespace subgraph {
enum Slot : std::size_t { tensors, inputs, outputs, operators, name };
inline constexpr std::string_view slots = "TiiTs4";
}
namespace tensor {
enum Slot : std::size_t { shape, type, buffer, name, quantization, variable, sparsity, signature, ranked, variants,
                          external_buffer };
inline constexpr std::string_view slots = "i14sT1Ti1T4";
}
namespace quantization {
enum Slot : std::size_t { scales = 2, zero_points, scheme_tag, scheme, axis };
inline constexpr std::string_view slots = "iiil1T4";
/// By tag. All but the first begin with the tensors that hold the scales and the zero points.
inline constexpr std::array<std::string_view, 4> schemes{"", "b", "444i", "444i"};
}
namespace sparsity {
enum Slot : std::size_t { order, block_map, axes };
inline constexpr std::string_view slots = "iiT";
}
namespace sparse_axis {
enum Slot : std::size_t { compressed, size, segments_tag, segments, indices_tag, indices };
inline constexpr std::string_view slots = "141T1T";
inline constexpr std::array<std::string_view, 4> lists{"", "i", "h", "b"};
}
namespace op {
enum Slot : std::size_t { kind, inputs, outputs, options_tag, options, custom_options, mutated = 7, intermediates,
                          custom_offset, custom_size, hlo_options_tag, hlo_options };
inline constexpr std::string_view slots = "4ii1Tb1bi881T4";
inline constexpr std::array<std::string_view, 127> option_tables{
  "", "1441441", "1444144", "4ii", "1", "144441", "411", "11", "11111b", "4",
  /* 10 */ "41", "11", "1", "4444", "14411", "4411", "4", "i", "441", "4",
  /* 20 */ "1", "1", "", "44", "", "", "", "1", "11", "1",
  /* 30 */ "i", "111", "444441", "", "", "4", "", "11", "", "",
  /* 40 */ "1", "", "", "", "", "", "", "", "", "14411",
  /* 50 */ "1", "", "", "", "", "1", "", "1", "4441", "44",
  /* 60 */ "", "4", "", "", "44", "", "", "", "", "144111",
  /* 70 */ "1111", "144111", "", "", "11", "4", "", "1", "", "4",
  /* 80 */ "1", "", "", "", "", "", "", "44", "", "",
  /* 90 */ "", "", "44", "44", "4", "", "", "", "", "",
  /* 100 */ "", "111", "11", "4", "", "", "14441444", "411", "", "",
  /* 110 */ "", "ss", "", "", "88", "i", "1", "", "", "",
  /* 120 */ "", "", "", "", "", "", "",
};
inline constexpr std::array<std::string_view, 24> hlo_option_tables{
  "", "8", "l", "lll", "llllb88l88l88l88i", "s1s4ib", "l4", "1lll814", "44", "l",
  /* 10 */ "lll", "8", "lllli", "lllll4", "814", "44", "lll8l1", "l", "", "1",
  /* 20 */ "4", "s4b14", "", "i",
};
}
namespace kind {
enum Slot : std::size_t { narrow_code, custom_name, version, code };
inline constexpr std::string_view slots = "1s44";
}
namespace buffer {
enum Slot : std::size_t { bytes, offset, size };
inline constexpr std::string_view slots = "b88";
}
namespace signature {
enum Slot : std::size_t { inputs, outputs, key, subgraph = 4 };
inline constexpr std::string_view slots = "TTss4";
}
/// A metadata entry with its buffer, or a signature's port with its tensor.
namespace named {
enum Slot : std::size_t { name, index };
inline constexpr std::string_view slots = "s4";
}
// clang-format on

inline constexpr std::string_view variant = "i11";
inline constexpr std::string_view external_group = "s";
inline constexpr std::string_view external_buffer = "4488s";

}  // namespace opgate::io::layout

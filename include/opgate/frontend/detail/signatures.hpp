#pragma once

#include <array>
#include <cstddef>
#include <optional>
#include <span>
#include <string_view>

namespace opgate::detail {

inline std::string_view as_text(std::span<const std::byte> bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// How to recognise a kind of file that people take for a model, and what to tell them.
struct Signature {
  /// For text that may lie anywhere near the start.
  static constexpr std::size_t anywhere = std::string_view::npos;

  std::size_t offset;
  std::string_view mark;
  std::string_view advice;
};

namespace advice {

inline constexpr std::string_view web_page = "this is a web page, not a model; download the raw file that it shows";
inline constexpr std::string_view c_array =
    "this is C source, not a model; turn its array back into bytes: "
    "grep -oiwE '0x[0-9a-f]{1,2}' FILE | xargs printf %02x | xxd -r -p > model.tflite";
inline constexpr std::string_view comment =
    "this starts with a comment, so it is neither a TFLite model nor JSON, which has none";
inline constexpr std::string_view tar = "this is a tar or xz archive; unpack it and check the .tflite file inside";
inline constexpr std::string_view keras = "this is a Keras model; convert it with tf.lite.TFLiteConverter";
inline constexpr std::string_view onnx =
    "this looks like an ONNX model; convert it to TFLite, for example with onnx2tf";
inline constexpr std::string_view utf16 = "this is UTF-16 text; save JSON as UTF-8, and copy a .tflite file as bytes";

}  // namespace advice

/// The first match holds, so a kind of zip archive comes before zip itself.
inline constexpr auto signatures = std::to_array<Signature>({
    {0, "version https://git-lfs", "this is a Git LFS pointer, not the model; fetch the model with `git lfs pull`"},
    {0, "\x1f\x8b", "this is a gzip archive; unpack it with gunzip, or with tar if it is a .tar.gz"},
    {30, "metadata.json", advice::keras},  // The first member of a .keras archive.
    {30, "cmd_data.npy", "this is Vela's raw output, which has only commands for the NPU; opgate inspect reads it"},
    {0, "\x89HDF", advice::keras},
    {0, "PK\x03\x04", "this is a zip archive; unzip it and check the .tflite file inside"},
    {257, "ustar", advice::tar},
    {0, "\xfd\x37zXZ", advice::tar},
    {4, "TOSA", "this is a TOSA graph, not a TFLite model"},
    {4, "ET1", "this is an ExecuTorch program, which is already compiled; opgate inspect reads its Ethos-U delegates"},
    {0, "\xff\xfe", advice::utf16},
    {0, "\xfe\xff", advice::utf16},
    {Signature::anywhere, "<!DOCTYPE html", advice::web_page},
    {Signature::anywhere, "<!doctype html", advice::web_page},
    {Signature::anywhere, "<html", advice::web_page},
    {0, "<?xml", "this is XML, such as a server's error page; download the model again"},
    {Signature::anywhere, "0x54, 0x46, 0x4c", advice::c_array},  // "TFL"
    {Signature::anywhere, "0X54, 0X46, 0X4C", advice::c_array},
    {Signature::anywhere, "0x54,0x46,0x4c", advice::c_array},
    {Signature::anywhere, "unsigned char ", advice::c_array},
    {0, "//", advice::comment},
    {0, "/*", advice::comment},
    {0, "```", "this starts with a Markdown fence; keep only the JSON inside it"},
});

/// ONNX has no mark. It starts with a small version number in protobuf field 1, and goes on to the
/// producer, the domain or the graph; a SavedModel, whose version is 1, would otherwise match.
constexpr bool looks_like_onnx(std::string_view head) {
  constexpr std::string_view next_fields = "\x12\x1a\x22\x28\x32\x3a";
  return head.size() > 2 && head[0] == '\x08' && head[1] >= 3 && head[1] < 32 &&
         next_fields.find(head[2]) != std::string_view::npos;
}

/// What a file that could not be read really is, with the way out.
inline std::optional<std::string_view> recognise(std::span<const std::byte> file) {
  if (file.empty()) return "the file is empty; download or export it again";
  constexpr std::size_t past_any_licence = 65536;
  const std::string_view head = as_text(file).substr(0, past_any_licence);
  for (const auto& [offset, mark, advice] : signatures) {
    const bool found = offset == Signature::anywhere ? head.find(mark) != std::string_view::npos
                                                     : offset < head.size() && head.substr(offset).starts_with(mark);
    if (found) return advice;
  }
  if (looks_like_onnx(head)) return advice::onnx;
  return std::nullopt;
}

}  // namespace opgate::detail

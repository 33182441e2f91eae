#include <memory>
#include <string>
#include <string_view>

#include <opgate/frontend/load.hpp>
#include <opgate/frontend/nnapi/json.hpp>
#include <opgate/frontend/operator_json.hpp>
#include <opgate/frontend/tflite.hpp>
#include <opgate/graph/builder.hpp>

#include "io/mapped_file.hpp"
#include "io/tosa/reader.hpp"

namespace opgate {
namespace {

/// Whether the first thing after any byte order mark and white space opens an object or a list.
bool is_json(std::string_view text) {
  const std::size_t first = text.find_first_not_of("\xef\xbb\xbf \t\r\n");
  return first != std::string_view::npos && (text[first] == '{' || text[first] == '[');
}

Graph read_json(std::string_view text) {
  const nlohmann::json document = detail::parse_json(text);
  const detail::JsonField root{document};
  if (document.contains("operator")) return graph_of(detail::operator_json::read_operator(root));
  if (document.contains("operations") || document.contains("operands")) {
    return nnapi::to_graph(nnapi::detail::read_model(root, text.size()));
  }
  throw Error(ErrorCode::unknown_format,
              R"(this JSON is not a model: it has neither the key "operator" nor NNAPI's "operations")");
}

Graph read_any(std::span<const std::byte> bytes, Values::Evict evict) {
  if (detail::tflite::has_mark(bytes)) return detail::tflite::Reader{bytes, evict}.read();
  if (io::tosa::has_mark(bytes)) return io::tosa::read(bytes, evict);
  if (is_json(detail::as_text(bytes))) return read_json(detail::as_text(bytes));
  throw Error(
      ErrorCode::unknown_format,
      std::string{detail::recognise(bytes).value_or(
          "this is neither a TFLite model nor JSON; give a .tflite file, as tf.lite.TFLiteConverter writes it")});
}

}  // namespace

Graph load_model(std::span<const std::byte> bytes) { return read_any(bytes, nullptr); }

Graph load_model(const std::string& path) {
  try {
    const auto file = std::make_shared<const detail::MappedFile>(path);
    Graph graph = read_any(file->bytes(), file->evictor());
    graph.keep_alive(file);
    return graph;
  } catch (const Error& error) {
    throw error.in_file(path == "-" ? "standard input" : path);
  }
}

}  // namespace opgate

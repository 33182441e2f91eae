#include "advice/origin.hpp"

#include <algorithm>
#include <array>
#include <cstddef>

#include <opgate/frontend/detail/json_input.hpp>

namespace opgate::detail::reporting {
namespace {

const nlohmann::json& member(const nlohmann::json& object, const char* key) {
  static const nlohmann::json missing;
  return object.is_object() && object.contains(key) ? object[key] : missing;
}

std::string_view text_at(const nlohmann::json& list, std::size_t index) {
  if (!list.is_array() || index >= list.size() || !list[index].is_string()) return {};
  return list[index].get_ref<const std::string&>();
}

std::string_view without_indent(std::string_view line) {
  return line.substr(std::min(line.find_first_not_of(' '), line.size()));
}

/// Each entry has a module's path and its class, and the innermost has the longest path.
void read_module(const nlohmann::json& stack, Origin& origin) {
  for (const nlohmann::json& module : stack) {
    if (text_at(module, 0).size() < origin.layer.size()) continue;
    const std::string_view type = text_at(module, 1);
    origin.layer = text_at(module, 0);
    origin.type = type.substr(type.rfind('.') + 1);
  }
}

/// Takes the innermost frame that is not the framework's own. Each is `File "PATH", line N, in NAME` and then its code.
void read_source(const nlohmann::json& trace, Origin& origin) {
  constexpr std::array<std::string_view, 7> frameworks{"/torch/nn/",        "/torch/_",  "/torch/fx/",
                                                       "/torch/functional", "/torchao/", "/executorch/backends/",
                                                       "/executorch/exir/"};
  constexpr std::string_view before_path = "File \"", before_line = "\", line ";
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const std::string_view frame = without_indent(text_at(trace, i));
    const std::size_t end = frame.find(before_line, before_path.size());
    if (!frame.starts_with(before_path) || end == std::string_view::npos) continue;
    const std::string_view path = frame.substr(before_path.size(), end - before_path.size());
    if (std::ranges::any_of(frameworks,
                            [path](std::string_view part) { return path.find(part) != std::string_view::npos; }))
      continue;
    const std::string_view line = frame.substr(end + before_line.size()), code = without_indent(text_at(trace, i + 1));
    origin.source = std::string{path} + ":" + std::string{line.substr(0, line.find(','))};
    origin.code = code.starts_with(before_path) ? "" : code;
  }
}

}  // namespace

std::optional<Origin> origin_in(std::string_view location) {
  if (location.empty()) return std::nullopt;
  if (!location.starts_with('{')) return Origin{.source = std::string{location}};
  try {
    const nlohmann::json document = parse_json(location);
    const nlohmann::json& torch = member(document, "torch_info");
    if (torch.is_null()) return std::nullopt;
    Origin origin;
    read_module(member(torch, "nn_module_stack"), origin);
    read_source(member(torch, "stack_trace"), origin);
    if (const nlohmann::json& nodes = member(torch, "node_trace"); nodes.is_array() && !nodes.empty()) {
      if (const nlohmann::json& name = member(nodes[0], "name"); name.is_string())
        origin.node = name.get<std::string>();
    }
    return origin;
  } catch (const Error&) {
    return std::nullopt;  // A model means the same without it.
  }
}

std::string describe(const Origin& origin) {
  std::string text = origin.layer.empty() ? origin.type : origin.layer + " (" + origin.type + ")";
  if (!origin.source.empty()) text += (text.empty() ? "" : " at ") + origin.source;
  if (!origin.code.empty()) text += ": " + origin.code;
  return text.empty() ? origin.node : text;
}

}  // namespace opgate::detail::reporting

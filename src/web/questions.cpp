// The page runs the opgate command. These are the two things that it must know before it can write a command line.
#include <string>

#include <nlohmann/json.hpp>

#include <opgate/compiler/compiled_model.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/prebuilt.hpp>

namespace opgate::web {
namespace {

nlohmann::json choices() {
  nlohmann::json targets = nlohmann::json::array();
  for (const Prebuilt& entry : prebuilt_targets()) {
    if (entry.variant) continue;
    targets.push_back({{"name", entry.target.name}, {"sizes", entry.configurations}, {"vela", entry.vela}});
  }
  return {{"usual", default_target}, {"targets", targets}};
}

/// A damaged file of a kind that only compilers write counts too, since it is inspect that can say what is wrong.
bool is_compiled_file(const std::string& path) {
  try {
    return is_compiled_model(load_model(path));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::unknown_format) return false;
  }
  try {
    load_compiled_model(path);
    return true;
  } catch (const Error& error) {
    return error.code() != ErrorCode::unknown_format;
  }
}

}  // namespace
}  // namespace opgate::web

/// As JSON: each target once for each release of Vela, the newest first.
extern "C" const char* opgate_web_choices() {
  static const std::string text = opgate::web::choices().dump();
  return text.c_str();
}

extern "C" bool opgate_web_is_compiled(const char* path) { return opgate::web::is_compiled_file(path); }

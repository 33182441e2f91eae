#include <filesystem>
#include <span>
#include <string>
#include <system_error>

#include <opgate/compiler/program_file.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "ethos_u/format/hardware_check.hpp"
#include "ethos_u/format/read_json.hpp"
#include "io/mapped_file.hpp"
#include "io/platform.hpp"
#include "io/staged_file.hpp"

namespace opgate {
namespace {

namespace json = detail::program_json;

std::string path_in(const std::string& folder, std::string_view file) {
  return io::platform::text_of(io::platform::native(folder) / file);
}

detail::MappedFile open_part(const std::string& folder, std::string_view file) {
  const std::string path = path_in(folder, file);
  try {
    if (std::error_code unknown; std::filesystem::is_directory(io::platform::native(path), unknown))
      throw Error(ErrorCode::unreadable, "it is a folder");
    return detail::MappedFile{path};
  } catch (const Error& error) {
    throw Error(error.code(),
                fmt::format("cannot read {}: {}; name a folder that opgate lower wrote", path, error.what()));
  }
}

void require_native(const Program& program) {
  const Target hardware = require_target("ethos-u55-native");
  for (std::size_t s = 0; s < program.segments.size(); ++s) {
    for (std::size_t p = 0; p < program.segments[s].primitives.size(); ++p) {
      const auto [valid, reason] =
          detail::check_primitive(hardware, program.segments[s].primitives[p], program.constants);
      if (valid) continue;
      throw Error(ErrorCode::damaged, fmt::format("{}: {}: {}. {}", detail::locate(s, p), reason.rule().id,
                                                  to_string(reason), doc(reason.rule())));
    }
  }
}

}  // namespace

void save_program(const Program& program, const std::string& folder) {
  const std::string text = json::text_of(program);
  detail::require_at_most(text.size(), detail::input_limits::json_bytes, "bytes of JSON");
  std::error_code error;
  const bool created = std::filesystem::create_directories(io::platform::native(folder), error);
  if (error) throw Error(ErrorCode::unwritable, fmt::format("cannot make the folder {}: {}", folder, error.message()));
  try {
    io::StagedFile constants{path_in(folder, json::constants_file), program.constants};
    io::StagedFile description{path_in(folder, json::text_file), std::as_bytes(std::span{text})};
    constants.commit();
    description.commit();
  } catch (const Error&) {
    if (created) std::filesystem::remove(io::platform::native(folder), error);
    throw;
  }
}

Program load_program(const std::string& folder) {
  const detail::MappedFile text = open_part(folder, json::text_file);
  const detail::MappedFile constants = open_part(folder, json::constants_file);
  try {
    Program program = json::read_program({reinterpret_cast<const char*>(text.bytes().data()), text.bytes().size()},
                                         constants.bytes());
    require_native(program);
    return program;
  } catch (const Error& error) {
    throw error.in_file(path_in(folder, json::text_file));
  }
}

}  // namespace opgate

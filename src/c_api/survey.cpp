#include <memory>
#include <string>
#include <vector>

#include <opgate/frontend/load.hpp>
#include <opgate/report/survey.hpp>

#include "boundary.hpp"
#include "op_reader.hpp"

namespace opgate::c {
namespace {

/// What lies behind the opgate_survey that a caller sees.
struct FullSurvey : opgate_survey {
  Strings strings{};
  std::vector<const char*> failure_lines{}, note_lines{};
};

std::string text_or(const char* text, const char* otherwise) { return text == nullptr ? otherwise : text; }

SurveyRequest request_of(const opgate_request& given) {
  const auto list = [](const char* text) {
    return text == nullptr ? std::vector<std::string>{} : std::vector{std::string{text}};
  };
  return {.targets = list(given.targets),
          .backends = list(given.backends),
          .vela = text_or(given.vela, ""),
          .ignore_ops = list(given.ignore_ops),
          .fail_on = list(given.fail_on),
          .allow = list(given.allow),
          .sram = text_or(given.sram, ""),
          .flash = text_or(given.flash, ""),
          .system_config = text_or(given.system_config, ""),
          .memory_mode = text_or(given.memory_mode, "")};
}

std::unique_ptr<FullSurvey> survey_of(std::span<const std::byte> file, const opgate_request& given) {
  const Graph graph = load_model(file);
  const NamedModel model{text_or(given.model_name, "model"), graph, file};
  const Survey result = survey({&model, 1}, request_of(given));
  auto made = std::make_unique<FullSurvey>();
  for (const std::string& line : result.failures) made->failure_lines.push_back(made->strings.keep(line));
  for (const std::string& line : result.notes) made->note_lines.push_back(made->strings.keep(line));
  made->report =
      made->strings.keep(render(text_or(given.format, "text"), result.reports, {.verbose = given.verbose != 0}));
  made->failures = made->failure_lines.data();
  made->failure_count = made->failure_lines.size();
  made->notes = made->note_lines.data();
  made->note_count = made->note_lines.size();
  return made;
}

}  // namespace
}  // namespace opgate::c

opgate_status opgate_survey_model(const opgate_request* request, const void* bytes, size_t size, opgate_survey** survey,
                                  opgate_error* error) {
  using namespace opgate::c;
  return guarded(error, [&] {
    *required(survey, "survey") = nullptr;
    const auto given = read_sized<opgate_request>(required(request, "request"), "request");
    *survey = survey_of(array_of(static_cast<const std::byte*>(bytes), size, "bytes"), given).release();
  });
}

void opgate_survey_free(opgate_survey* survey) { delete static_cast<opgate::c::FullSurvey*>(survey); }

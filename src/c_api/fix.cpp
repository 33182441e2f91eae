#include <cstddef>
#include <utility>
#include <vector>

#include <opgate/report/fix.hpp>

#include "boundary.hpp"
#include "op_reader.hpp"

namespace opgate::c {
namespace {

/// The caller sees only the base, and the functions cast back.
struct FullFixedModel : opgate_fixed_model {
  explicit FullFixedModel(FixedModel fixed) : opgate_fixed_model{} {
    text = strings.keep(fix_text(fixed));
    json = strings.keep(fix_json(fixed));
    change_count = fixed.changes.size();
    changed_port_count = fixed.ports.size();
    cpu_operator_count = fixed.after.cpu_operators;
    hazard_count = fixed.after.hazards;
    file = std::move(fixed.file);
    bytes = file.data();
    size = file.size();
  }

  Strings strings;
  std::vector<std::byte> file;
};

}  // namespace
}  // namespace opgate::c

opgate_status opgate_fix(const opgate_target* target, const void* bytes, size_t size, const opgate_fix_options* options,
                         opgate_fixed_model** fixed, opgate_error* error) {
  using namespace opgate::c;
  return guarded(error, [&] {
    *required(fixed, "fixed") = nullptr;
    const auto given = options == nullptr ? opgate_fix_options{} : read_sized<opgate_fix_options>(options, "options");
    opgate::FixedModel result = opgate::fix_model(array_of(static_cast<const std::byte*>(bytes), size, "bytes"),
                                                  required(target, "target")->target,
                                                  {.exact = given.exact != 0, .change_ports = given.change_ports != 0});
    if (given.model != nullptr) result.model = given.model;
    *fixed = new FullFixedModel{std::move(result)};
  });
}

void opgate_fixed_model_free(opgate_fixed_model* fixed) { delete static_cast<opgate::c::FullFixedModel*>(fixed); }

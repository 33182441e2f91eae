#include <memory>
#include <string>
#include <utility>

#include <opgate/compiler/compile.hpp>
#include <opgate/report/footprint.hpp>

#include "boundary.hpp"
#include "op_reader.hpp"

namespace opgate::c {
namespace {

/// The caller sees only the base, and the function that frees it casts back.
struct FullCompilation : opgate_compilation {
  explicit FullCompilation(Compilation compiled) : opgate_compilation{}, bytes(std::move(compiled.file)) {
    const Footprint& footprint = compiled.footprint;
    file = bytes.data();
    file_size = bytes.size();
    arena_bytes = footprint.arena_bytes;
    staging_bytes = footprint.staging_bytes.value_or(0);
    estimated_cycles = footprint.estimated_cycles;
    estimated_seconds = footprint.estimated_seconds();
    text = strings.keep(footprint_text(footprint));
    json = strings.keep(footprint_json(footprint));
  }

  std::vector<std::byte> bytes;
  Strings strings;
};

CompileOptions compile_options_from(const opgate_compile_options* given) {
  if (given == nullptr) return {};
  const auto options = read_sized<opgate_compile_options>(given, "options");
  const auto text = [](const char* words) { return std::string{words == nullptr ? "" : words}; };
  CompileOptions known{.target = text(options.target),
                       .optimise = options.optimise_size != 0 ? Optimise::size : Optimise::speed,
                       .system_config = text(options.system_config),
                       .memory_mode = text(options.memory_mode)};
  if (options.sram_bytes != 0) known.sram_bytes = options.sram_bytes;
  if (options.ignore_ops != nullptr) known.ignore_ops = {options.ignore_ops};
  return known;
}

}  // namespace
}  // namespace opgate::c

opgate_status opgate_compile(const void* bytes, size_t size, const opgate_compile_options* options,
                             opgate_compilation** compilation, opgate_error* error) {
  using namespace opgate::c;
  return guarded(error, [&] {
    *required(compilation, "compilation") = nullptr;
    const auto model = array_of(static_cast<const std::byte*>(bytes), size, "bytes");
    *compilation = new FullCompilation{opgate::compile(model, compile_options_from(options))};
  });
}

void opgate_compilation_free(opgate_compilation* compilation) {
  delete static_cast<opgate::c::FullCompilation*>(compilation);
}

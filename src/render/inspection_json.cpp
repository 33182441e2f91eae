#include <string>
#include <string_view>
#include <utility>

#include <opgate/report/inspection.hpp>
#include <opgate/report/wording.hpp>

#include "render/json_writer.hpp"

namespace opgate {
namespace {

/// docs/inspect.md describes each field.
class InspectionJson {
 public:
  std::string write(const Inspection& found) && {
    json_.object([&] {
      field("format", 1);
      field("model", found.model);
      field("target", found.target);
      text_or_null("compiler", found.compiler);
      text_or_null("compiler_core", found.compiler_core);
      field("container", found.container);
      field("payload", found.payload);
      field("arena_bytes", found.arena_bytes);
      field("staging_bytes", found.staging_bytes);
      field("constant_bytes", found.constant_bytes);
      field("command_bytes", found.command_bytes);
      field("estimated_cycles", found.estimate ? std::optional{found.estimate->cycles} : std::nullopt);
      json_.key("estimate");
      found.estimate ? object(*found.estimate) : json_.value(nullptr);
      list("inputs", found.inputs);
      list("outputs", found.outputs);
      list("segments", found.segments);
      list("cpu_operators", found.cpu_operators);
      list("violations", found.violations);
      json_.key("notes").array_of(found.notes);
    });
    return std::move(json_).finish() + '\n';
  }

 private:
  void members(const Inspection::PlacedTensor& tensor) {
    field("name", tensor.name);
    field("type", name(tensor.type));
    json_.key("shape").array_of(tensor.shape);
    field("region", tensor.region);
    field("offset", tensor.offset);
  }

  void members(const Inspection::Command& command) {
    field("position", command.position);
    field("name", command.name);
    field("operands", command.operands);
    field("estimated_cycles", command.estimated_cycles);
  }

  void members(const Inspection::Segment& segment) {
    field("subgraph", segment.subgraph);
    field("index", segment.index);
    field("command_bytes", segment.command_bytes);
    field("operations", segment.operations);
    field("transfers", segment.transfers);
    field("estimated_cycles", segment.estimated_cycles);
    field("checked", segment.checked);
    list("inputs", segment.inputs);
    list("outputs", segment.outputs);
    if (!segment.commands.empty()) list("commands", segment.commands);
  }

  void members(const Inspection::CpuOperator& op) {
    field("subgraph", op.subgraph);
    field("index", op.index);
    field("type", op.type);
    field("name", op.name);
  }

  void members(const Inspection::Work& work) {
    field("name", work.name);
    field("operands", work.operands);
    field("count", work.count);
    field("cycles", work.cycles);
    field("limited_by", work.limited_by);
    field("segment", work.segment);
    field("position", work.position);
  }

  void members(const Inspection::Memory& memory) {
    field("name", memory.name);
    field("bytes_per_cycle", memory.bytes_per_cycle);
  }

  void members(const Inspection::Estimate& estimate) {
    field("cycles", estimate.cycles);
    field("seconds", estimate.seconds());
    field("system_config", estimate.system_config);
    field("memory_mode", estimate.memory_mode);
    field("clock_hz", estimate.clock_hz);
    json_.key("constants");
    object(estimate.constants);
    json_.key("arena");
    object(estimate.arena);
    list("costliest", estimate.costliest);
  }

  void members(const Inspection::Violation& violation) {
    field("rule", violation.rule->id);
    field("kind", name(violation.rule->kind));
    field("constraint", doc(*violation.rule));
    field("reason", violation.reason);
    field("remedy", remedy(*violation.rule));
    field("segment", violation.segment);
    field("position", violation.position);
    field("count", violation.count);
    text_or_null("tensor", violation.tensor);
    field("advisory", violation.advisory);
  }

  template <class Value>
  void field(std::string_view key, const Value& value) {
    json_.key(key).value(value);
  }

  void text_or_null(std::string_view key, std::string_view text) {
    text.empty() ? field(key, nullptr) : field(key, text);
  }

  template <class Record>
  void object(const Record& record) {
    json_.object([&] { this->members(record); });
  }

  template <class Record>
  void list(std::string_view key, const std::vector<Record>& records) {
    json_.key(key).array_of(records, [this](const Record& record) {
      json_.break_line();
      this->object(record);
    });
  }

  detail::reporting::JsonWriter json_;
};

}  // namespace

std::string inspection_json(const Inspection& inspection) { return InspectionJson{}.write(inspection); }

}  // namespace opgate

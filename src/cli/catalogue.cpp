#include <opgate/prebuilt_docs.hpp>

#include "commands.hpp"
#include "console.hpp"

namespace opgate::cli {

int rules_command(const RulesArguments& arguments) {
  DocFormat format = DocFormat::text;
  if (arguments.format == "markdown") format = DocFormat::markdown;
  if (arguments.format == "json") format = DocFormat::json;
  const RuleQuery query{arguments.targets, arguments.vela, arguments.ops, arguments.hazards};
  print(arguments.against.empty() ? document_rules(query, format) : document_changes(query, arguments.against, format));
  return exit_done;
}

int explain_command(const std::string& id) {
  print(explain_rule(id));
  return exit_done;
}

int targets_command() {
  print(document_targets());
  return exit_done;
}

}  // namespace opgate::cli

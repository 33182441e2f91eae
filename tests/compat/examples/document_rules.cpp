// A toolchain's operator table, made from the rules with no model.
#include <fmt/format.h>

#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

int main() {
  const opgate::Target target = opgate::require_target("ethos-u85");
  for (const opgate::RuleInfo* rule : target.limits_for(opgate::OpType::resize_bilinear)) {
    fmt::print("{} ({}): {}\n", rule->id, name(rule->kind), doc(*rule));
  }
  return target.limits_for(opgate::OpType::resize_bilinear).empty() ? 1 : 0;
}

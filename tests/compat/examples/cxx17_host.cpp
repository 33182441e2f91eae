// A host that is not on C++20 reaches opgate through the C API.
#include <cstdio>
#include <memory>

#include <opgate.h>

int main() {
  opgate_error error{};
  opgate_target* opened = nullptr;
  opgate_rules* listed = nullptr;
  const bool ready = opgate_target_open("ethos-u65-256", "3.12", &opened, &error) == OPGATE_OK &&
                     opgate_list_rules(opened, "TRANSPOSE", &listed, &error) == OPGATE_OK;
  const std::unique_ptr<opgate_target, decltype(&opgate_target_free)> target{opened, opgate_target_free};
  const std::unique_ptr<opgate_rules, decltype(&opgate_rules_free)> rules{listed, opgate_rules_free};
  if (!ready) {
    std::fprintf(stderr, "%s\n", error.message);
    return 1;
  }

  std::printf("TRANSPOSE on Ethos-U65 with %s:\n", opgate_target_release(target.get()));
  std::size_t count = 0;
  for (; const opgate_rule* rule = opgate_rules_at(rules.get(), count); ++count)
    std::printf("- %s\n", rule->constraint);
  return count > 0 ? 0 : 1;
}

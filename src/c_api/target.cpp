#include <memory>
#include <string>
#include <vector>

#include <opgate/prebuilt.hpp>
#include <opgate/report/wording.hpp>

#include "boundary.hpp"

struct opgate_rules {
  std::vector<opgate_rule> rules;
  std::deque<std::vector<const char*>> operator_lists;
  opgate::c::Strings strings;

  void add(const opgate::RuleInfo& rule) {
    std::vector<const char*>& operators = operator_lists.emplace_back();
    for (const opgate::OpType type : rule.ops) operators.push_back(name(type).data());
    rules.push_back({strings.keep(rule.id), static_cast<opgate_kind>(rule.kind), strings.keep(doc(rule)),
                     strings.keep(why(rule)), strings.keep(remedy(rule)), operators.data(), operators.size()});
  }
};

using opgate::c::guarded;
using opgate::c::required;

const char* opgate_version() { return OPGATE_VERSION; }

const char* opgate_error_code(const opgate_error* error) {
  if (error == nullptr) return "";
  return name(static_cast<opgate::ErrorCode>(error->message[opgate::c::code_position])).data();
}

opgate_status opgate_target_open(const char* name, const char* vela, opgate_target** target, opgate_error* error) {
  return guarded(error, [&] {
    *required(target, "target") = nullptr;
    const opgate::Target found = opgate::require_target(required(name, "name"), vela == nullptr ? "" : vela);
    *target = new opgate_target{found, std::string{found.release}};
  });
}

void opgate_target_free(opgate_target* target) { delete target; }

const char* opgate_target_release(const opgate_target* target) {
  return target == nullptr ? "" : target->release.c_str();
}

opgate_status opgate_list_rules(const opgate_target* target, const char* op_type, opgate_rules** rules,
                                opgate_error* error) {
  return guarded(error, [&] {
    *required(rules, "rules") = nullptr;
    const opgate::OpSet wanted =
        op_type == nullptr ? opgate::OpSet::all() : opgate::OpSet{opgate::require_op_type(op_type)};
    auto list = std::make_unique<opgate_rules>();
    for (const opgate::RuleInfo& rule : required(target, "target")->target.rules) {
      if (!(rule.ops & wanted).empty()) list->add(rule);
    }
    *rules = list.release();
  });
}

const opgate_rule* opgate_rules_at(const opgate_rules* rules, size_t index) {
  return rules == nullptr ? nullptr : opgate::c::element_at(rules->rules, index);
}

void opgate_rules_free(opgate_rules* rules) { delete rules; }

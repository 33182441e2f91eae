#include <algorithm>
#include <cstddef>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <opgate/analysis/detail/causes/structure.hpp>

#include "advice/missing.hpp"
#include "advice/phrases.hpp"
#include "advice/remedies.hpp"
#include "advice/steps.hpp"
#include "advice/vocabulary.hpp"

/// What each cause is called, and what its model's owner can do about it.
namespace opgate::detail::reporting {
namespace {

struct Advice {
  std::string title;
  std::string fix;
};

/// Words the advice on one cause.
class Adviser {
 public:
  Adviser(const Report& report, const Cause& cause, Activations& activations)
      : report_(report),
        cause_(cause),
        activations_(activations),
        words_(vocabulary_of(report.framework)),
        many_(cause.operators.size() > 1),
        device_(device(report.target())),
        elsewhere_(is_npu(report.target()) ? "the CPU" : "another backend") {}

  Advice advise() const {
    Advice advice = in_source();
    advice.fix = with_rewrites(std::move(advice.fix));
    return advice;
  }

 private:
  /// Where `opgate fix` mends all of a cause and leaves the ports alone, there is no need of another way.
  std::string with_rewrites(std::string other_way) const {
    const auto& mends = report_.fix.operators;
    std::vector<NodeRef> mended = cause_.operators;
    std::erase_if(mended, [&mends](NodeRef at) { return !mends.contains(at); });
    if (mended.empty()) return other_way;
    const bool all = mended.size() == cause_.operators.size();
    const bool ports = std::ranges::any_of(mended, [&mends](NodeRef at) { return mends.at(at).changes_ports; });
    const FixForecast::Mend& mend = mends.at(mends.contains(cause_.example) ? cause_.example : mended.front());
    const std::string command = ports ? "opgate fix --change-ports" : "opgate fix";
    if (!all) {
      return fmt::format("{} In a .tflite file, {} mends {} of these operators (see --verbose).", other_way, command,
                         mended.size());
    }
    const bool vary =
        std::ranges::any_of(mended, [&](NodeRef at) { return mends.at(at).description != mend.description; });
    const std::string way = fmt::format("{} In a .tflite file, {} does that{} ({}).", mend.description, command,
                                        vary ? ", or the like, for each" : "", mend.rewrite);
    return ports ? fmt::format("{} Or else: {}", way, other_way) : way;
  }

  Advice in_source() const {
    switch (cause_.kind) {
      case CauseKind::malformed: return {fmt::format("{} {} malformed", subject(), many_ ? "are" : "is"), remedies()};
      case CauseKind::already_compiled: return already_compiled();
      case CauseKind::float_model:
      case CauseKind::float16_model:
      case CauseKind::dynamic_range: return unquantized();
      case CauseKind::aborts:
      case CauseKind::miscompiles: return hazard();
      case CauseKind::no_backend: return {"No backend runs " + subject(), remedies()};
      case CauseKind::partly_quantized: return partly_quantized();
      case CauseKind::float_io: return float_io();
      case CauseKind::float_island: return float_island();
      case CauseKind::pre_processing: return pre_processing();
      case CauseKind::post_processing: return post_processing();
      case CauseKind::dynamic_shape: return dynamic_shape();
      case CauseKind::index_arithmetic:
        return {fmt::format("The model computes on unquantised integers or flags ({})", types()),
                "If they are indices or counters, work them out in the application, or accept them on the CPU. If they "
                "are data, quantise them to int8 or int16."};
      case CauseKind::state_variables: return state_variables();
      case CauseKind::control_flow:
        return {fmt::format("Control flow ({}) does not run on {}, though the subgraphs that it calls can", types(),
                            device_),
                fmt::format("{}, or run one step a call and loop or branch in the application.", words_.unroll)};
      case CauseKind::custom_operator: return custom_operator();
      case CauseKind::ignored: return ignored();
      case CauseKind::missing_operator: return missing_operator();
      case CauseKind::not_modelled:
        return {fmt::format("{} {} not modelled for {}", subject(), many_ ? "are" : "is", device_), remedies()};
      case CauseKind::limits:
        return {fmt::format("{} {} outside the limits of {}", subject(), many_ ? "are" : "is", device_), remedies()};
      default:
        return {subject() + (many_ ? " are" : " is") + " undecided, for want of facts",
                "Give the facts that it needs, and ask again."};
    }
  }

  const OpView& example() const { return report_.node(cause_.example).op; }

  template <class Test>
  std::vector<NodeRef> members_where(Test test) const {
    std::vector<NodeRef> found = cause_.operators;
    std::erase_if(found, [&](NodeRef at) { return !test(report_.node(at).op); });
    return found;
  }

  /// "DIV and SQRT", without the conversions around them. Those that the target lacks are the more telling.
  std::string types() const {
    const auto inner = members_where([](const OpView& op) { return !causes::conversions.contains(op.type); });
    std::vector<NodeRef> lacked, listed;
    for (const NodeRef at : inner.empty() ? cause_.operators : inner) {
      (report_.target().ops.contains(report_.node(at).op.type) ? listed : lacked).push_back(at);
    }
    auto counts = tally(report_, lacked);
    for (const auto& count : tally(report_, listed)) counts.push_back(count);
    return some_of(counts.size(), 3, [&counts](std::size_t i) { return shortened(counts[i].first); });
  }

  std::string subject() const { return describe_subject(report_, cause_.operators); }

  /// What the example's broken rules advise.
  std::string remedies() const {
    using Way = std::pair<std::string_view, std::string>;
    std::vector<Way> ways;
    for (const Violation& violation : report_.verdict(cause_.example).violations) {
      if (std::ranges::find(cause_.rules, violation.rule().id) == cause_.rules.end()) continue;
      const std::string sentence = remedy_at(report_, cause_.example, violation.rule(), activations_);
      if (std::ranges::find(ways, sentence, &Way::second) == ways.end())
        ways.emplace_back(violation.rule().id, sentence);
    }
    if (ways.size() == 1) return ways[0].second;
    std::string text;
    for (const auto& [id, sentence] : ways)
      text += fmt::format("{}For {}: {}.", text.empty() ? "" : " ", id, as_clause(sentence));
    return text;
  }

  Advice already_compiled() const {
    Advice advice{
        fmt::format("{} has already compiled this model", compiler_of(report_)),
        fmt::format("For causes and fixes, check the model that went into {}; for its time, run opgate inspect.",
                    compiler_of(report_))};
    if (report_.as_compiled) advice.fix += " --format resolver lists the kernels that this one needs.";
    return advice;
  }

  Advice ignored() const {
    Advice advice{fmt::format("--ignore-ops keeps {} off {}", types(), device_), remedy(ignored_rule)};
    if (cause_.gain.operators == 0) advice.fix += " That moves nothing until the other causes are fixed.";
    return advice;
  }

  Advice state_variables() const {
    const std::string way = "Make the state an input and an output of the model, and copy it back between runs.";
    std::vector<std::string> verbs;
    for (const auto& [type, verb] : {std::pair{OpType::read_variable, "reads"}, {OpType::assign_variable, "writes"}}) {
      const auto has_type = [wanted = type](const OpView& op) { return op.type == wanted; };
      if (!members_where(has_type).empty()) verbs.emplace_back(verb);
    }
    if (verbs.empty()) {
      return {fmt::format("The model keeps state in variables, which {} only sets up ({})", elsewhere_, types()),
              fmt::format("That costs little, so accept it on {}, or else {}.", elsewhere_, as_clause(way))};
    }
    return {fmt::format("The model keeps state in variables, which {} {}", elsewhere_, join_words(verbs, "and")), way};
  }

  Advice unquantized() const {
    if (cause_.kind == CauseKind::float16_model) {
      return {"The model is not integer-quantised: it stores float16 weights and computes in float",
              fmt::format("{} {}", words_.leave_out_float16, words_.quantise)};
    }
    return {cause_.kind == CauseKind::dynamic_range
                ? "The model is not integer-quantised: dynamic-range quantisation leaves all but its weights in float"
                : "The model is not quantised: it computes in float",
            std::string{words_.quantise}};
  }

  Advice partly_quantized() const {
    const auto layers = members_where([](const OpView& op) { return layer_ops.contains(op.type); });
    return {fmt::format("The model is only partly quantised: {} with weights {} in float",
                        counted(layers.size(), "layer"), layers.size() == 1 ? "computes" : "compute"),
            std::string{words_.quantise}};
  }

  Advice hazard() const {
    const auto& violations = report_.verdict(cause_.example).violations;
    const auto found = std::ranges::find(violations, cause_.rules[0], [](const Violation& v) { return v.rule().id; });
    const std::string_view who = compiler(report_.verdicts.targets[found->target]);
    if (report_.as_compiled && cause_.kind == CauseKind::aborts) return {subject() + " will not run", remedies()};
    if (cause_.kind == CauseKind::miscompiles) return {fmt::format("{} miscompiles {}", who, subject()), remedies()};
    return {fmt::format("{} aborts on {}", who, subject()), remedies()};
  }

  Advice float_io() const {
    const auto inputs = members_where([](const OpView& op) { return op.type == OpType::quantize; });
    const bool in = !inputs.empty(), out = inputs.size() < cause_.operators.size();
    const char* ports = in && out ? "inputs and outputs" : in ? "inputs" : "outputs";
    const DataType type = example().type == OpType::quantize ? example().output().type : example().input().type;
    std::vector<std::string> settings;
    if (in) settings.push_back(fmt::format("inference_input_type=tf.{}", name(type)));
    if (out) settings.push_back(fmt::format("inference_output_type=tf.{}", name(type)));
    const std::string way =
        words_.tflite_converter
            ? "Convert with " + join_words(settings, "and")
            : fmt::format("Take these conversions out, so that the model's {} are {}", ports, name(type));
    return {fmt::format("The network is integer, but the model's {} are float", ports),
            way + ", and apply the scales in the application."};
  }

  Advice float_island() const {
    const std::string title = fmt::format("The integer network drops into float for {}", types());
    if (report_.framework == Framework::nnapi || dialect_of(example().type) == Dialect::tosa)
      return {title, std::string{words_.quantise_the_rest}};
    OpSet inside;
    for (const NodeRef at : cause_.operators) inside.insert(report_.node(at).op.type);
    const auto wide = [](const TensorView& tensor) { return tensor.type == DataType::int16; };
    const bool int16 = !members_where([&wide](const OpView& op) { return causes::any_operand(op, wide); }).empty();
    return {title, island_fix(inside, int16, report_.target(), words_)};
  }

  Advice pre_processing() const {
    const auto ends = members_where([](const OpView& op) { return op.type == OpType::quantize; });
    const std::string where =
        ends.size() == 1 ? "at " + describe(report_.node(ends[0]).op.output()) + ", after QUANTIZE " + describe(ends[0])
                         : "after it";
    return {fmt::format("The model starts with pre-processing in float ({})", types()),
            fmt::format("Do that in the application and start the model {}, or accept it on the CPU.", where)};
  }

  Advice post_processing() const {
    return {fmt::format("The model ends with post-processing ({})", types()),
            fmt::format("End the model before {} and do the rest in the application, or accept it on {}.",
                        describe(cause_.operators[0]), elsewhere_)};
  }

  Advice dynamic_shape() const {
    const GraphTensor* input = dynamic_input(report_);
    if (input == nullptr) return {"Shapes are worked out at run time", std::string{words_.constant_sizes}};
    const bool only_batch = input->view.dynamic_axes == 1;
    return {
        fmt::format("The model's input has a dynamic {}: {}", only_batch ? "batch size" : "shape", describe(*input)),
        fmt::format("{} The shapes are then worked out once, and no arithmetic on them is left.",
                    only_batch ? words_.fix_batch : words_.fix_shape)};
  }

  Advice custom_operator() const {
    const bool flex = example().custom_code.starts_with("Flex");
    return {fmt::format("Custom operators ({}) do not run on {}", types(), device_),
            flex ? "These are TensorFlow's own. Leave SELECT_TF_OPS out of target_spec.supported_ops, and replace what "
                   "the converter then refuses."
                 : fmt::format("Express them with built-in operators, or accept them on {} and register their kernels.",
                               elsewhere_)};
  }

  Advice missing_operator() const {
    // A layer that was left in float brings its float neighbours with it.
    auto lacked = members_where([](const OpView& op) { return layer_ops.contains(op.type); });
    if (lacked.empty()) lacked = cause_.operators;
    std::vector<std::string> names;
    for (const auto& entry : tally(report_, lacked)) names.push_back(shortened(entry.first));
    const std::string count = lacked.size() > 1 ? fmt::format(", and the model has {}", lacked.size()) : "";
    const std::string fix = missing_operator_fix(report_, cause_, words_);
    return {capitalised(fmt::format("{} has no {}{}", device_, join_words(names, "or"), count)),
            fix.empty() ? remedies() : fix};
  }

  const Report& report_;
  const Cause& cause_;
  Activations& activations_;
  Vocabulary words_;
  bool many_;
  std::string_view device_, elsewhere_;
};

/// A stretch of the network goes by the names of what it computes, since the converter names the conversions.
std::vector<NodeRef> telling_layers(const Report& report, const Cause& cause) {
  switch (cause.kind) {
    case CauseKind::partly_quantized:
    case CauseKind::float_island:
    case CauseKind::pre_processing:
    case CauseKind::post_processing:
    case CauseKind::dynamic_shape:
    case CauseKind::control_flow:
    case CauseKind::custom_operator: break;
    default: return {};
  }
  std::vector<NodeRef> layers = cause.operators;
  std::erase_if(layers, [&](NodeRef at) {
    const Node& node = report.node(at);
    const std::string_view name = report.subgraphs[at.subgraph].name_of(node);
    if (causes::conversions.contains(node.op.type) || name.empty() || name == display_type(node.op)) return true;
    return cause.kind == CauseKind::partly_quantized && !layer_ops.contains(node.op.type);
  });
  // Those that the target lacks are the reason for the rest.
  std::ranges::stable_partition(layers,
                                [&](NodeRef at) { return !report.target().ops.contains(report.node(at).op.type); });
  return layers;
}

}  // namespace

std::vector<Finding> advise(const Report& report, std::vector<Cause> causes) {
  Activations activations;
  std::vector<Finding> findings;
  findings.reserve(causes.size());
  for (Cause& cause : causes) {
    auto [title, fix] = Adviser{report, cause, activations}.advise();
    std::vector<NodeRef> layers = telling_layers(report, cause);
    findings.push_back({std::move(cause), std::move(title), std::move(fix), {}, std::move(layers)});
  }
  return findings;
}

}  // namespace opgate::detail::reporting

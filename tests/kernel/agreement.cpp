#include <cstdint>
#include <initializer_list>
#include <map>
#include <random>
#include <vector>

#include "calls.hpp"

namespace opgate::test::agreement_test {

using namespace calls;

/// Calls that are often valid, and now and then absurd.
class Generator {
 public:
  Call call(OpType type) {
    type_ = pick({Element::f32, Element::f32, Element::f16, Element::qasymm8, Element::qasymm8_signed, Element::qs8,
                  Element::u8});
    layout_ = pick({Layout::nchw, Layout::nhwc});
    size_ = pick({1, 2, 3, 17});
    Call made{type};
    const Range counts = detail::acl::input_count(type);
    for (auto left = one_in(30) ? below(5) : counts.min + (counts.max > counts.min ? below(2) : 0); left > 0; --left) {
      made.inputs.push_back(tensor());
    }
    if (one_in(2)) made.output = tensor();
    if (one_in(4)) made.output.shape.clear();
    if (one_in(8)) made.output.type = any_type();
    made.kernel = {{number(1), number(1)}, {number(1), number(1)}, {number(1), number(1)}};
    made.kernel.padding = pick({Padding::valid, Padding::same, Padding::given});
    made.kernel.border = {number(0), number(0), number(0), number(0)};
    add_options(made);
    if (type == OpType::custom) make_detection(made);
    return made;
  }

 private:
  std::int32_t below(std::uint32_t count) { return static_cast<std::int32_t>(random_() % count); }
  bool one_in(std::uint32_t count) { return below(count) == 0; }
  template <class T>
  T pick(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<std::uint32_t>(choices.size()))];
  }
  std::int32_t number(std::int32_t usual) { return one_in(40) ? pick({0, 2, 5, -1, INT32_MAX, INT32_MIN}) : usual; }
  Element any_type() { return static_cast<Element>(below(static_cast<std::uint32_t>(Element::qs16) + 1)); }

  TensorInfo tensor() {
    TensorInfo info{{}, one_in(12) ? any_type() : type_, layout_};
    for (int left = one_in(20) ? below(20) : 1 + below(4); left > 0; --left) info.shape.push_back(number(size_));
    if (one_in(2)) info.scales = {1.0F / 256};
    info.resizable = !one_in(3);
    info.padding.right = pick({0, 0, 40});
    return info;
  }

  void make_detection(Call& made) {
    for (TensorInfo& input : made.inputs) input.shape = {number(4), number(6)};
    made.output = {{number(1)}, Element::f32};
    made.more_outputs.assign(3, made.output);
  }

  void add_options(Call& made) {
    using detail::acl::batch_shuffles;
    if (made.type == OpType::tile || batch_shuffles.contains(made.type)) made.multiples = {number(1), number(1)};
    if (detail::acl::slicers.contains(made.type)) made.intervals.assign(below(3), {number(0), number(1), number(1)});
    if (detail::acl::dividers.contains(made.type)) made.more_outputs.assign(below(3), made.output);
    if (made.type == OpType::split_v && one_in(2)) {
      made.inputs = {{{3}, type_}};
      made.output = {{number(1)}};
      made.more_outputs = {{{number(2)}}};
    }
    if (made.type == OpType::depth_to_space && !made.inputs.empty()) made.inputs[0].shape = {4, 4, 4};
    if (made.type == OpType::channel_shuffle && !made.inputs.empty()) made.inputs[0].shape = {4, 4, 4};
    for (TensorInfo& input : made.inputs) input.constant = made.type != OpType::batch_matmul || one_in(8);
    if (made.type == OpType::cast) made.output.type = any_type();
    if (made.type == OpType::gather || made.type == OpType::reverse_v2)
      made.inputs = {tensor(), {{number(1)}, Element::s32}};
    if (detail::acl::selects.contains(made.type) && made.inputs.size() == 3) {
      made.inputs[0] = {made.inputs[1].shape, Element::u8};
      made.inputs[2].shape = made.inputs[1].shape;
    }
    made.attributes.block_size = number(made.type == OpType::depth_to_space ? 2 : 1);
    made.attributes.count = number(2);
    made.attributes.shrink_axis_mask = number(0);
    if (made.type == OpType::transpose) made.axes = {number(1), number(0)};
    if (detail::acl::reducers.contains(made.type) || one_in(8)) made.axes.push_back(number(0));
    if (ops::pads.contains(made.type)) made.paddings.assign(below(6), {number(0), number(1)});
    if (one_in(6)) made.options.interleaving = {number(1), number(1), number(1)};
    made.options.output_depth = number(0);
    made.options.input_3d = one_in(10);
    made.options.round_up = one_in(4);
    made.options.in_place = one_in(20);
    made.attributes.keep_dims = one_in(2);
    made.global = one_in(10);
  }

  std::mt19937 random_{7};
  Element type_ = Element::f32;
  Layout layout_ = Layout::nchw;
  std::int32_t size_ = 1;
};

bool same_tensors(const Call& a, const Call& b) {
  return a.inputs == b.inputs && a.output == b.output && a.more_outputs == b.more_outputs;
}

/// What configure() may not do to an output, whatever else it does.
bool overwrote(const TensorInfo& before, const TensorInfo& after) {
  return (!before.empty() && after.shape != before.shape) ||
         (before.type != Element::unknown && after.type != before.type) ||
         (!before.scales.empty() && after.scales != before.scales) ||
         (!before.resizable && after.padding != before.padding);
}

/// Returns the verdict.
bool require_agreement(const Library& library, const Call& original) {
  Call call = original;
  const Result asked = validate(library, call);
  REQUIRE(same_tensors(call, original));
  const Configuration done = configure(library, call);
  REQUIRE(done.valid == asked.valid);
  REQUIRE(to_string(done.reason) == to_string(asked.reason));
  if (!done) {
    REQUIRE(done.reason.has_rule());
    REQUIRE(same_tensors(call, original));
    return false;
  }
  REQUIRE_FALSE(overwrote(original.output, call.output));

  // Once configured, the tensors can be allocated, and configuring again has nothing to add.
  for (TensorInfo& input : call.inputs) input.resizable = false;
  call.output.resizable = false;
  Call again = call;
  const Configuration second = configure(library, again);
  REQUIRE(second.valid);
  REQUIRE(second.window == done.window);
  REQUIRE(same_tensors(again, call));
  return true;
}

TEST_CASE("validate and configure always agree") {
  Generator generator;
  for (const Library& library : {neon(), neon_fixed_point()}) {
    for (const OpType type : library.target.ops) {
      INFO(library.target.name << " " << name(type));
      std::map<bool, int> verdicts;
      for (int i = 0; i < 400; ++i) ++verdicts[require_agreement(library, generator.call(type))];
      CHECK(verdicts[true] > 0);
      CHECK(verdicts[false] > 0);
    }
  }
}

}  // namespace opgate::test::agreement_test

#include <array>
#include <cmath>
#include <map>
#include <random>

#include <opgate/core/decide.hpp>
#include <opgate/report/wording.hpp>

#include "support/arbitrary.hpp"
#include "support/boundary.hpp"
#include "support/checks.hpp"

namespace opgate::test::partial_information_test {

/// Hides some facts of an operator, and fills them in again with the old values or with others.
class Blanks {
 public:
  Operator hide(Operator op) {
    each_tensor(op, [this](Tensor& tensor, std::size_t /*position*/) { hide(tensor); });
    return op;
  }

  Operator fill(Operator partial, Operator original) {
    std::vector<Tensor> before;
    each_tensor(original, [&before](Tensor& tensor, std::size_t /*position*/) { before.push_back(tensor); });
    each_tensor(partial, [&](Tensor& tensor, std::size_t position) { fill(tensor, before[position]); });
    return partial;
  }

 private:
  static constexpr std::int64_t largest_refilled = 4096;

  template <class Visit>
  static void each_tensor(Operator& op, Visit visit) {
    std::size_t position = 0;
    for (auto* tensors : {&op.inputs, &op.outputs, &op.intermediates}) {
      for (Tensor& tensor : *tensors) visit(tensor, position++);
    }
  }

  bool one_in(unsigned n) { return random_() % n == 0; }

  template <class T, std::size_t N>
  T among(const std::array<T, N>& choices) {
    return choices[random_() % N];
  }

  void hide(Tensor& tensor) {
    const bool refillable = is_integer(tensor.type) && Range{1, largest_refilled}.contains(tensor.view().elements());
    if (tensor.contents == Tensor::Contents::constant && refillable && one_in(2)) {
      tensor = tensor.constant_somehow();
    } else if (tensor.contents == Tensor::Contents::run_time && !tensor.shape.empty() && one_in(8)) {
      tensor.shape[random_() % tensor.shape.size()] = unknown_dim;
    }
    if (!tensor.scales.empty() && tensor.scales.size() == tensor.zero_points.size() && one_in(8)) {
      tensor = tensor.quantized_somehow(static_cast<std::uint32_t>(tensor.scales.size()), tensor.quantized_axis);
    }
  }

  void fill(Tensor& tensor, const Tensor& original) {
    for (std::size_t axis = 0; axis < tensor.shape.size(); ++axis) {
      const std::int32_t was = std::max(original.shape[axis], 0);  // A blank stands for a size.
      if (tensor.shape[axis] == unknown_dim)
        tensor.shape[axis] = among(std::array{was, was, 0, 1, 2, 128, 65537, 1 << 30});
    }
    if (const std::size_t count = tensor.unknown_scales; count > 0) {
      const float scale = among(std::array{1.0F, 0.0F, -1.0F, 1e-30F, 1e30F, std::nanf("")});
      const auto zero_point = among(std::array<std::int64_t, 4>{0, -128, 1, 70000});
      tensor =
          tensor.per_axis(one_in(2) ? original.scales : std::vector(count, scale),
                          one_in(2) ? original.zero_points : std::vector(count, zero_point), tensor.quantized_axis);
    }
    if (tensor.contents == Tensor::Contents::unknown_constant) {
      const bool whole = std::ssize(original.data) >= tensor.view().byte_size();
      const auto value = among(std::array<std::int64_t, 7>{0, 1, -1, 2, 127, 1 << 20, 1LL << 50});
      tensor = whole && one_in(2) ? tensor.with_bytes(original.data) : tensor.filled(value);
    }
  }

  std::mt19937 random_{20261225};
};

/// Tallies the answers for an operator with some facts hidden, and sees that each decided one holds.
void probe(const Target& target, const Operator& op, Blanks& blanks, std::map<Answer, int>& answers) {
  const Operator partial = blanks.hide(op);
  const Decision decision = decide(target, partial.view());
  INFO(name(op.type) << " on " << target.name << " " << target.release);
  if (!has_blanks(partial.view())) {
    if (decision.answer != (check(target, op.view()).valid ? Answer::yes : Answer::no)) FAIL("it disagrees with check");
    return;
  }
  ++answers[decision.answer];
  if (decision.needs.empty() == (decision.answer == Answer::undecided)) FAIL("needs do not go with the answer");

  constexpr int fillings = 6;
  for (int i = 0; i < fillings && decision.answer != Answer::undecided; ++i) {
    const Result result = check(target, blanks.fill(partial, op).view());
    if (result.valid != (decision.answer == Answer::yes))
      FAIL(name(decision.answer) << " did not hold: " << to_string(result.reason));
  }
}

TEST_CASE("a yes or a no holds however the blanks are filled in") {
  Blanks blanks;
  std::map<Answer, int> answers;
  for (const Boundary& boundary : Boundaries::all()) {
    for (const Operator* op : {&boundary.at_limit, &boundary.past_limit}) {
      const auto bulky = [](const Tensor& tensor) { return tensor.data.size() > 10'000; };
      if (std::ranges::any_of(op->inputs, bulky)) continue;
      for (int round = 0; round < 4; ++round) probe(boundary.target, *op, blanks, answers);
    }
  }
  Arbitrary arbitrary{8};
  for (const Prebuilt& entry : prebuilt_targets()) {
    for (int round = 0; round < 300; ++round) {
      const Operator op = arbitrary.op(arbitrary.op_type(entry.target.ops));
      if (!has_blanks(op.view())) probe(entry.target, op, blanks, answers);
    }
  }
  for (const Answer answer : {Answer::yes, Answer::no, Answer::undecided}) CHECK(answers[answer] > 100);
}

}  // namespace opgate::test::partial_information_test

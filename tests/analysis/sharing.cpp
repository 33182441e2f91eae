#include <cstddef>
#include <cstdint>

#include <opgate/analysis/rewrites.hpp>
#include <opgate/prebuilt.hpp>

#include "analysis/network.hpp"
#include "support/checks.hpp"

/// Graphs in which many operators share what would have to be copied, or walked again, for each.
namespace opgate::test::sharing_test {

using opgate::detail::rewrites::Finder;

/// A product with a constant matrix of about so many bytes, which can become a FULLY_CONNECTED.
Operator product_with(std::size_t bytes) {
  const auto units = static_cast<std::int32_t>(bytes / 1024);
  const Tensor matrix = int8s({1024, units}).with_bytes(std::vector<std::byte>(bytes));
  return {OpType::batch_matmul, {int8s({1, 1024}), matrix}, {int8s({1, units})}};
}

TEST_CASE("Rewrites are sought only within a budget of constants") {
  const Target target = require_target("ethos-u55", "5.1");
  CHECK_FALSE(find_rewrite(target, product_with(Finder::bytes_per_operator + 1024).view()));

  constexpr std::size_t uses = 8;
  const Operator op = product_with(Finder::bytes_per_model / uses - 1024);
  Finder finder;
  for (std::size_t use = 0; use < uses; ++use) CHECK(finder.find(target, op.view()));
  CHECK_FALSE(finder.find(target, op.view()));
}

TEST_CASE("An operator is part of one dilation pattern at most") {
  Network net;
  const TensorId image = net.input(int8s({1, 8, 8, 1}));
  const TensorId block = net.tensor(int32_list({2, 2}));
  const TensorId margins = net.tensor(int32_list({0, 0, 0, 0}).with_shape({2, 2}));
  const auto branch = [&] {
    return net.conv(net.add({OpType::space_to_batch_nd}, {image, block, margins}, int8s({4, 4, 4, 1})));
  };
  const TensorId joined =
      net.add({OpType::batch_to_space_nd}, {branch(), block, margins, branch(), branch()}, int8s({1, 8, 8, 1}));
  const Graph graph = net.finish({joined});
  GraphEditor editor{graph.subgraphs()[0]};
  CHECK(opgate::detail::next_in_chain(editor, 1) == 6U);
  CHECK_FALSE(opgate::detail::next_in_chain(editor, 3));
  CHECK_FALSE(opgate::detail::next_in_chain(editor, 5));
}

TEST_CASE("Handles that write one tensor are resolved alike") {
  for (const bool read_on_npu : {true, false}) {
    Network net;
    const TensorId handle = net.add({OpType::var_handle}, {}, Tensor{DataType::resource});
    net.link({OpType::var_handle}, {{}, {handle}});
    const Graph graph = net.finish({net.add({OpType::read_variable}, {handle}, int8s({4}))});
    const CheckOptions options{.ignored = read_on_npu ? OpSet{} : OpSet{OpType::read_variable}};
    const ModelVerdicts model = check_model(graph, require_target("ethos-u85", "5.2"), options);
    for (const std::size_t node : {0, 1}) CHECK(model.subgraphs[0][node].merged_into.has_value() == read_on_npu);
  }
}

}  // namespace opgate::test::sharing_test

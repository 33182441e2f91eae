#pragma once

#include <string>

#include <opgate/view/op_view.hpp>

/// Which operators the recipes compute rightly. They were written for those that an Ethos-U55 takes.
namespace opgate::detail::running {

/// Why the operator is malformed, or else nothing. Every recipe counts on its not being so.
std::string why_malformed(const OpView& op);

/// Why a recipe's result for the operator cannot be trusted, or else nothing. One that Vela has put on the NPU need not
/// be asked about.
std::string why_untrusted(const OpView& op);

}  // namespace opgate::detail::running

#pragma once

/// To write a target: declare rules, bind them to sets of operators, and check with the result. It needs Boost.Hana.

#include <opgate/bind/binding.hpp>
#include <opgate/bind/fused.hpp>
#include <opgate/bind/rule.hpp>
#include <opgate/bind/target.hpp>
#include <opgate/core/check.hpp>
#include <opgate/graph/operator.hpp>

#pragma once

/// To ask a target about one operator. It needs only the standard library, and opgate::prebuilt for the shipped
/// targets.

#include <opgate/core/backends.hpp>
#include <opgate/core/check.hpp>
#include <opgate/core/decide.hpp>
#include <opgate/graph/error.hpp>
#include <opgate/graph/operator.hpp>
#include <opgate/prebuilt.hpp>
#include <opgate/view/host_shape.hpp>

#pragma once

namespace opgate::rules {

/// The rules of Vela's Python core. Their ids begin with "legacy.", which is Vela's word for that core.
namespace python_core {}

/// The same under the name that programs may already use.
namespace legacy {
using namespace python_core;
}

}  // namespace opgate::rules

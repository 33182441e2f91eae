#pragma once

namespace opgate::rules {

/// The rules of Vela's Python core. Their ids begin with "legacy.", which is Vela's word for that core.
namespace vela312 {}

/// The same under the name that programs may already use.
namespace legacy {
using namespace vela312;
}

}  // namespace opgate::rules

#pragma once

// Moved. This path stays for the programs that include it.
#include <opgate/rules/python_core/movement.hpp>

#pragma once

// Moved. This path stays for the programs that include it.
#include <opgate/targets/ethos_u55.hpp>
#include <opgate/targets/ethos_u55_python_core.hpp>

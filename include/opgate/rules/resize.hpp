#pragma once

// Moved. This path stays for the programs that include it.
#include <opgate/rules/ethos_u/resize.hpp>

#pragma once

/// To load or build a model, check it and report on it. It needs opgate::prebuilt.

#include <opgate/analysis/verdicts.hpp>
#include <opgate/check.hpp>
#include <opgate/frontend/load.hpp>
#include <opgate/graph/builder.hpp>
#include <opgate/report/report.hpp>
#include <opgate/report/survey.hpp>

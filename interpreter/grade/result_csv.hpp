#pragma once

#include "grade/report/report.hpp"

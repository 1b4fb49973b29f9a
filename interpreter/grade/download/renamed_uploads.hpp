#pragma once

#include "grade/download/corrections.hpp"

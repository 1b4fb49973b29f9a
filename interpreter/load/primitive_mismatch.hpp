#pragma once

#include "load/warnings.hpp"

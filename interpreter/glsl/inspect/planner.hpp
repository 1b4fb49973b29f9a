#pragma once

#include "glsl/inspect/taps.hpp"

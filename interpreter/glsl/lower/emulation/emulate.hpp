#pragma once

#include "glsl/lower/passes.hpp"

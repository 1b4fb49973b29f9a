#pragma once

#include "glsl/semantics/linkage.hpp"

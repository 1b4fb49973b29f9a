#pragma once

#include "glsl/semantics/attributes.hpp"

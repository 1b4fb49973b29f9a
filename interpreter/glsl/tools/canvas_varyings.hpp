#pragma once

#include "glsl/tools/isf_header.hpp"

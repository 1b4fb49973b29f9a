#pragma once

#include "load/offered_uniforms.hpp"

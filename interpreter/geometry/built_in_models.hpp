#pragma once

#include "geometry/shapes.hpp"

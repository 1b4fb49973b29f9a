#pragma once

#include "geometry/model.hpp"

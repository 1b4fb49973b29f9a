#pragma once

#include "grade/check_scene.hpp"

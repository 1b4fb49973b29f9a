#pragma once

#include "load/loaded_scene.hpp"

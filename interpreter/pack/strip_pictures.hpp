#pragma once

#include "pack/pack_scene.hpp"

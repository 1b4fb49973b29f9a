#pragma once

#include "geometry/gltf_file.hpp"

#pragma once

#include <string>

namespace glibview {

/// A coarse sphere of radius 1 as an OBJ file, for the forms that only models have: patches and adjacency.
std::string sphere_obj_text();

} // namespace glibview

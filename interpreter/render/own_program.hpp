#pragma once

#include "render/linked_program.hpp"

namespace glibview {

/// One of glibview's own, from two files of shaders/. They are lowered as a scene's are.
LinkedProgram link_own_program(const Driver& driver, std::string_view vertex, std::string_view fragment);

} // namespace glibview

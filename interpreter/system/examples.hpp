#pragma once

#include "base/files.hpp"

#include <optional>

namespace glibview::system {

/// The example scenes that came with this program, wherever it has been built, installed or unpacked.
std::optional<Path> examples_folder();

/// The example scenes that came with the program whose file is `executable`.
std::optional<Path> examples_folder_of(const Path& executable);

} // namespace glibview::system

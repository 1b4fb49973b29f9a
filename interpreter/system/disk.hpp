#pragma once

#include "base/files.hpp"

namespace glibview {

/// This computer's files. A relative path starts at the working folder. A pipe or a device is refused
/// unopened, since opening one can wait for ever.
const Files& disk();

} // namespace glibview

#pragma once

#include "base/path.hpp"

namespace glibview::system {

/// How many processors this process can keep busy, which in a container is often far fewer than the machine
/// has. It is at least 1.
std::size_t usable_processors();

/// The share of the processors that Linux's control groups allow this process, such as 0.5; infinite if they
/// set none. `root` is the folder that holds proc/ and sys/.
double processor_quota(const Path& root);

} // namespace glibview::system

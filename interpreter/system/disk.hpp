#pragma once

#include "base/files.hpp"

// This layer is all that knows about the operating system: files, watching them for changes, child processes
// and signals. The layers before it read only through the Files interface, so they can be tested with files
// in memory, and run unchanged in a browser. On a desktop, libuv hides the differences between Linux, macOS
// and Windows. In a browser, the files named *_web.cpp implement the same headers with what a page has.

namespace glibview::system {

/// This computer's files. A relative path starts at the working folder. A pipe or a device is refused
/// unopened, since opening one can wait for ever.
const Files& disk();

} // namespace glibview::system

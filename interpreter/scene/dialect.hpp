#pragma once

namespace glibview::scene {

/// Which glman to draw like. docs/reference/glib.md lists the differences.
enum class Dialect { current, glman2015 };

} // namespace glibview::scene

#pragma once

#include "scene/parameter.hpp"
#include "scene/view.hpp"

namespace glibview::tuning {

struct ShownValue {
    scene::ParameterKey key;
    scene::Value value; ///< Empty if the uniform follows the clock, or if nothing sets it.
};

/// Some of the controls, and perhaps the view, as they were at one moment. It is plain data that refers to no
/// running program, so a web page can keep it in one history with the edits of its files.
struct Snapshot {
    std::vector<ShownValue> values;
    std::optional<scene::View> view;
};

/// What one gesture changed.
struct Step {
    Snapshot before;
    Snapshot after;
};

} // namespace glibview::tuning

#pragma once

#include "load/scene_summary.hpp"

namespace glibview::load {

/// The values that a slider, a checkbox or a colour can be given by hand.
struct ControlRange {
    scene::ParameterKey key;
    glsl::Type type;
    scene::ValueForm form = scene::ValueForm::slider;
    double min = 0;
    double max = 1;
    scene::Value written;
    bool is_read = true; ///< False if no shader reads the uniform.

    bool has_whole_steps() const;
    /// The control's value in `values`, or else its written value.
    const scene::Value& value_in(const scene::Values& values) const;
    /// The value at a fraction of the range: the min at 0, and the max at 1. Each whole step has an equal
    /// share. A colour goes from black through red, green and blue to white.
    scene::Value at(double fraction) const;
};

/// The ranges of the controls that a shader declares, in file order.
std::vector<ControlRange> control_ranges(const SceneSummary& loaded);

} // namespace glibview::load

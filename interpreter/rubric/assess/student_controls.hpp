#pragma once

#include "load/scene_summary.hpp"
#include "rubric/rubric.hpp"

namespace glibview::rubric {

/// The uniforms of a student's scene, as a rubric sees them. Names match whatever their letter case, their
/// underscores and their first 'u', so `uAd` is also `u_ad` and `AD`.
class StudentControls {
public:
    /// Both arguments must outlive this object.
    StudentControls(const Rubric& rubric, const load::SceneSummary& summary);

    /// Applies a setting to `values`. Returns false if no shader has the uniform, in a type that can take the
    /// setting. It fails if the setting needs a range, and the student gave none.
    Result<bool> apply(const Setting& setting, scene::Values& values) const;

    /// The names of the uniforms that the rubric doesn't know. Any of them may be one of its own, renamed.
    std::vector<std::string> unknown_names() const;

    /// The names of the checkboxes that the rubric doesn't set. A student may have put a feature behind one.
    std::vector<std::string> checkbox_names() const;
    /// Gives a checkbox the value that the student's file doesn't.
    void toggle(const std::string& name, scene::Values& values) const;

    /// Describes values, as in "uAd = 0.2, uSmooth = true".
    std::string describe(const scene::Values& values) const;

private:
    struct StudentControl {
        scene::ParameterKey key;
        glsl::Type type;
        scene::ValueForm form = scene::ValueForm::number;
        scene::Value written;
        std::optional<glm::dvec2> range; ///< The ends of a slider, or the extremes of Keytimes.
        bool is_known = false;           ///< True if the rubric mentions its name.

        bool is_checkbox() const;
    };

    const Rubric& rubric_;
    std::vector<StudentControl> controls_;
};

} // namespace glibview::rubric

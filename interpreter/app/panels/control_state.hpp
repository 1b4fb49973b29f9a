#pragma once

#include "app/document/document.hpp"
#include "app/panels/controls.hpp"
#include "app/panels/slider_scale.hpp"

namespace glibview::app {

/// One uniform's control as it stands now. It is valid until the document changes its version.
struct ControlState {
    const load::Control& control;
    const scene::Parameter* parameter; ///< Null if nothing sets the uniform.
    scene::Value value;                ///< The user's value, else the file's, else the shader's own.
    scene::Value start;                ///< The file's value, or else the shader's own.

    bool is_written_as(scene::ValueForm form) const {
        return parameter != nullptr && parameter->form == form;
    }
    bool is_keyed() const { return parameter != nullptr && !parameter->keys.empty(); }
    /// Whether a mesh or a loop is made from the value, so that only the file can change it.
    bool is_locked() const { return parameter != nullptr && parameter->frozen_value; }
    bool is_integer() const;
    ControlKind kind() const;
    SliderScale scale() const;
};

ControlState control_state(const Document& document, std::size_t program, const load::Control& control);
std::optional<ControlState> find_control(const Document& document, const scene::ParameterKey& key);

/// Gives the uniform the value, as nearly as its type can hold it. A number that no float holds is refused.
void set_control(Document& document, const ControlState& state, scene::Value value);

/// The least and the greatest of any key's components.
std::pair<double, double> key_range(const scene::Parameter& parameter);

/// The slider of a control whose kind is `slider`.
SliderModel uniform_slider_model(const ControlState& state);

} // namespace glibview::app

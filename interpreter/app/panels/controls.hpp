#pragma once

#include "app/panels/parts.hpp"

namespace glibview::app {

enum class ControlKind { slider, checkboxes, color, fields };

/// One component of a uniform with Keytimes. Across is the Timer's period, and up is the keys' range, each
/// from 0 to 1. The curve may go a little outside that range.
struct CurveLine {
    std::vector<double> heights; ///< Heights at even steps, with both ends of the period.
    std::vector<glm::dvec2> keys;
    double height_now = 0;
};

/// A drag along a curve moves the clock's slider, whose fraction is the place of `height_now`.
struct CurveModel {
    std::vector<CurveLine> lines;
    std::string description;
};

/// How the numbers of a vector, a matrix or an array are laid out.
struct FieldsModel {
    std::size_t per_line = 4;
    std::optional<int> decimals; ///< If it is unset, numbers have four significant digits.
    double step = 0.01;          ///< The change for each unit that a field is dragged, or for an arrow key.
    std::string folded_label;    ///< Such as "64 numbers". If it is not empty, the fields start folded.
};

struct ControlModel {
    scene::ParameterKey key; ///< Its `uniform` is the control's name.
    std::string description; ///< The declaration, and on a second line the range or a remark.
    ControlKind kind = ControlKind::slider;
    scene::Value value;
    bool is_set = false;        ///< The user has set it, and can reset it.
    bool is_locked = false;     ///< Only the file can change it.
    bool is_undeclared = false; ///< No shader declares it.
    std::string heading;        ///< A title that stands above this control, if it is not empty.
    std::optional<SliderModel> slider;
    std::optional<FieldsModel> fields;
    std::optional<CurveModel> curve;
};

struct ProgramControls {
    std::size_t program = 0;
    std::string label;
    std::vector<ControlModel> controls;
};

struct ControlsModel {
    std::vector<std::string> presets;
    Menu shapes;            ///< The shapes for shaders that have no scene.
    std::string shape_hint; ///< A line under the shapes. It may be empty.
    std::vector<ProgramControls> programs;
    bool can_reset = false;
    /// If there are no controls, `hint` says how to get one, and `example` is a line of code that does.
    std::string hint;
    std::string example;
};

ControlsModel controls_model(const Workspace& workspace, const Document& document);

} // namespace glibview::app

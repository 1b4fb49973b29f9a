#pragma once

#include "app/panels/parts.hpp"

namespace glibview::app {

/// The numbers of the transformation that dragging moves.
struct TransformModel {
    bool is_editable = false; ///< False while objects are dragged and none has been picked.
    bool can_reset = false;
    glm::dvec3 degrees{0};
    glm::dvec3 translation{0};
    SliderModel scale;
};

/// The View tab. Each of its four switches is toggled by the Action of that name.
struct ViewSettingsModel {
    bool is_movable = false; ///< False for a shader that fills the view, which has no camera.
    bool is_moved = false;   ///< Action::reset_view would change the view.
    Menu drag_targets;
    std::string drag_explanation;
    TransformModel transform;
    bool axes = false;
    bool perspective = false;
    bool wireframe = false;
    bool labels = false;
    SliderModel background;
    bool is_background_set = false;
    Menu samples;
    std::string driver;
};

struct ClockModel {
    bool is_animated = false; ///< The clock is shown only if the scene moves.
    bool is_playing = false;
    SliderModel slider;       ///< The time within the Timer's period.
    std::string seconds_text; ///< Such as "12.50 s".
    std::string timer_text;   ///< Such as "Timer 0.250".
};

ViewSettingsModel view_settings_model(const Workspace& workspace, const Document& document);
ClockModel clock_model(const Document& document);

/// The transformation that dragging moves. It is the identity if there is none.
scene::Transform dragged_transform(const Document& document);
/// Null while objects are dragged and none has been picked.
scene::Transform* transform_to_edit(Document& document);

} // namespace glibview::app

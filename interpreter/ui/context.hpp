#pragma once

#include "app/application.hpp"

#include <set>

namespace glibview::ui {

namespace command = app::command;

/// How the user has arranged the window. Nothing here changes the scene.
struct Layout {
    int tab = 0;
    std::size_t check_serial = 0; ///< The latest check for which the Check tab was brought to the front.
    float panel_width = 400;      ///< The side panel's width, in design units.
    float problems_height = 0;    ///< The height that the list needs, in points.
    float problems_room = 0;      ///< The height that the scene gives up for the list, in points.
    std::optional<float>
        inspector_height; ///< The pane's height in design units, once the user has dragged it.
    /// The inspector is at the top. At either edge it covers the picture, and does not resize it.
    bool is_inspector_at_top = false;
    /// The shaders that have been listed. A listing opens at main(), and then keeps its scroll position.
    std::set<Path> opened_listings;
    /// The debugger's views scroll to their places only when these change, so that the user can scroll away.
    std::pair<std::size_t, int> shown_stop;
    std::optional<std::size_t> shown_iteration;
    std::string shown_origin;
    std::string typed_expression; ///< The text in the inspector's box, while it has the keyboard.
    std::string typed_path;       ///< The text in the start screen's field.
    std::string shown_folder;     ///< The folder whose name was last put into that field.
    bool path_wants_focus = false;
    /// An action that waits one frame, so that it sees the value that was being typed.
    std::optional<app::Action> after_typing;
};

/// What the panels draw in one frame, and where their commands go.
struct Context {
    app::Application& application;
    const app::ViewModels& models;
    Layout& layout;
    /// The costly things that have been in sight in this frame.
    command::ShowThumbnails thumbnails;
    command::ShowPipeline pipeline;

    void send(const app::Command& sent) const { application.send(sent); }
    void run(app::Action action) const { send(command::Run{action}); }

    std::string tooltip_of(app::Action action) const {
        const app::ActionModel* model = app::find_action(*models.actions, action);
        return model != nullptr ? model->tooltip : "";
    }
};

} // namespace glibview::ui

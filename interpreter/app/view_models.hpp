#pragma once

#include "app/debugger/debugger_model.hpp"
#include "app/panels/check.hpp"
#include "app/panels/controls.hpp"
#include "app/panels/dialogs.hpp"
#include "app/panels/inspector.hpp"
#include "app/panels/listing.hpp"
#include "app/panels/notices.hpp"
#include "app/panels/overlay.hpp"
#include "app/panels/picture.hpp"
#include "app/panels/pipeline.hpp"
#include "app/panels/problems.hpp"
#include "app/panels/scene_status.hpp"
#include "app/panels/start_screen.hpp"
#include "app/panels/textures.hpp"
#include "app/panels/view_settings.hpp"

namespace glibview::app {

/// All that a view shows at one moment, except the picture itself. A model that is costly to make is shared
/// from frame to frame, and has a new address whenever it has changed.
struct ViewModels {
    std::shared_ptr<const std::vector<ActionModel>> actions; ///< Never null.
    SceneModel scene;
    std::shared_ptr<const FilesModel> files;       ///< Null until a load has ended.
    std::shared_ptr<const ProblemsModel> problems; ///< Null if there are none.
    NoticesModel notices;
    DialogsModel dialogs;
    std::optional<StartScreenModel> start_screen; ///< If it is set, it is shown in place of the scene.

    // The rest are empty unless `scene.is_shown`.
    PictureModel picture;
    ClockModel clock;
    ViewSettingsModel view;
    ControlsModel controls;
    TexturesModel textures;
    PipelineModel pipeline;
    std::optional<WorkCheckModel> work_check;         ///< Unset unless a rubric lies beside the scene.
    std::shared_ptr<const WorkScoreModel> work_score; ///< Null until a check has ended.
    std::optional<InspectorModel> inspector;          ///< Unset while the inspector is closed.
    std::shared_ptr<const ListingModel> listing;      ///< Null unless a shader has been traced at the pin.
    std::shared_ptr<const DebuggerModel> debugger;    ///< Null unless the user is stepping.
    OverlayModel overlay;
};

struct Pictures {
    std::shared_ptr<const image::Image> scene; ///< Null until a frame has arrived.
    std::shared_ptr<const image::Image>
        overlay; ///< The inspector's picture, which covers the scene's if it is set.
};

} // namespace glibview::app

#include "ui/platform/host.hpp"

#include "engine/client/background_engine.hpp"
#include "ui/workspace.hpp"

namespace glibview::ui {

std::unique_ptr<engine::EngineClient> start_engine(std::function<void()> wake) {
    return std::make_unique<engine::BackgroundEngine>(std::move(wake));
}

void ask_for_scene(Workspace& workspace) {
    show_start_screen(workspace);
}

} // namespace glibview::ui

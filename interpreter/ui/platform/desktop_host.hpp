#pragma once

#include "app/host.hpp"
#include "engine/client/background_engine.hpp"
#include "ui/platform/desktop_platform.hpp"
#include "ui/platform/editor.hpp"

namespace glibview::ui {

/// The application's surroundings on a desktop: an engine in a child process, the disk and the user's
/// programs.
class DesktopHost final : public app::Host {
public:
    double now_seconds() const override { return wall_clock(); }

    std::unique_ptr<engine::EngineClient> start_engine() override {
        return std::make_unique<engine::BackgroundEngine>(DesktopPlatform::wake);
    }
    std::unique_ptr<system::FileWatcher> make_file_watcher() override {
        return system::make_file_watcher(DesktopPlatform::wake);
    }

    Status open_in_editor(const FilePlace& place) override { return ui::open_in_editor(place); }
    Status open_in_viewer(const Path& file) override { return ui::open_in_viewer(file); }
};

} // namespace glibview::ui

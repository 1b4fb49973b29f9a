#include "engine/client/local_engine.hpp"
#include "system/events_web.hpp"
#include "system/page_web.hpp"
#include "ui/platform/editor.hpp"
#include "ui/platform/host.hpp"

namespace glibview::ui {

std::unique_ptr<engine::EngineClient> start_engine(std::function<void()> wake) {
    return std::make_unique<engine::LocalEngine>(system::page_files(), std::move(wake), system::run_later);
}

void ask_for_scene(Workspace& /*workspace*/) {
    system::page_host().call<void>("onWantsScene");
}

Status open_in_editor(const FilePlace& place) {
    system::page_host().call<void>("onEdit", to_utf8(place.file), place.line, place.column);
    return {};
}

Status open_in_viewer(const Path& /*file*/) {
    return Failure{"it is among the browser's downloads"};
}

} // namespace glibview::ui

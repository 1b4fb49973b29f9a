#include "app/panels/picture.hpp"

#include "app/workspace.hpp"
#include "base/unicode.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "load/controls/value_text.hpp"

#include <fmt/format.h>

namespace glibview::app {
namespace {

std::string start_of_command(const scene::Draw& draw) {
    constexpr int most_characters = 40;
    const std::string_view text = debug::command_text(draw);
    std::size_t end = 0;
    for (int count = 0; count < most_characters && end < text.size(); ++count)
        end += first_character(text.substr(end)).length_bytes;
    return fmt::format("{}{}", text.substr(0, end), end < text.size() ? "…" : "");
}

std::string drag_caption(const Document& document) {
    const std::optional<std::size_t>& selected = document.overrides.view.selected;
    switch (document.overrides.navigation.target) {
    case tuning::DragTarget::eye: return "";
    case tuning::DragTarget::global: return "Dragging moves the Global transformation";
    case tuning::DragTarget::texture: return "Dragging moves the Texture transformation";
    case tuning::DragTarget::object: break;
    }
    if (!selected)
        return "Click an object to pick it";
    if (document.summary().generated)
        return "Dragging moves the shape";
    const scene::Draw& draw = document.scene().draws[*selected];
    return fmt::format("Dragging moves {}, from line {}", start_of_command(draw), draw.where.line());
}

} // namespace

PictureModel picture_model(const Workspace& workspace, const Document& document) {
    const LivePicture& picture = document.picture;
    PictureModel model{.size = shown_size(document),
                       .fixed_size = fixed_picture_size(workspace),
                       .is_render_target = document.inspection.is_open && inspected_surface(document),
                       .fills_view = document.scene().fills_view,
                       .is_stale = document.live.is_stale(),
                       .failure = picture.status() ? "" : picture.status().error(),
                       .drag_caption = drag_caption(document)};
    if (workspace.show_labels)
        model.labels = load::value_labels(document.summary(), document.overrides.values(),
                                          document.overrides.clock.seconds());
    model.labels.insert(model.labels.end(), picture.printed().begin(), picture.printed().end());
    if (workspace.room)
        model.size_text = fmt::format("{} × {}", document.viewport.size.x, document.viewport.size.y);
    if (const std::optional<double>& milliseconds = picture.milliseconds())
        model.time_text = fmt::format("{:.{}f} ms", *milliseconds, *milliseconds < 10 ? 2 : 1);
    return model;
}

} // namespace glibview::app

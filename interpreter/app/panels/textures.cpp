#include "app/panels/textures.hpp"

#include "app/handlers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

namespace glibview::app {
namespace {

std::string describe_texture(const debug::TextureEntry& entry) {
    if (entry.size.x == 0)
        return "This texture could not be loaded";
    constexpr std::array texels{"bytes", "floats", "depths", "integers"};
    std::string size = std::to_string(entry.size.x);
    if (entry.kind != scene::TextureKind::texture1d)
        size += fmt::format(" × {}", entry.size.y);
    if (entry.kind == scene::TextureKind::texture3d)
        size += fmt::format(" × {}", entry.size.z);
    return fmt::format("{}, {}, {}", to_string(entry.kind), size,
                       texels[static_cast<std::size_t>(entry.texels)]);
}

glm::ivec2 thumbnail_shape(const debug::TextureEntry& entry) {
    if (entry.kind == scene::TextureKind::cube)
        return {4, 3};
    return entry.kind == scene::TextureKind::texture1d ? glm::ivec2(10, 1)
                                                       : glm::max(glm::ivec2(entry.size), 1);
}

TextureModel texture_model(const Document& document, debug::TextureEntry entry) {
    const InspectorState& inspection = document.inspection;
    if (entry.fits_picture && entry.size.x > 0)
        entry.size = {document.viewport.size, 1};
    const std::string readers = entry.samplers.empty()
                                    ? "no sampler reads it"
                                    : fmt::format("read as {}", fmt::join(entry.samplers, ", "));
    TextureModel model{.texture = entry.texture,
                       .unit_label = fmt::format("Unit {}", entry.unit),
                       .name = entry.name,
                       .where = place_of(entry.where),
                       .description = fmt::format("{}; {}", describe_texture(entry), readers),
                       .is_loaded = entry.size.x > 0,
                       .shape = thumbnail_shape(entry),
                       .is_inspected = entry.is_target && inspection.is_open && inspection.unit == entry.unit,
                       .has_slices = entry.kind == scene::TextureKind::texture3d};
    if (entry.is_target)
        model.inspect = command::InspectUnit{model.is_inspected ? std::nullopt : std::optional(entry.unit)};
    if (const auto query = inspection.queries.thumbnails.find(entry.texture);
        query != inspection.queries.thumbnails.end()) {
        if (const auto& answer = query->second.latest(); answer && *answer)
            model.thumbnail = {answer, &**answer};
    }
    return model;
}

} // namespace

TexturesModel textures_model(const Document& document) {
    const std::vector<debug::TextureEntry>& entries = document.version->prepared.textures;
    if (entries.empty())
        return {.hint = "The scene's textures and render targets appear here, by unit. To add one:",
                .example = "Texture2D 5 picture.bmp"};
    const InspectorState& inspection = document.inspection;
    TexturesModel model{.slice = slider_model(document, {SliderKind::slice}),
                        .slice_text = fmt::format("p = {:.3f}", inspection.texture_slice)};
    model.channels.add("RGB", !inspection.texture_channel, command::SetTextureChannel());
    for (int channel = 0; channel < 4; ++channel)
        model.channels.add({"RGBA"[channel]}, inspection.texture_channel == channel,
                           command::SetTextureChannel{channel});
    for (const debug::TextureEntry& entry : entries)
        model.textures.push_back(texture_model(document, entry));
    return model;
}

void query_thumbnails(const Workspace& workspace, Document& document) {
    InspectorState& inspection = document.inspection;
    const std::vector<debug::TextureEntry>& entries = document.version->prepared.textures;
    for (const ThumbnailWish& wish : workspace.thumbnail_wishes) {
        const auto entry = std::ranges::find(entries, wish.texture, &debug::TextureEntry::texture);
        if (entry == entries.end() || entry->size.x == 0)
            continue;
        const debug::TextureView view{wish.texture, inspection.texture_channel,
                                      static_cast<float>(inspection.texture_slice)};
        inspection.queries.thumbnails[wish.texture].request(
            document.live, {view, wish.size_pixels}, entry->changes ? document.picture.request_count() : 0,
            [&] {
                return engine::ViewTexture{document.version->prepared.id, view, wish.size_pixels};
            });
    }
}

void handle(Workspace& workspace, const command::ShowThumbnails& show) {
    workspace.thumbnail_wishes = show.wishes;
}

void handle(Workspace& /*workspace*/, Document& document, const command::SetTextureChannel& set) {
    if (const int channel = set.channel.value_or(0); channel >= 0 && channel < 4)
        document.inspection.texture_channel = set.channel;
}

} // namespace glibview::app

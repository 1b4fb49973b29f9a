#include "ui/inspector/views.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::ui {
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

/// The size of a texture's thumbnail, in points.
glm::vec2 thumbnail_size(const debug::TextureEntry& entry, float width) {
    const float most_height = dp(220);
    const glm::vec2 shape = entry.kind == scene::TextureKind::cube        ? glm::vec2(4, 3)
                            : entry.kind == scene::TextureKind::texture1d ? glm::vec2(10, 1)
                                                                          : glm::vec2(entry.size);
    return glm::max(glm::floor(shape * std::min(width / shape.x, most_height / shape.y)), dp(8));
}

void draw_thumbnail(Document& document, const debug::TextureEntry& entry) {
    InspectorState& inspection = document.inspection;
    const glm::vec2 size = thumbnail_size(entry, ImGui::GetContentRegionAvail().x);
    ImGui::Dummy(im(size));
    if (!ImGui::IsItemVisible())
        return;
    const debug::TextureView view{
        entry.texture,
        inspection.texture_channel > 0 ? std::optional(inspection.texture_channel - 1) : std::nullopt,
        static_cast<float>(inspection.texture_slice)};
    const glm::ivec2 pixels = size * display_scale().pixels_per_point;
    auto& thumbnail = inspection.queries.thumbnails[entry.texture];
    thumbnail.request(document.live, {view, pixels}, entry.changes ? document.picture.request_count() : 0,
                      [&] {
                          return engine::ViewTexture{document.version->prepared.id, view, pixels};
                      });
    const ScreenRect area = item_rect();
    if (const auto& image = thumbnail.latest(); image && *image)
        draw_image(fmt::format("texture {}", entry.texture), {image, &**image}, area);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRect(im(area.min), im(area.max), draw_color(colors::line));
}

void draw_texture_entry(Document& document, const debug::TextureEntry& entry) {
    InspectorState& inspection = document.inspection;
    const float button_width =
        entry.is_target ? text_width("Inspect") + 2 * ImGui::GetStyle().FramePadding.x : 0;
    ImGui::AlignTextToFramePadding();
    label(fmt::format("Unit {}", entry.unit), colors::accent);
    ImGui::SameLine();
    fitted_label(entry.name, ImGui::GetContentRegionAvail().x - button_width - dp(8));
    tooltip(short_place(entry.where));
    if (entry.is_target) {
        ImGui::SameLine();
        const bool is_inspected = inspection.is_open && inspection.unit == entry.unit;
        if (is_inspected ? primary_button("Inspect") : ImGui::Button("Inspect")) {
            inspection.is_open = true;
            inspect_unit(inspection, is_inspected ? std::nullopt : std::optional(entry.unit));
        }
        tooltip("Show it in place of the window, and look into the shaders that draw it");
    }
    push_font(Font::caption);
    const std::string readers = entry.samplers.empty()
                                    ? "no sampler reads it"
                                    : fmt::format("read as {}", fmt::join(entry.samplers, ", "));
    paragraph(fmt::format("{}; {}", describe_texture(entry), readers),
              entry.size.x == 0 ? colors::error : colors::dim);
    ImGui::PopFont();
    if (entry.size.x == 0)
        return;
    draw_thumbnail(document, entry);
    if (entry.kind == scene::TextureKind::texture3d) {
        const float width = item_rect().size().x;
        slider("slice", inspection.texture_slice, {0, 1}, width);
        ImGui::SameLine();
        fitted_label(fmt::format("p = {:.3f}", inspection.texture_slice), dp(80), colors::dim);
    }
}

} // namespace

void draw_textures_tab(Workspace& workspace) {
    Document& document = *workspace.document;
    const std::vector<debug::TextureEntry>& textures = document.version->prepared.textures;
    if (textures.empty()) {
        paragraph("The scene's textures and render targets appear here, by unit. To add one:", colors::dim);
        push_font(Font::code);
        label("Texture2D 5 picture.bmp");
        ImGui::PopFont();
        return;
    }
    constexpr std::array channels{"RGB", "R", "G", "B", "A"};
    segmented("channel", channels, document.inspection.texture_channel);
    for (debug::TextureEntry entry : textures) {
        if (entry.fits_picture && entry.size.x > 0)
            entry.size = {document.frame().size, 1};
        ImGui::PushID(static_cast<int>(entry.texture));
        ImGui::Spacing();
        draw_texture_entry(document, entry);
        ImGui::PopID();
    }
}

} // namespace glibview::ui

#include "ui/panels/panels.hpp"
#include "ui/panels/parts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

void draw_thumbnail(Context& context, const app::TextureModel& texture) {
    const glm::vec2 shape = texture.shape;
    const float scale = std::min(ImGui::GetContentRegionAvail().x / shape.x, dp(220) / shape.y);
    const glm::vec2 size = glm::max(glm::floor(shape * scale), dp(8));
    ImGui::Dummy(im(size));
    if (!ImGui::IsItemVisible())
        return;
    context.thumbnails.wishes.push_back({texture.texture, size * display_scale().pixels_per_point});
    const ScreenRect area = item_rect();
    if (texture.thumbnail)
        draw_image(fmt::format("texture {}", texture.texture), texture.thumbnail, area);
    ImGui::GetWindowDrawList()->AddRect(im(area.min), im(area.max), draw_color(colors::line));
}

void draw_texture_entry(Context& context, const app::TextureModel& texture) {
    const float button_width =
        texture.inspect ? text_width("Inspect") + 2 * ImGui::GetStyle().FramePadding.x : 0;
    ImGui::AlignTextToFramePadding();
    label(texture.unit_label, colors::accent);
    ImGui::SameLine();
    fitted_label(texture.name, ImGui::GetContentRegionAvail().x - button_width - dp(8));
    tooltip(texture.where.label);
    if (texture.inspect) {
        ImGui::SameLine();
        if (texture.is_inspected ? primary_button("Inspect") : ImGui::Button("Inspect"))
            context.send(*texture.inspect);
        tooltip("Show it in place of the window, and look into the shaders that draw it");
    }
    push_font(Font::caption);
    paragraph(texture.description, texture.is_loaded ? colors::dim : colors::error);
    ImGui::PopFont();
    if (!texture.is_loaded)
        return;
    draw_thumbnail(context, texture);
    if (texture.has_slices) {
        draw_slider(context, context.models.textures.slice, item_rect().size().x);
        ImGui::SameLine();
        fitted_label(context.models.textures.slice_text, dp(80), colors::dim);
    }
}

} // namespace

void draw_textures_tab(Context& context) {
    const app::TexturesModel& model = context.models.textures;
    if (model.textures.empty())
        return draw_hint(model.hint, model.example);
    draw_segmented_menu(context, "channel", model.channels);
    for (const app::TextureModel& texture : model.textures) {
        ImGui::PushID(static_cast<int>(texture.texture));
        ImGui::Spacing();
        draw_texture_entry(context, texture);
        ImGui::PopID();
    }
}

} // namespace glibview::ui

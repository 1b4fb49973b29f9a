#include "ui/inspector/views.hpp"
#include "ui/panels/parts.hpp"

#include <imgui_stdlib.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr float min_pane_height = 120;
constexpr float min_picture_height = 140;

/// Draws the handle that resizes the pane, on the edge that faces the picture.
void draw_pane_grip(Layout& layout, const ScreenRect& pane) {
    const float edge = layout.is_inspector_at_top ? pane.max.y - dp(1) : pane.min.y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(pane.min), im(pane.max));
    list.AddRectFilled({pane.min.x, edge}, {pane.max.x, edge + dp(1)}, draw_color(colors::line));
    list.PopClipRect();
    const ImVec2 cursor = ImGui::GetCursorPos();
    ImGui::SetCursorScreenPos({pane.min.x, layout.is_inspector_at_top ? pane.max.y - dp(6) : pane.min.y});
    ImGui::InvisibleButton("grip", {pane.size().x, dp(6)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (const float pointer = ImGui::GetIO().MousePos.y; ImGui::IsItemActive())
        layout.inspector_height =
            ((layout.is_inspector_at_top ? pointer - pane.min.y : pane.max.y - pointer) + dp(3)) /
            display_scale().zoom;
    ImGui::SetCursorPos(cursor);
}

void aligned_label(std::string_view text, colors::Rgb color = colors::dim) {
    ImGui::AlignTextToFramePadding();
    label(text, color);
    ImGui::SameLine(0, dp(6));
}

/// Draws a menu that has items, and stays on its line.
void draw_inline_menu(Context& context, const char* id, const app::Menu& menu, float width) {
    if (menu.items.empty())
        return;
    draw_menu(context, id, menu, width);
    ImGui::SameLine(0, dp(4));
}

void draw_range(Context& context, const app::RangeModel& model) {
    glm::dvec2 range = model.range;
    ImGui::SameLine(0, dp(10));
    aligned_label("from");
    number_field("##low", range.x, dp(76));
    ImGui::SameLine(0, dp(6));
    aligned_label("to");
    number_field("##high", range.y, dp(76));
    ImGui::SameLine(0, dp(8));
    if (checkbox("Hold", model.is_held))
        context.send(command::SetWatchRange{model.is_held ? std::nullopt : std::optional(range)});
    else if (range != model.range)
        context.send(command::SetWatchRange{range});
    tooltip("Keep this range as the values change");
    ImGui::SameLine();
}

void draw_arrow_settings(Context& context, const app::InspectorModel& model) {
    if (model.arrows.items.empty())
        return;
    ImGui::SameLine(0, dp(16));
    draw_menu(context, "##arrows", model.arrows, dp(130));
    tooltip("Draw a vec3 of each vertex as an arrow");
    if (!model.is_model_space)
        return;
    ImGui::SameLine(0, dp(8));
    if (checkbox("Model space", *model.is_model_space))
        context.send(command::SetArrowSpace{!*model.is_model_space});
    tooltip(
        "Tick this for a vector that no matrix has transformed yet, such as gl_Normal. Otherwise it is taken "
        "in eye coordinates");
}

void draw_expression_box(Context& context, const app::ExpressionModel& model) {
    std::string& text = context.layout.typed_expression;
    ImGui::SetNextItemWidth(dp(170));
    if (ImGui::InputTextWithHint("##expression", "or any expression", &text,
                                 ImGuiInputTextFlags_EnterReturnsTrue))
        context.send(command::PaintExpression{text});
    else if (!ImGui::IsItemActive())
        text = model.text;
    if (text.empty()) // The tip would cover an error.
        tooltip("Type an expression, such as length(vNormal), and press Enter. Add :30 for its value after "
                "line 30");
    ImGui::SameLine(0, dp(4));
}

void draw_expression_failure(const app::ExpressionModel& model) {
    if (const std::optional<app::Excerpt>& excerpt = model.excerpt) {
        push_font(Font::code);
        const float width = text_width(excerpt->before + excerpt->marked + excerpt->after) + dp(40);
        ImGui::PopFont();
        draw_excerpt(excerpt, colors::error, std::min(width, ImGui::GetContentRegionAvail().x / 2));
        ImGui::SameLine(0, 0);
    }
    if (!model.failure.empty())
        paragraph(model.failure, colors::error);
}

void draw_inspector_controls(Context& context, const app::InspectorModel& model) {
    if (!model.surfaces.items.empty()) {
        draw_menu(context, "##surface", model.surfaces, dp(96));
        tooltip("Inspect the window, or a render target");
        ImGui::SameLine(0, dp(16));
    }
    aligned_label("Paint with");
    draw_inline_menu(context, "##variable", model.watches, dp(160));
    draw_expression_box(context, model.expression);
    draw_inline_menu(context, "##column", model.columns, dp(58));
    draw_inline_menu(context, "##component", model.components, dp(58));
    if (model.range)
        draw_range(context, *model.range);

    ImGui::SameLine(0, dp(16));
    if (checkbox("NaN and infinity", model.highlights_nan))
        context.run(app::Action::highlight_nan);
    tooltip(context.tooltip_of(app::Action::highlight_nan));
    if (model.shows_discarded) {
        ImGui::SameLine(0, dp(16));
        if (checkbox("Discarded", *model.shows_discarded))
            context.send(command::ShowDiscarded{!*model.shows_discarded});
        tooltip("List the nearest fragment at the pin, even if its shader discarded it");
    }
    draw_arrow_settings(context, model);
    align_right(2 * ImGui::GetFrameHeight());
    bool& is_at_top = context.layout.is_inspector_at_top;
    if (icon_button("move", is_at_top ? Icon::down : Icon::up, "Move this pane, to reach what it covers"))
        is_at_top = !is_at_top;
    ImGui::SameLine(0, 0);
    if (icon_button("close", Icon::close, context.tooltip_of(app::Action::inspect)))
        context.run(app::Action::inspect);
}

void draw_pinned_facts(Context& context, const app::PixelFacts& facts) {
    const auto fact = [](std::string_view name, std::string_view value) {
        aligned_label(name);
        label(value);
        ImGui::SameLine(0, dp(16));
    };
    if (facts.swatch) {
        ImGui::Dummy({ImGui::GetTextLineHeight(), ImGui::GetFrameHeight()});
        draw_swatch(*facts.swatch, item_rect().min + glm::vec2(0, ImGui::GetStyle().FramePadding.y));
        ImGui::SameLine(0, dp(6));
        fact("Colour", facts.color);
    } else {
        aligned_label("Discarded", colors::warning);
        ImGui::SameLine(0, dp(16));
    }
    if (facts.is_background)
        return;
    fact("Depth", facts.depth);
    fact("Program", shortened(facts.program, dp(200)));
    if (facts.where.line > 0) {
        aligned_label("Drawn by");
        draw_place(context, facts.where, facts.where.label);
        ImGui::SameLine();
        label(shortened(facts.command_text, ImGui::GetContentRegionAvail().x));
        ImGui::SameLine();
    }
}

void draw_menu_as_buttons(Context& context, const app::Menu& menu) {
    for (int index = 0; const app::MenuItem& item : menu.items) {
        if (index > 0)
            ImGui::SameLine(0, dp(2));
        ImGui::PushID(index++);
        if (item.is_chosen ? primary_button(item.label.c_str()) : flat_button(item.label.c_str()))
            context.send(item.command);
        ImGui::PopID();
    }
}

void draw_pinned(Context& context, const app::PinnedModel& pinned) {
    if (context.models.debugger ? ImGui::Button("Stop stepping###debug")
                                : primary_button("Step through###debug"))
        context.run(app::Action::debug);
    tooltip(context.tooltip_of(app::Action::debug));
    ImGui::SameLine(0, dp(16));
    aligned_label("Pixel");
    if (glm::dvec2 pixel = pinned.pixel; drag_fields("pixel", {&pixel.x, 2}, dp(104), 0.25F, "%.0f"))
        context.send(command::PinPixel{glm::clamp(pixel, 0.0, 1e9)});
    ImGui::SameLine(0, dp(16));
    if (pinned.facts)
        draw_pinned_facts(context, *pinned.facts);
    ImGui::NewLine();

    constexpr std::size_t most_buttons = 4;
    draw_menu_as_buttons(context, pinned.stages);
    if (!pinned.invocations.items.empty())
        ImGui::SameLine(0, dp(24));
    if (pinned.invocations.items.size() > most_buttons)
        draw_menu(context, "##run", pinned.invocations, dp(220));
    else
        draw_menu_as_buttons(context, pinned.invocations);
}

/// Draws text in the middle of the room that is left.
void draw_advice(std::string_view text, colors::Rgb color = colors::dim) {
    const glm::vec2 room = vec(ImGui::GetContentRegionAvail());
    const float width = std::min(text_width(text) + 1, room.x);
    const glm::vec2 margin = glm::max((room - glm::vec2(width, 2 * ImGui::GetTextLineHeight())) / 2.0F, 0.0F);
    ImGui::SetCursorPos(im(glm::round(vec(ImGui::GetCursorPos()) + margin)));
    paragraph(text, color, width);
}

/// The listing, the variables and, if the shader has a loop, its table, side by side under the step buttons.
void draw_debugger(Context& context, const app::DebuggerModel& debugger) {
    const std::shared_ptr<const app::ListingModel>& listing = context.models.listing;
    if (!debugger.stop || !listing)
        return draw_advice(debugger.remark);
    draw_step_bar(context, *debugger.stop);
    if (!debugger.remark.empty())
        paragraph(debugger.remark, colors::warning);
    const float width = ImGui::GetContentRegionAvail().x;
    const bool has_loops = !debugger.stop->loops.items.empty();
    draw_listing(context, *listing, std::floor((has_loops ? 0.49F : 0.68F) * width));
    ImGui::SameLine();
    draw_variables(context, *debugger.stop, has_loops ? std::floor(0.235F * width) : 0);
    if (has_loops) {
        ImGui::SameLine();
        draw_loop(context, *debugger.stop);
    }
}

} // namespace

float inspector_height(const Context& context, float room) {
    if (!context.models.inspector)
        return 0;
    const float whole = room / display_scale().zoom;
    const float usual = std::floor(context.models.debugger ? std::min(0.56F * whole, 500.0F)
                                                           : std::min(0.36F * whole, 360.0F));
    return std::min(dp(std::max(context.layout.inspector_height.value_or(usual), min_pane_height)),
                    std::max(room - dp(min_picture_height), 0.0F));
}

void draw_inspector(Context& context, const ScreenRect& area) {
    const std::optional<app::InspectorModel>& model = context.models.inspector;
    if (!model || area.size().y < 1)
        return;
    begin_pane("inspector", area, colors::panel, {12, 8}, true);
    draw_pane_grip(context.layout, area);
    draw_inspector_controls(context, *model);
    draw_expression_failure(model->expression);
    if (model->pinned)
        draw_pinned(context, *model->pinned);
    if (context.models.listing && !model->warning.empty())
        paragraph(model->warning, colors::warning);
    if (context.models.debugger) {
        draw_debugger(context, *context.models.debugger);
    } else if (context.models.listing) {
        draw_listing(context, *context.models.listing);
    } else if (model->warning.empty()) {
        draw_advice(model->advice);
    } else {
        draw_advice(model->warning, colors::warning);
    }
    ImGui::End();
}

} // namespace glibview::ui

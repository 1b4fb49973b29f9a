#include "debug/inspect/probe_labels.hpp"
#include "ui/actions.hpp"
#include "ui/inspector/views.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::ui {
namespace {

constexpr float min_pane_height = 120;
constexpr float min_picture_height = 140;

/// Draws the handle that resizes the pane, on the edge that faces the picture.
void draw_pane_grip(InspectorState& inspection, const ScreenRect& pane) {
    const float edge = inspection.is_at_top ? pane.max.y - dp(1) : pane.min.y;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(im(pane.min), im(pane.max));
    list.AddRectFilled({pane.min.x, edge}, {pane.max.x, edge + dp(1)}, draw_color(colors::line));
    list.PopClipRect();
    const ImVec2 cursor = ImGui::GetCursorPos();
    ImGui::SetCursorScreenPos({pane.min.x, inspection.is_at_top ? pane.max.y - dp(6) : pane.min.y});
    ImGui::InvisibleButton("grip", {pane.size().x, dp(6)});
    if (ImGui::IsItemHovered() || ImGui::IsItemActive())
        ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeNS);
    if (const float pointer = ImGui::GetIO().MousePos.y; ImGui::IsItemActive())
        inspection.height = ((inspection.is_at_top ? pointer - pane.min.y : pane.max.y - pointer) + dp(3)) /
                            display_scale().zoom;
    ImGui::SetCursorPos(cursor);
}

void aligned_label(std::string_view text, colors::Rgb color = colors::dim) {
    ImGui::AlignTextToFramePadding();
    label(text, color);
    ImGui::SameLine(0, dp(6));
}

bool begin_choices(const char* id, const std::string& shown, float width) {
    ImGui::SetNextItemWidth(width);
    return ImGui::BeginCombo(id, shown.c_str(), ImGuiComboFlags_HeightLarge);
}

void choose_surface(InspectorState& inspection, std::span<const debug::TextureEntry> textures) {
    if (std::ranges::none_of(textures, &debug::TextureEntry::is_target))
        return;
    const auto name_of = [](std::optional<int> unit) {
        return unit ? fmt::format("Unit {}", *unit) : "Window";
    };
    if (begin_choices("##surface", name_of(inspection.unit), dp(96))) {
        std::vector<std::optional<int>> units{std::nullopt};
        for (const debug::TextureEntry& texture : textures) {
            if (texture.is_target && units.back() != texture.unit)
                units.emplace_back(texture.unit);
        }
        for (const std::optional<int>& unit : units) {
            if (ImGui::Selectable(name_of(unit).c_str(), unit == inspection.unit))
                inspect_unit(inspection, unit);
        }
        ImGui::EndCombo();
    }
    tooltip("Inspect the window, or a render target");
    ImGui::SameLine(0, dp(16));
}

/// Lists the variables that differ from pixel to pixel first, by file, and then the uniforms and constants.
void list_watch_choices(InspectorState& inspection, std::span<const engine::ShaderVariable> variables) {
    std::string section;
    for (const bool uniforms : {false, true}) {
        for (const engine::ShaderVariable& variable : variables) {
            if (variable.is_uniform != uniforms)
                continue;
            const std::string title = uniforms ? "The same everywhere" : to_utf8(variable.file.filename());
            if (std::exchange(section, title) != title)
                section_title(title);
            const glsl::WatchSelector choice{.name = variable.name, .file = variable.file};
            ImGui::PushID(&variable);
            if (ImGui::Selectable(choice.name.c_str(), choice == inspection.watch))
                set_watch(inspection, choice);
            ImGui::PopID();
        }
    }
}

void draw_watch_menu(Document& document) {
    InspectorState& inspection = document.inspection;
    const std::optional<glsl::WatchSelector> chosen = inspection.watch;
    aligned_label("Paint with");
    const std::string shown = !chosen        ? "Its colours"
                              : chosen->line ? fmt::format("{}:{}", chosen->name, *chosen->line)
                                             : chosen->name;
    if (begin_choices("##variable", shown, dp(160))) {
        if (ImGui::Selectable("Its colours", !chosen))
            set_watch(inspection, std::nullopt);
        if (const auto* variables = inspection.queries.variables.of_version(document.live))
            list_watch_choices(inspection, *variables);
        ImGui::EndCombo();
    }
    ImGui::SameLine(0, dp(4));
}

/// Draws a menu of indices. `whole` is the label for choosing no index, or null if one must be chosen.
void choose_index(const char* id, std::optional<int>& index, std::span<const char* const> names,
                  const char* whole) {
    if (begin_choices(
            id, index || !whole ? names[static_cast<std::size_t>(index.value_or(0)) % names.size()] : whole,
            dp(58))) {
        if (whole && ImGui::Selectable(whole, !index))
            index.reset();
        for (int i = 0; const char* name : names) {
            if (ImGui::Selectable(name, index == i))
                index = i;
            ++i;
        }
        ImGui::EndCombo();
    }
    ImGui::SameLine(0, dp(4));
}

void edit_overlay_settings(InspectorState& inspection, const engine::RenderResult& overlay_result,
                           const glsl::Type& type) {
    constexpr std::array columns{"[0]", "[1]", "[2]", "[3]"};
    constexpr std::array components{"x", "y", "z", "w"};
    if (is_matrix(type)) {
        inspection.column = inspection.column.value_or(0);
        choose_index("##column", inspection.column,
                     std::span(columns).first(static_cast<std::size_t>(type.columns)), nullptr);
    }
    if (type.rows > 1)
        choose_index("##component", inspection.component,
                     std::span(components).first(static_cast<std::size_t>(type.rows)),
                     type.rows == 2 ? "xy" : "xyz");

    debug::ValueRange range = overlay_result.range;
    ImGui::SameLine(0, dp(10));
    aligned_label("from");
    bool changed = number_field("##low", range.low, dp(76));
    ImGui::SameLine(0, dp(6));
    aligned_label("to");
    changed |= number_field("##high", range.high, dp(76));
    ImGui::SameLine(0, dp(8));
    bool is_held = inspection.range.has_value();
    changed |= ImGui::Checkbox("Hold", &is_held);
    tooltip("Keep this range as the values change");
    if (changed)
        inspection.range = is_held || range != overlay_result.range ? std::optional(range) : std::nullopt;
    ImGui::SameLine();
}

void draw_inspector_controls(Workspace& workspace) {
    Document& document = *workspace.document;
    InspectorState& inspection = document.inspection;
    choose_surface(inspection, document.version->prepared.textures);
    const bool had_choice = inspection.watch.has_value();
    draw_watch_menu(document);
    if (const auto& overlay_result = inspection.queries.overlay.latest();
        had_choice && overlay_result && *overlay_result) {
        const std::optional<glsl::Watch>& variable = (*overlay_result)->variable;
        if (variable && inspection.watch && variable->name == inspection.watch->name)
            edit_overlay_settings(inspection, **overlay_result, variable->type);
    }

    ImGui::SameLine(0, dp(16));
    ImGui::Checkbox("NaN and infinity", &inspection.highlights_nan);
    tooltip(action_tooltip(actions::highlight_nan));
    if (document.version->prepared.has_discard) {
        ImGui::SameLine(0, dp(16));
        ImGui::Checkbox("Discarded", &inspection.shows_discarded);
        tooltip("List the nearest fragment at the pin, even if its shader discarded it");
    }
    if (!inspection.watch)
        choose_arrows(document);
    align_right(2 * ImGui::GetFrameHeight());
    if (icon_button("move", inspection.is_at_top ? Icon::down : Icon::up,
                    "Move this pane, to reach what it covers"))
        inspection.is_at_top = !inspection.is_at_top;
    ImGui::SameLine(0, 0);
    if (icon_button("close", Icon::close, action_tooltip(actions::inspect)))
        actions::inspect.run(workspace);
}

void edit_pin(Document& document) {
    InspectorState& inspection = document.inspection;
    const glm::ivec2 size =
        document.version->prepared.surface_size({document.viewport.size}, inspected_surface(document));
    const glm::ivec2 pin = remap_pin(inspection.pin.value_or(glm::ivec2(0)), inspection.pinned_size, size);
    std::array<double, 2> fields{static_cast<double>(pin.x), static_cast<double>(pin.y)};
    aligned_label("Pixel");
    if (drag_fields("pixel", fields, dp(104), 0.25F, "%.0f")) {
        inspection.pin = glm::clamp(glm::dvec2(fields[0], fields[1]), glm::dvec2(0), glm::dvec2(size - 1));
        inspection.pinned_size = size;
    }
    ImGui::SameLine(0, dp(16));
}

void draw_pinned_facts(Workspace& workspace, const debug::Probe& probe) {
    const auto fact = [](std::string_view name, std::string_view value) {
        aligned_label(name);
        label(value);
        ImGui::SameLine(0, dp(16));
    };
    if (probe.color) {
        ImGui::Dummy({ImGui::GetTextLineHeight(), ImGui::GetFrameHeight()});
        draw_swatch(*probe.color, item_rect().min + glm::vec2(0, ImGui::GetStyle().FramePadding.y));
        ImGui::SameLine(0, dp(6));
        fact("Colour", debug::color_text(*probe.color, 4));
    } else {
        aligned_label("Discarded", colors::warning);
        ImGui::SameLine(0, dp(16));
    }
    if (probe.draw) {
        const scene::Scene& scene = workspace.document->inspection.queries.pinned.scene();
        const scene::Draw& draw = scene.draws[*probe.draw];
        fact("Depth", fmt::format("{:.6g}", probe.depth));
        fact("Program", shortened(debug::program_name(scene, *probe.draw), dp(200)));
        if (draw.where.line() > 0) {
            aligned_label("Drawn by");
            draw_place(workspace, draw.where);
            ImGui::SameLine();
            label(shortened(debug::command_text(draw), ImGui::GetContentRegionAvail().x));
            ImGui::SameLine();
        }
    }
    ImGui::NewLine();
}

/// Draws text in the middle of the room that is left.
void draw_advice(std::string_view text, colors::Rgb color = colors::dim) {
    const glm::vec2 room = vec(ImGui::GetContentRegionAvail());
    const float width = std::min(text_width(text) + 1, room.x);
    const glm::vec2 margin = glm::max((room - glm::vec2(width, 2 * ImGui::GetTextLineHeight())) / 2.0F, 0.0F);
    ImGui::SetCursorPos(im(glm::round(vec(ImGui::GetCursorPos()) + margin)));
    paragraph(text, color, width);
}

void draw_pinned(Workspace& workspace, const Result<engine::ProbeResult>& probe_result) {
    edit_pin(*workspace.document);
    if (!probe_result) {
        aligned_label(probe_result.error(), colors::warning);
        return;
    }
    const debug::Probe* probe = &probe_result->probe;
    draw_pinned_facts(workspace, *probe);
    InspectorState& inspection = workspace.document->inspection;
    if (const glsl::AnnotatedSource* listing =
            choose_listing(inspection, *probe, inspection.queries.pinned.query().stage)) {
        if (probe->problem)
            paragraph(probe->problem->message, colors::warning);
        draw_listing(workspace, *listing);
    } else if (probe->problem) {
        draw_advice(probe->problem->message, colors::warning);
    } else {
        draw_advice(
            workspace.document->version->prepared.has_discard && !inspection.shows_discarded
                ? "Nothing is drawn here. If a shader discarded this pixel, tick Discarded to see why."
                : "Nothing is drawn here: this is the background.");
    }
}

} // namespace

float inspector_height(const InspectorState& inspection, float room) {
    if (!inspection.is_open)
        return 0;
    const float usual = std::min(std::floor(0.36F * room / display_scale().zoom), 360.0F);
    return std::min(dp(std::max(inspection.height.value_or(usual), min_pane_height)),
                    std::max(room - dp(min_picture_height), 0.0F));
}

void draw_inspector(Workspace& workspace, const ScreenRect& area) {
    if (area.size().y < 1)
        return;
    InspectorState& inspection = workspace.document->inspection;
    begin_pane("inspector", area, colors::panel, {12, 8}, true);
    draw_pane_grip(inspection, area);
    draw_inspector_controls(workspace);
    if (const auto probe = inspection.queries.pinned.latest(); probe && inspection.pin)
        draw_pinned(workspace, *probe);
    else
        draw_advice("Click a pixel of the scene to see its shaders' values, line by line.");
    ImGui::End();
}

} // namespace glibview::ui

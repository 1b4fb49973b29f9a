#include "base/text.hpp"
#include "system/environment.hpp"
#include "ui/panels/key_curve.hpp"
#include "ui/panels/panels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>

namespace glibview::ui {
namespace {

using glsl::BaseType;

/// One control, as it stands in this frame.
struct ControlRow {
    std::size_t program;
    const load::Control& control;
    const scene::Parameter* parameter; ///< Null if nothing sets the uniform.
    scene::Value value;
    float width; ///< The width that the control's widgets share.

    bool is_written_as(scene::ValueForm form) const { return parameter && parameter->form == form; }
    bool is_integer() const {
        return control.type.base == BaseType::integer || control.type.base == BaseType::unsigned_integer ||
               control.type.base == BaseType::opaque;
    }
};

/// Puts the next window to the left of the panel and level with the last widget, so that it covers no slider.
void place_beside_panel(float height) {
    const float top = std::min(item_rect().min.y, ImGui::GetIO().DisplaySize.y - height);
    const float right = ImGui::GetWindowPos().x - dp(20);
    // With no room there, it goes above the panel, or as near as it can.
    if (system::this_system == system::System::browser && right < dp(300))
        ImGui::SetNextWindowPos({dp(8), std::max(ImGui::GetWindowPos().y - height, 0.0F)});
    else
        ImGui::SetNextWindowPos({right, std::max(top, 0.0F)}, ImGuiCond_Always, {1, 0});
}

/// How many numbers the uniform holds; as many as the file gives, if no shader says.
std::size_t component_count(const ControlRow& row) {
    const glsl::Type& type = row.control.type;
    if (type.base == BaseType::unknown || type.array_size < 0)
        return std::max<std::size_t>(row.value.size(), 1);
    return static_cast<std::size_t>(type.components()) *
           static_cast<std::size_t>(std::max(type.array_size, 1));
}

bool is_color(const ControlRow& row) {
    const glsl::Type& type = row.control.type;
    if (row.value.size() < 3 || row.value.size() > 4 || type.columns > 1 || type.array_size != 0)
        return false;
    const auto is_intensity = [](double number) { return number >= 0 && number <= 1; };
    return row.is_written_as(scene::ValueForm::color) ||
           (type.base == BaseType::float_ &&
            (!row.parameter || std::ranges::all_of(row.parameter->value, is_intensity)) &&
            lower_case(row.control.key.uniform).find("colo") != std::string::npos);
}

bool edit_checkboxes(ControlRow& row) {
    bool changed = false;
    for (int index = 0; double& number : row.value) {
        if (index > 0)
            ImGui::SameLine();
        ImGui::PushID(index++);
        if (bool on = number != 0; ImGui::Checkbox("##on", &on)) {
            number = on ? 1 : 0;
            changed = true;
        }
        ImGui::PopID();
    }
    return changed;
}

bool edit_color(ControlRow& row) {
    std::array<float, 4> rgba{0, 0, 0, 1};
    std::ranges::transform(row.value, rgba.begin(), [](double number) { return static_cast<float>(number); });
    const std::array<float, 4> before = rgba;
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoOptions |
        (row.value.size() == 4 ? ImGuiColorEditFlags_AlphaBar | ImGuiColorEditFlags_AlphaPreviewHalf
                               : ImGuiColorEditFlags_NoAlpha);
    if (ImGui::ColorButton("swatch", {rgba[0], rgba[1], rgba[2], rgba[3]}, flags,
                           {row.width, ImGui::GetFrameHeight()}))
        ImGui::OpenPopup("picker");
    place_beside_panel(dp(330));
    if (ImGui::BeginPopup("picker")) {
        ImGui::SetNextItemWidth(dp(270));
        ImGui::ColorPicker4("##picker", rgba.data(),
                            flags | ImGuiColorEditFlags_NoSidePreview | ImGuiColorEditFlags_NoSmallPreview |
                                ImGuiColorEditFlags_DisplayRGB | ImGuiColorEditFlags_DisplayHex);
        if (ImGui::IsKeyPressed(ImGuiKey_Escape, false))
            ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    // A uniform that nothing sets is transparent, so a first color would never show.
    if (!row.parameter && before == std::array<float, 4>{} && rgba != before && rgba[3] == 0)
        rgba[3] = 1;
    for (std::size_t index = 0; index < row.value.size(); ++index) {
        if (rgba[index] != before[index])
            row.value[index] = std::round(rgba[index] * 1000.0) / 1000;
    }
    return rgba != before;
}

SliderScale scale_of(const ControlRow& row, double start) {
    if (row.is_written_as(scene::ValueForm::slider))
        return {row.parameter->min, row.parameter->max, row.is_integer()};
    if (row.parameter && !row.parameter->keys.empty()) {
        if (const auto [low, high] = key_range(*row.parameter); low < high)
            return {low, high, row.is_integer()};
    }
    return scale_around(start, row.is_integer());
}

bool edit_scalar(ControlRow& row, const Document& document) {
    const scene::Value start = row.parameter ? row.parameter->value : initial_value(document, row.control);
    const SliderScale scale = scale_of(row, start.empty() ? 0 : start.front());
    const bool is_keyed = row.parameter && !row.parameter->keys.empty();
    const float field_width = dp(72);
    double& number = row.value.front();
    number = scale.integer ? std::trunc(number) : number;

    const double before = number;
    const bool held = slider("slider", number, scale, row.width - field_width - dp(6),
                             start.empty() || is_keyed ? std::nullopt : std::optional(start.front()));

    ImGui::SameLine(0, dp(6));
    const bool typed = number_field("##number", number, field_width);
    number = scale.integer ? std::trunc(number) : number;
    return typed || number != before || (held && is_keyed);
}

/// Two decimals line up well, but mustn't hide a number's digits.
const char* vector_format(const ControlRow& row) {
    const auto is_in_hundredths = [](double number) {
        return std::abs(std::remainder(100 * number, 1)) < 1e-3;
    };
    if (row.is_integer())
        return "%.0f";
    return std::ranges::all_of(row.value, is_in_hundredths) ? "%.2f" : "%.4g";
}

/// A line of fields for each vector: a matrix's columns, or an array's elements. A long array starts folded.
bool edit_vectors(ControlRow& row) {
    constexpr std::size_t most_unfolded = 8;
    const auto rows = static_cast<std::size_t>(row.control.type.rows);
    const std::size_t across = rows > 1 ? rows : 4;
    const std::size_t lines = (row.value.size() + across - 1) / across;
    ImGui::BeginGroup();
    const bool is_unfolded = ImGui::GetStateStorage()->GetBool(ImGui::GetID("unfolded"));
    const std::string fold =
        fmt::format("{} {}###fold", is_unfolded ? "Hide" : "Show", counted(row.value.size(), "number"));
    const bool is_folded = lines > most_unfolded && !is_unfolded;
    if (lines > most_unfolded && ImGui::Button(fold.c_str(), {row.width, 0}))
        ImGui::GetStateStorage()->SetBool(ImGui::GetID("unfolded"), is_folded);

    bool changed = false;
    ImGui::PushStyleVar(ImGuiStyleVar_ItemInnerSpacing, ImVec2(dp(3), dp(3)));
    const char* format = is_folded ? "" : vector_format(row);
    for (std::size_t first = 0; !is_folded && first < row.value.size(); first += across) {
        const auto line = std::span(row.value).subspan(first, std::min(across, row.value.size() - first));
        if (const ImVec2 size(row.width, ImGui::GetFrameHeight());
            lines > most_unfolded && !ImGui::IsRectVisible(size))
            ImGui::Dummy(size);
        else
            changed |= drag_fields(std::to_string(first).c_str(), line, row.width,
                                   row.is_integer() ? 0.1F : 0.01F, format);
    }
    ImGui::PopStyleVar();
    ImGui::EndGroup();
    return changed;
}

/// The GLSL type comes first in choosing the widget, and then how the file writes the value.
bool edit_control(ControlRow& row, const Document& document) {
    const BaseType base = row.control.type.base;

    if ((base == BaseType::boolean || row.is_written_as(scene::ValueForm::checkbox)) && row.value.size() <= 4)
        return edit_checkboxes(row);
    if (is_color(row))
        return edit_color(row);
    return row.value.size() == 1 ? edit_scalar(row, document) : edit_vectors(row);
}

/// Clamps the value to its type's range, so that what is shown and saved is what the shader gets.
scene::Value within_type(const ControlRow& row) {
    scene::Value value = row.value;
    const bool is_unsigned = row.control.type.base == BaseType::unsigned_integer;
    for (double& number : value) {
        if (row.is_integer())
            number =
                std::clamp<double>(number, is_unsigned ? 0 : INT32_MIN, is_unsigned ? UINT32_MAX : INT32_MAX);
    }
    return value;
}

std::string describe_control(const ControlRow& row) {
    const std::string& name = row.control.key.uniform;
    if (row.control.type.base == BaseType::unknown)
        return name + "\nNo shader declares it";
    const std::string declaration = fmt::format("{} {}", glsl::to_string(row.control.type), name);
    if (row.parameter && row.parameter->frozen_value)
        return declaration + "\nA mesh or a loop is made from it, so change it in the file";
    if (row.parameter && row.parameter->is_computed())
        return declaration + "\nIt follows an expression, unless you set it";
    if (!row.is_written_as(scene::ValueForm::slider))
        return declaration + (row.parameter ? "" : "\nThe scene doesn't set it");
    const SliderScale scale = scale_of(row, 0);
    return fmt::format("{}\n{:g} to {:g}{}", declaration, scale.min, scale.max,
                       scale.logarithmic() ? ", logarithmic" : "");
}

void draw_control(Document& document, ControlRow row, float name_width) {
    tuning::UserOverrides& overrides = document.overrides;
    const scene::ParameterKey& key = row.control.key;
    const bool is_set = overrides.values().contains(key);
    const float reset_width = ImGui::GetFrameHeight();
    const bool lacks_alpha = row.is_written_as(scene::ValueForm::color) && row.value.size() == 3;
    row.value.resize(component_count(row), lacks_alpha ? 1 : 0);

    const bool is_idle = row.control.type.base == BaseType::unknown;
    fitted_label(key.uniform, name_width, is_set ? colors::accent : (is_idle ? colors::dim : colors::text));
    if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) {
        place_beside_panel(dp(50));
        tooltip(describe_control(row));
    }
    ImGui::SameLine();
    row.width = std::max(ImGui::GetContentRegionAvail().x - reset_width - dp(2), dp(80));
    const bool is_fixed = row.parameter && row.parameter->frozen_value;
    ImGui::BeginDisabled(is_fixed);
    if (edit_control(row, document))
        overrides.set(key, within_type(row));
    ImGui::EndDisabled();
    if (is_set && !is_fixed) {
        ImGui::SameLine(0, dp(2));
        if (icon_button("reset", Icon::reset, ""))
            overrides.reset(key);
        if (ImGui::IsItemHovered() && !ImGui::IsAnyMouseDown()) {
            place_beside_panel(dp(30));
            tooltip("Back to the file's value");
        }
    }
    if (row.parameter && !row.parameter->keys.empty())
        draw_key_curve(document, *row.parameter, row.value.size(), is_set);
}

/// Returns whether the section is open.
bool draw_program_header(Document& document, std::size_t index) {
    const std::vector<load::Control>& controls = document.summary().controls[index];
    const bool open = section_header(index == 0 ? "Variables" : document.scene().programs[index].label());
    if (ImGui::BeginPopupContextItem("menu")) {
        if (ImGui::Selectable("Reset all of these")) {
            for (const load::Control& control : controls)
                document.overrides.reset(control.key);
        }
        ImGui::EndPopup();
    }
    return open;
}

/// Whether the control is shown. A sampler's unit only connects it to a texture, so it is hidden unless the
/// file makes it a slider.
bool is_adjustable(const scene::SceneProgram& program, const load::Control& control) {
    return (control.type.base != BaseType::opaque && !control.is_automatic) ||
           (control.parameter && program.parameters[*control.parameter].form == scene::ValueForm::slider);
}

/// One width for all programs, so that their sliders line up.
float name_column_width(const load::SceneSummary& loaded) {
    float width = dp(40);
    for (std::size_t index = 0; index < loaded.scene.programs.size(); ++index) {
        for (const load::Control& control : loaded.controls[index]) {
            if (is_adjustable(loaded.scene.programs[index], control))
                width = std::max(width, text_width(control.key.uniform));
        }
    }
    return std::min(width, std::floor(0.36F * ImGui::GetContentRegionAvail().x));
}

void draw_program(Document& document, std::size_t index, float name_width) {
    const std::vector<load::Control>& controls = document.summary().controls[index];
    const scene::SceneProgram& program = document.scene().programs[index];
    bool past_written = false;
    for (const load::Control& control : controls) {
        if (!is_adjustable(program, control))
            continue;
        if (!control.parameter && !std::exchange(past_written, true) && !document.summary().generated)
            section_title("Not set in the .glib");
        ImGui::PushID(control.key.uniform.c_str());
        const scene::Parameter* parameter =
            control.parameter ? &program.parameters[*control.parameter] : nullptr;
        draw_control(document, {index, control, parameter, current_value(document, index, control), 0},
                     name_width);
        ImGui::PopID();
    }
    ImGui::Spacing();
}

} // namespace

void draw_controls_tab(Workspace& workspace) {
    Document& document = *workspace.document;
    const load::SceneSummary& loaded = document.summary();
    draw_shape_menu(workspace);
    const float name_width = name_column_width(loaded);
    bool any = false;
    for (std::size_t index = 0; index < loaded.scene.programs.size(); ++index) {
        const auto is_shown = [&](const load::Control& control) {
            return is_adjustable(loaded.scene.programs[index], control);
        };
        if (std::ranges::none_of(loaded.controls[index], is_shown))
            continue;
        any = true;
        ImGui::PushID(loaded.scene.programs[index].label().c_str());
        if (draw_program_header(document, index))
            draw_program(document, index, name_width);
        ImGui::PopID();
    }
    if (!any) {
        paragraph(loaded.generated ? "Each uniform that the shader uses gets a control here."
                                   : "Each uniform gets a control here. For a slider, give its minimum, "
                                     "starting and maximum value after the Program's name:",
                  colors::dim);
        push_font(Font::code);
        label(loaded.generated ? "uniform float uSize = 0.5;" : "Program Dots uSize <0 .5 1>");
        ImGui::PopFont();
    } else if (!document.overrides.values().empty() && ImGui::Button("Reset all values")) {
        document.overrides.reset_all();
    }
}

} // namespace glibview::ui

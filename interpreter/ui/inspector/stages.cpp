// The inspector's controls for the stages before the fragment's.

#include "debug/inspect/probe_labels.hpp"
#include "ui/inspector/views.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

bool toggle_button(const char* text, bool is_on) {
    return is_on ? primary_button(text) : flat_button(text);
}

void choose_invocation(InspectorState& inspection, std::span<const debug::InvocationListing> invocations,
                       scene::Stage stage) {
    constexpr std::size_t most_buttons = 4;
    const std::string chosen = debug::invocation_name(stage, invocations[inspection.invocation]);
    ImGui::SameLine(0, dp(24));
    ImGui::SetNextItemWidth(dp(220));
    const bool is_list = invocations.size() > most_buttons;
    if (is_list && !ImGui::BeginCombo("##run", chosen.c_str()))
        return;
    for (std::size_t i = 0; i < invocations.size(); ++i) {
        const std::string name = debug::invocation_name(stage, invocations[i]);
        if (i > 0 && !is_list)
            ImGui::SameLine(0, dp(2));
        ImGui::PushID(static_cast<int>(i));
        if (is_list ? ImGui::Selectable(name.c_str(), i == inspection.invocation)
                    : toggle_button(name.c_str(), i == inspection.invocation))
            inspection.invocation = i;
        ImGui::PopID();
    }
    if (is_list)
        ImGui::EndCombo();
}

/// An arrow is light on dark, so that it shows on any picture.
void draw_arrow(glm::vec2 from, glm::vec2 to) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float length = glm::distance(from, to);
    const glm::vec2 back = length > 0 ? (from - to) * (std::min(dp(5), length / 2) / length) : glm::vec2(0);
    const glm::vec2 side(back.y / 2, -back.x / 2);
    for (const auto& [color, width] :
         {std::pair(colors::backdrop, dp(1) * 2.5F), std::pair(colors::knob, dp(1))}) {
        list.AddCircleFilled(im(from + 0.5F), dp(1) + width / 2, draw_color(color), 6);
        for (const glm::vec2 end : {from, to + back + side, to + back - side})
            list.AddLine(im(to), im(end), draw_color(color), width);
    }
}

} // namespace

const glsl::AnnotatedSource* choose_listing(InspectorState& inspection, const debug::Probe& probe,
                                            scene::Stage probed) {
    constexpr scene::PerStage<const char*> titles{
        {"Vertex", "Tess control", "Tess evaluation", "Geometry", "Fragment"}};
    if (probe.draw && probed == inspection.stage && std::ranges::count(probe.stages, probed) == 0)
        inspection.stage = scene::Stage::fragment;
    if (probe.stages.size() > 1) {
        for (const scene::Stage stage : probe.stages) {
            if (stage != probe.stages[0])
                ImGui::SameLine(0, dp(2));
            if (toggle_button(titles[stage], stage == inspection.stage))
                inspection.stage = stage;
        }
    }
    if (probe.invocations.empty())
        return probe.listing ? &*probe.listing : nullptr;
    inspection.invocation = std::min(inspection.invocation, probe.invocations.size() - 1);
    choose_invocation(inspection, probe.invocations, probed);
    return &probe.invocations[inspection.invocation].listing;
}

void choose_arrows(Document& document) {
    InspectorState& inspection = document.inspection;
    const auto* variables = inspection.queries.variables.of_version(document.live);
    const auto is_vector = [](const engine::ShaderVariable& variable) {
        return variable.stage != scene::Stage::fragment && variable.shape == glm::ivec2(1, 3);
    };
    if (!inspection.arrows && (variables == nullptr || std::ranges::none_of(*variables, is_vector)))
        return;
    ImGui::SameLine(0, dp(16));
    ImGui::SetNextItemWidth(dp(130));
    if (ImGui::BeginCombo("##arrows", inspection.arrows ? inspection.arrows->name.c_str() : "No arrows",
                          ImGuiComboFlags_HeightLarge)) {
        if (ImGui::Selectable("No arrows", !inspection.arrows))
            inspection.arrows.reset();
        for (Path section;
             const engine::ShaderVariable& variable :
             variables != nullptr ? std::span(*variables) : std::span<const engine::ShaderVariable>()) {
            if (!is_vector(variable))
                continue;
            if (std::exchange(section, variable.file) != variable.file)
                section_title(to_utf8(section.filename()));
            const glsl::WatchSelector choice{.name = variable.name, .file = variable.file};
            ImGui::PushID(&variable);
            if (ImGui::Selectable(choice.name.c_str(), choice == inspection.arrows))
                inspection.arrows = choice;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    tooltip("Draw a vec3 of each vertex as an arrow");
    if (!inspection.arrows)
        return;
    bool is_models = inspection.arrow_space == debug::CoordinateSpace::model;
    ImGui::SameLine(0, dp(8));
    if (ImGui::Checkbox("Model space", &is_models))
        inspection.arrow_space = is_models ? debug::CoordinateSpace::model : debug::CoordinateSpace::eye;
    tooltip(
        "Tick this for a vector that no matrix has transformed yet, such as gl_Normal. Otherwise it is taken "
        "in eye coordinates");
}

Status draw_arrows(Document& document, const engine::FrameRequest& frame_request,
                   const PicturePlacement& placement) {
    InspectorState& inspection = document.inspection;
    auto& query = inspection.queries.arrows;
    if (!inspection.arrows) {
        query = {};
        return {};
    }
    const glm::vec2 points_per_pixel = placement.area.size() / glm::vec2(placement.pixels);
    const engine::MapArrows request{frame_request, inspected_surface(document), *inspection.arrows,
                                    inspection.arrow_space, dp(26) / points_per_pixel.y};
    query.request(document.live, {request.surface, request.selector, request.space},
                  document.picture.request_count(), [&] { return engine::MapArrows(request); });
    if (!query.latest() || !*query.latest())
        return query.latest() ? query.latest()->failure() : Status();
    const auto point_of = [&](glm::vec2 pixel) {
        return glm::vec2(placement.area.min.x, placement.area.max.y) +
               glm::vec2(pixel.x, -pixel.y) * points_per_pixel;
    };
    for (const debug::VectorArrow& arrow : **query.latest())
        draw_arrow(point_of(arrow.from), point_of(arrow.to));
    return {};
}

} // namespace glibview::ui

#include "load/sceneless/shapes.hpp"
#include "ui/panels/panels.hpp"
#include "ui/sceneless.hpp"

namespace glibview::ui {
namespace {

/// Draws one item of the menu. A file's name may hold "##", so it is not used as an ImGui id.
bool shape_choice(std::string_view text, bool is_chosen) {
    ImGui::PushID(text.data());
    const bool is_clicked = ImGui::Selectable("##shape", is_chosen);
    ImGui::SameLine(0, 0);
    label(text);
    ImGui::PopID();
    return is_clicked;
}

void draw_shape_choices(Workspace& workspace, const std::string& chosen) {
    LiveScene& live = workspace.document->live;
    if (ImGui::IsWindowAppearing())
        workspace.models = nearby_models(*workspace.document);
    for (const load::StockShape& shape : load::stock_shapes()) {
        const bool fits = workspace.document->summary().generated->takes_any_shape || shape.name == "sphere";
        if (fits && shape_choice(shape.label, shape.name == chosen))
            live.choose_shape(std::string(shape.name));
    }
    if (!workspace.models.empty())
        ImGui::Separator();
    for (const std::string& model : workspace.models) {
        if (shape_choice(model, model == chosen))
            live.choose_shape(model);
    }
    if (workspace.options.chrome == Chrome::full) {
        ImGui::Separator();
        label("Or drop a model on the window", colors::dim);
    }
}

} // namespace

void draw_shape_menu(Workspace& workspace) {
    if (!accepts_shape(workspace))
        return;
    const std::string chosen = workspace.document->summary().generated->shape;
    const load::StockShape* stock = load::find_stock_shape(chosen);
    const std::string shown = stock != nullptr ? stock->label : to_utf8(to_path(chosen).filename());
    fitted_label("Shape", text_width("Shape") + dp(8));
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-dp(2));
    if (ImGui::BeginCombo("##shape", shown.c_str(), ImGuiComboFlags_HeightLarge)) {
        draw_shape_choices(workspace, chosen);
        ImGui::EndCombo();
    }
    ImGui::Spacing();
}

} // namespace glibview::ui

#include "ui/panels/panels.hpp"

#include <algorithm>
#include <array>

namespace glibview::ui {

void draw_key_curve(Context& context, const app::CurveModel& curve, bool is_overridden) {
    const app::SliderModel& clock = context.models.clock.slider;
    ImGui::InvisibleButton("curve", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), dp(54)});
    if (!ImGui::IsItemVisible())
        return;
    const ScreenRect frame = item_rect();
    const ScreenRect plot{frame.min + dp(8), frame.max - dp(8)};
    tooltip(curve.description);
    if (ImGui::IsItemActive())
        context.send(command::MoveSlider{clock.id, (ImGui::GetIO().MousePos.x - plot.min.x) / plot.size().x});
    const auto point = [&](double across, double height) {
        return im(glm::clamp(plot.min + plot.size() * glm::vec2(across, 1 - height), frame.min, frame.max));
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(frame.min), im(frame.max), draw_color(colors::backdrop), dp(4));
    constexpr std::array component_colors{colors::error, colors::good, colors::accent, colors::text};
    const float opacity = is_overridden ? 0.35F : 1;
    for (std::size_t part = 0; const app::CurveLine& line : curve.lines) {
        const ImU32 color =
            draw_color(curve.lines.size() == 1 ? colors::accent : component_colors[part++], opacity);
        for (double step = 0; const double height : line.heights)
            list.PathLineTo(point(step++ / static_cast<double>(line.heights.size() - 1), height));
        list.PathStroke(color, 0, 1.5F * dp(1));
        for (const glm::dvec2 key : line.keys)
            list.AddCircleFilled(point(key.x, key.y), dp(2), color);
        list.AddCircleFilled(point(clock.fraction, line.height_now), dp(3),
                             draw_color(colors::text, opacity));
    }
    const float now = point(clock.fraction, 0).x;
    list.AddLine({now, frame.min.y}, {now, frame.max.y}, draw_color(colors::text, 0.5F), dp(1));
}

} // namespace glibview::ui

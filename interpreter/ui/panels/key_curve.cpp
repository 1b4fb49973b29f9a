#include "ui/panels/key_curve.hpp"

#include "ui/widgets/widgets.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace glibview::ui {

std::pair<double, double> key_range(const scene::Parameter& parameter) {
    std::pair range(HUGE_VAL, -HUGE_VAL);
    for (const scene::Keyframe& key : parameter.keys) {
        for (const double number : key.value)
            range = {std::min(range.first, number), std::max(range.second, number)};
    }
    return range;
}

void draw_key_curve(Document& document, const scene::Parameter& parameter, std::size_t components,
                    bool overridden) {
    const scene::Scene& scene = document.scene();
    ImGui::InvisibleButton("curve", {std::max(ImGui::GetContentRegionAvail().x, 1.0F), dp(54)});
    if (!ImGui::IsItemVisible())
        return;
    const ScreenRect frame = item_rect();
    const ScreenRect plot{frame.min + dp(8), frame.max - dp(8)};
    tooltip(overridden ? "These Keytimes are ignored until you reset this control"
                       : "Keytimes; drag to move the clock");
    if (ImGui::IsItemActive()) {
        document.overrides.clock.play(false);
        document.overrides.clock.scrub((ImGui::GetIO().MousePos.x - plot.min.x) / plot.size().x *
                                           scene.timer_period_seconds,
                                       scene.timer_period_seconds);
    }
    const std::pair range = key_range(parameter);
    const auto point = [&](double seconds, double number) {
        const double height =
            range.first < range.second ? (number - range.first) / (range.second - range.first) : 0.5;
        const glm::vec2 at =
            plot.min + plot.size() * glm::vec2(seconds / scene.timer_period_seconds, 1 - height);
        return im(glm::clamp(at, frame.min, frame.max));
    };

    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(im(frame.min), im(frame.max), draw_color(colors::backdrop), dp(4));
    constexpr int segments = 80;
    constexpr std::array component_colors{colors::error, colors::good, colors::accent, colors::text};
    const double now = scene.timer_seconds(document.overrides.clock.seconds());
    const scene::Value current = scene::interpolate(parameter.keys, now);
    for (std::size_t part = 0; part < std::min({components, current.size(), component_colors.size()});
         ++part) {
        const ImU32 color =
            draw_color(current.size() == 1 ? colors::accent : component_colors[part], overridden ? 0.35F : 1);
        for (int index = 0; index <= segments; ++index) {
            const double seconds = scene.timer_period_seconds * index / segments;
            list.PathLineTo(point(seconds, scene::interpolate(parameter.keys, seconds)[part]));
        }
        list.PathStroke(color, 0, 1.5F * dp(1));
        for (const scene::Keyframe& key : parameter.keys) {
            if (key.seconds >= 0 && key.seconds <= scene.timer_period_seconds && part < key.value.size())
                list.AddCircleFilled(point(key.seconds, key.value[part]), dp(2), color);
        }
        list.AddCircleFilled(point(now, current[part]), dp(3),
                             draw_color(colors::text, overridden ? 0.35F : 1));
    }
    list.AddLine({point(now, 0).x, frame.min.y}, {point(now, 0).x, frame.max.y},
                 draw_color(colors::text, 0.5F), dp(1));
}

} // namespace glibview::ui

#include "ui/widgets/widgets.hpp"

namespace glibview::ui {
namespace {

/// Draws in the design's units, about a centre.
struct IconPen {
    glm::vec2 centre;
    ImU32 color;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    float unit = display_scale().zoom;

    ImVec2 at(glm::vec2 point) const { return im(centre + point * unit); }
    void box(glm::vec2 min, glm::vec2 max) const { list.AddRectFilled(at(min), at(max), color, unit); }
    /// The corners must go clockwise, or the edges are not anti-aliased.
    void triangle(glm::vec2 a, glm::vec2 b, glm::vec2 c) const {
        list.AddTriangleFilled(at(a), at(b), at(c), color);
    }
    void stroke(std::initializer_list<glm::vec2> points) const {
        for (const glm::vec2 point : points)
            list.PathLineTo(at(point));
        list.PathStroke(color, 0, 1.6F * unit);
    }
};

} // namespace

void draw_icon(Icon icon, glm::vec2 centre, colors::Rgb color) {
    const IconPen pen{glm::round(centre), draw_color(color)};
    switch (icon) {
    case Icon::play: pen.triangle({-4, -6}, {6, 0}, {-4, 6}); break;
    case Icon::pause:
        pen.box({-5, -6}, {-1, 6});
        pen.box({1, -6}, {5, 6});
        break;
    case Icon::step_back: pen.stroke({{2, -5}, {-3, 0}, {2, 5}}); break;
    case Icon::step_forward: pen.stroke({{-2, -5}, {3, 0}, {-2, 5}}); break;
    case Icon::expanded: pen.stroke({{-5, -2}, {0, 3}, {5, -2}}); break;
    case Icon::rewind:
        pen.box({-5, -5}, {-3, 5});
        pen.triangle({5, -5}, {5, 5}, {-3, 0});
        break;
    case Icon::reset:
        pen.list.PathArcTo(pen.at({0, 0}), 5 * pen.unit, -2.4F, 2.6F);
        pen.stroke({});
        pen.triangle({-6.5F, -6}, {-1, -1.5F}, {-6.5F, -0.5F});
        break;
    case Icon::over:
    case Icon::back: {
        const float way = icon == Icon::over ? 1 : -1;
        pen.list.PathArcTo(pen.at({0, 3}), 6 * pen.unit, -1.57F - 1.45F * way, -1.57F + 1.2F * way);
        pen.stroke({});
        pen.stroke({{6.5F * way, -4}, {6 * way, 1.5F}, {way, 0.5F}});
        pen.list.AddCircleFilled(pen.at({0, 5}), 1.6F * pen.unit, pen.color);
        break;
    }
    case Icon::close:
        pen.stroke({{-4, -4}, {4, 4}});
        pen.stroke({{-4, 4}, {4, -4}});
        break;
    case Icon::folder:
        pen.box({-7, -6}, {-1, 0});
        pen.box({-7, -4}, {7, 5});
        break;
    case Icon::up:
        pen.stroke({{-5, 0}, {0, -5}, {5, 0}});
        pen.stroke({{0, -5}, {0, 6}});
        break;
    case Icon::down:
        pen.stroke({{-5, 0}, {0, 5}, {5, 0}});
        pen.stroke({{0, 5}, {0, -6}});
        break;
    }
}

} // namespace glibview::ui

#include "tuning/object_transforms.hpp"

#include <algorithm>

namespace glibview::tuning {
namespace {

/// The nth draw with a given text stays the nth with that text, unless it has been edited in its place.
std::optional<std::size_t> same_draw(std::span<const std::string> before, std::span<const std::string> after,
                                     std::size_t draw) {
    if (draw >= before.size())
        return std::nullopt;
    const std::string& shape = before[draw];
    if (before.size() == after.size() &&
        std::ranges::count(before, shape) != std::ranges::count(after, shape))
        return draw;
    auto earlier = std::ranges::count(before.first(draw), shape);
    for (std::size_t index = 0; index < after.size(); ++index) {
        if (after[index] == shape && earlier-- == 0)
            return index;
    }
    return std::nullopt;
}

} // namespace

bool ObjectTransformTracker::update_scene(const scene::Scene& scene, bool was_complete, scene::View& view) {
    const bool was_touched = view.objects != current_.view.objects || view.selected != current_.view.selected;
    if ((was_complete || was_touched) && !current_.shapes.empty())
        baseline_ = {current_.shapes, view};

    std::vector<std::string> shapes;
    shapes.reserve(scene.draws.size());
    for (const scene::Draw& draw : scene.draws)
        shapes.emplace_back(draw.where.text());
    view.objects.clear();
    for (const auto& [draw, transform] : baseline_.view.objects) {
        if (const auto now = same_draw(baseline_.shapes, shapes, draw))
            view.objects[*now] = transform;
    }
    const std::optional<std::size_t>& selected = baseline_.view.selected;
    view.selected = selected ? same_draw(baseline_.shapes, shapes, *selected) : std::nullopt;

    const bool is_renumbered = shapes.size() != current_.shapes.size();
    current_ = {std::move(shapes), view};
    return is_renumbered;
}

} // namespace glibview::tuning

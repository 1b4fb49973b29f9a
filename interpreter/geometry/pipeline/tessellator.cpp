#include "geometry/pipeline/tessellator.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <map>
#include <optional>

namespace glibview::geometry {
namespace {

using Spacing = scene::Tessellation::Spacing;
using Domain = scene::Tessellation::Domain;

/// The ends of an edge's segments, from 0 to 1.
using Subdivision = std::vector<float>;

/// The index, within half an edge, of the segment that shrinks as the fractional level falls.
unsigned short_segment(unsigned segments) {
    const unsigned rank = segments / 2 - 1;
    return rank == 0 ? 0 : 2 * (rank - std::bit_floor(rank)) + 1;
}

Subdivision subdivide_edge(float level, Spacing spacing) {
    constexpr float max_level = 64;
    const float odd = spacing == Spacing::fractional_odd ? 1 : 0;
    level = std::fmin(std::fmax(level, spacing == Spacing::fractional_even ? 2.F : 1.F), max_level - odd);
    const float count = spacing == Spacing::equal ? std::ceil(level) : 2 * std::ceil((level - odd) / 2) + odd;
    const auto segments = static_cast<unsigned>(count);
    const float fullness = spacing == Spacing::equal ? 1 : 1 - (count - level) / 2;

    Subdivision stops(segments + 1);
    for (unsigned i = 0; 2 * i <= segments; ++i) {
        const auto coarse = static_cast<float>(segments > 2 && i > short_segment(segments) ? i - 1 : i);
        const float fine = static_cast<float>(i) / count;
        stops[i] = 2 * i == segments ? 0.5F
                   : fullness < 1    ? std::lerp(coarse / (count - 2), fine, fullness)
                                     : fine;
        stops[segments - i] = 1 - stops[i];
    }
    return stops;
}

class PatchBuilder {
public:
    PatchBuilder(const scene::Tessellation& mode, const TessellationLevels& levels)
        : mode_(mode), levels_(levels) {}

    TessellatedPatch build() && {
        if (mode_.domain == Domain::isolines)
            add_isolines();
        else if (mode_.domain == Domain::quads)
            add_quad();
        else
            add_triangle();
        if (mode_.makes_points)
            patch_.primitive_list = {scene::Primitive::points, 1,
                                     sequential_indices(patch_.coordinates.size())};
        return std::move(patch_);
    }

private:
    /// Points along one side of a ring, anticlockwise, each with how far along the whole edge it lies.
    using Row = std::vector<std::pair<float, std::uint32_t>>;

    std::uint32_t point(glm::vec3 coordinates) {
        constexpr float grain = 1 << 22;
        const auto [entry, is_new] =
            points_.try_emplace({std::lround(coordinates.x * grain), std::lround(coordinates.y * grain)},
                                static_cast<std::uint32_t>(patch_.coordinates.size()));
        if (is_new)
            patch_.coordinates.push_back(coordinates);
        return entry->second;
    }

    void triangle(std::uint32_t a, std::uint32_t b, std::uint32_t c) {
        std::vector<std::uint32_t>& indices = patch_.primitive_list.indices;
        indices.insert(indices.end(), {a, mode_.is_clockwise ? c : b, mode_.is_clockwise ? b : c});
    }

    /// Fills the band between two rows. Its diagonals lean towards the middle.
    void stitch(const Row& outer, const Row& inner) {
        const auto middle = [](const Row& row, std::size_t i) {
            return (row[i].first + row[i + 1].first) / 2;
        };
        constexpr float tie = 1e-5F;
        for (std::size_t out = 0, in = 0; out + 1 < outer.size() || in + 1 < inner.size();) {
            const bool inner_leads =
                out + 1 == outer.size() ||
                (in + 1 < inner.size() &&
                 middle(inner, in) < middle(outer, out) + (middle(inner, in) < 0.5F + tie ? tie : -tie));
            const std::uint32_t next = inner_leads ? inner[in + 1].second : outer[out + 1].second;
            triangle(outer[out].second, next, inner[in].second);
            ++(inner_leads ? in : out);
        }
    }

    Subdivision outer_subdivision(std::size_t edge) const {
        return subdivide_edge(levels_.outer[edge], mode_.spacing);
    }

    /// An inner level of 1 counts as a little more, so that the edges have something to be stitched to.
    Subdivision inner_subdivision(std::size_t axis) const {
        return subdivide_edge(std::fmax(levels_.inner[axis], 1.0001F), mode_.spacing);
    }

    bool is_undivided(std::size_t edges) const {
        const auto is_one = [&](float level) { return subdivide_edge(level, mode_.spacing).size() == 2; };
        return std::ranges::all_of(std::span(levels_.outer).first(edges), is_one) &&
               std::ranges::all_of(std::span(levels_.inner).first(edges - 2), is_one);
    }

    /// The row of points along the side where coordinate `edge` is smallest, `ring` rings in from the border.
    Row triangle_row(int edge, const Subdivision& stops, std::size_t ring) {
        Row row;
        for (std::size_t i = ring; i + ring < stops.size(); ++i) {
            glm::vec3 coordinates;
            coordinates[edge] = stops[ring] * 2 / 3;
            coordinates[(edge + 1) % 3] = stops[stops.size() - 1 - i] - stops[ring] / 3;
            coordinates[(edge + 2) % 3] = stops[i] - stops[ring] / 3;
            row.emplace_back(stops[i], point(coordinates));
        }
        return row;
    }

    void add_triangle() {
        const Subdivision stops = is_undivided(3) ? Subdivision{0, 1} : inner_subdivision(0);
        std::size_t ring = 0;
        for (; 2 * ring + 2 < stops.size(); ++ring) {
            for (int edge = 0; edge < 3; ++edge) {
                const Row outer = triangle_row(edge, ring == 0 ? outer_subdivision(edge) : stops, ring);
                stitch(outer, triangle_row(edge, stops, ring + 1));
            }
        }
        if (stops.size() % 2 == 0) {
            const Row side = triangle_row(0, stops, ring);
            triangle(side[0].second, side[1].second, triangle_row(1, stops, ring)[1].second);
        }
    }

    /// The edges are u = 0, v = 0, u = 1 and v = 1. An inner row lacks the ends, and lies `inset` within.
    Row quad_row(std::size_t edge, const Subdivision& stops, std::optional<float> inset) {
        const float across = edge < 2 ? inset.value_or(0) : 1 - inset.value_or(0);
        const std::size_t skipped = inset ? 1 : 0;
        Row row;
        for (std::size_t i = skipped; i + skipped < stops.size(); ++i) {
            const float along = stops[edge == 1 || edge == 2 ? i : stops.size() - 1 - i];
            row.emplace_back(
                stops[i], point(edge % 2 == 0 ? glm::vec3(across, along, 0) : glm::vec3(along, across, 0)));
        }
        return row;
    }

    void add_cell(glm::vec2 low, glm::vec2 high, bool rises) {
        const std::array corners{point({low, 0}), point({high.x, low.y, 0}), point({high, 0}),
                                 point({low.x, high.y, 0})};
        const std::size_t first = rises ? 0 : 1;
        triangle(corners[first], corners[first + 1], corners[first + 2]);
        triangle(corners[first], corners[first + 2], corners[(first + 3) % 4]);
    }

    void add_quad() {
        if (is_undivided(4)) {
            add_cell({0, 0}, {1, 1}, false);
            return;
        }
        const Subdivision us = inner_subdivision(0);
        const Subdivision vs = inner_subdivision(1);
        for (std::size_t edge = 0; edge < 4; ++edge) {
            const Row outer = quad_row(edge, outer_subdivision(edge), std::nullopt);
            stitch(outer, edge % 2 == 0 ? quad_row(edge, vs, us[1]) : quad_row(edge, us, vs[1]));
        }
        for (std::size_t v = 1; v + 2 < vs.size(); ++v) {
            for (std::size_t u = 1; u + 2 < us.size(); ++u) {
                const int right = static_cast<int>(2 * u + 2) - static_cast<int>(us.size());
                const int up = static_cast<int>(2 * v + 2) - static_cast<int>(vs.size());
                add_cell({us[u], vs[v]}, {us[u + 1], vs[v + 1]}, right * up > 0 || (right == 0 && up != 0));
            }
        }
    }

    void add_isolines() {
        patch_.primitive_list = empty_primitive_list(scene::Primitive::lines);
        const Subdivision lines = subdivide_edge(levels_.outer[0], Spacing::equal);
        for (const float v : std::span(lines).first(lines.size() - 1)) {
            std::vector<std::uint32_t> strip;
            for (const float u : outer_subdivision(1))
                strip.push_back(point({u, v, 0}));
            patch_.primitive_list.add(scene::Primitive::line_strip, strip);
        }
    }

    const scene::Tessellation& mode_;
    const TessellationLevels& levels_;
    TessellatedPatch patch_;
    std::map<std::pair<long, long>, std::uint32_t> points_;
};

} // namespace

TessellatedPatch tessellate(const scene::Tessellation& mode, const TessellationLevels& levels) {
    const std::size_t edges = mode.domain == Domain::isolines ? 2 : mode.domain == Domain::quads ? 4 : 3;
    if (!std::ranges::all_of(std::span(levels.outer).first(edges), [](float level) { return level > 0; }))
        return {};
    return PatchBuilder(mode, levels).build();
}

} // namespace glibview::geometry

#include "glsl/flow/geometry.hpp"

#include "glsl/flow/geometry_rules.hpp"
#include "glsl/semantics/attributes.hpp"

#include <algorithm>
#include <bit>

namespace glibview::glsl::flow {
namespace {

/// `name` is that of a built-in matrix, without its "gl_".
Geometry built_in_matrix(std::string_view name) {
    constexpr std::array<std::tuple<std::string_view, Space, Space>, 4> matrices{
        {{"ModelViewMatrix", Space::model, Space::eye},
         {"NormalMatrix", Space::model, Space::eye},
         {"ProjectionMatrix", Space::eye, Space::clip},
         {"ModelViewProjectionMatrix", Space::model, Space::clip}}};
    for (const auto& [prefix, from, to] : matrices) {
        if (!name.starts_with(prefix))
            continue;
        Geometry matrix{.from = from, .to = to, .is_for_normals = prefix == "NormalMatrix"};
        if (name.find("Inverse") != std::string_view::npos)
            std::swap(matrix.from, matrix.to);
        return name.ends_with("Transpose") ? transposed(matrix) : matrix;
    }
    return {};
}

/// A light that is given as a direction may point either way. The code shows which, where it takes the dot
/// product with a normal.
std::map<ValueId, int> find_light_senses(const DataFlow& flow, std::span<const Geometry> geometry) {
    std::map<ValueId, int> senses;
    for (const Value& dot : flow.values) {
        for (std::size_t i = 0; i < 2 && dot.operands.size() == 2 && flow.function_of(dot) == "dot"; ++i) {
            const Geometry& normal = geometry[dot.operands[i]];
            const Geometry& light = geometry[dot.operands[1 - i]];
            if (normal.role == Role::normal && !normal.is_fixed && !normal.is_texel && light.is_fixed &&
                light.heading == Heading::unknown)
                senses.insert(direction_source(flow, dot.operands[1 - i]));
        }
    }
    return senses;
}

} // namespace

std::string_view to_string(Space space) {
    constexpr std::array<std::string_view, 6> names{"model", "world", "eye", "clip", "tangent", "unknown"};
    return names[static_cast<std::size_t>(space)];
}

std::vector<Space> SpaceSet::list() const {
    std::vector<Space> spaces{Space::model, Space::world, Space::eye, Space::clip, Space::tangent};
    std::erase_if(spaces, [&](Space space) { return !contains(space); });
    return spaces;
}

Space SpaceSet::single() const {
    return std::has_single_bit(bits_) ? static_cast<Space>(std::countr_zero(bits_)) : Space::unknown;
}

Geometry uniform_geometry(std::string_view name, const SceneFacts& facts) {
    if (const auto supplied = facts.uniforms.find(name); supplied != facts.uniforms.end())
        return supplied->second;
    if (name.starts_with("gl_LightSource")) {
        if (name.ends_with(".position"))
            return {Space::eye, Role::point};
        const bool is_direction = name.ends_with(".halfVector") || name.ends_with(".spotDirection");
        return is_direction ? Geometry{Space::eye, Role::direction} : Geometry();
    }
    if (const std::string built_in = name.starts_with("gl_") ? std::string(name) : built_in_aliased_by(name);
        !built_in.empty())
        return built_in_matrix(std::string_view(built_in).substr(3));
    // The name decides only whether a direction is said to lead to a light or to the eye.
    const std::vector<std::string> words = words_of_name(name, "u");
    const auto has = [&](std::string_view word) { return std::ranges::count(words, word) > 0; };
    const bool is_eye = (has("eye") || has("camera") || has("cam") || has("view")) && !has("light") &&
                        (has("pos") || has("position"));
    return {.heading = is_eye ? Heading::eye : Heading::unknown};
}

Geometry joined(const Geometry& a, const Geometry& b) {
    const auto says_nothing = [](const Geometry& one) {
        return one.is_fixed && one.spaces.empty() && one.from == Space::unknown && one.to == Space::unknown;
    };
    const bool is_one_sided = says_nothing(a) != says_nothing(b);
    Geometry both = says_nothing(a) ? b : a;
    both.length = std::max(a.length, b.length);
    both.is_fixed = a.is_fixed && b.is_fixed;
    both.w = a.w == b.w ? a.w : std::nullopt;
    if (is_one_sided)
        return both;
    both.spaces = a.spaces.empty() || b.spaces.empty() ? SpaceSet() : a.spaces | b.spaces;
    both.role = a.role == b.role ? a.role : Role::unknown;
    both.heading = a.heading == b.heading ? a.heading : Heading::unknown;
    both.sense = a.heading == b.heading && a.sense == b.sense ? a.sense : 0;
    both.is_texel = a.is_texel && b.is_texel;
    both.is_divided = a.is_divided || b.is_divided;
    if (a.from != b.from || a.to != b.to || a.is_for_normals != b.is_for_normals)
        both.from = both.to = Space::unknown;
    return both;
}

Geometry as_direction(Geometry vector) {
    if (vector.role != Role::point)
        return vector;
    vector.role = Role::direction;
    if (vector.is_fixed)
        return vector;
    vector.length = Length::arbitrary;
    if (vector.heading == Heading::unknown && !vector.spaces.empty()) {
        vector.heading = vector.spaces == Space::eye ? Heading::eye : Heading::origin;
        vector.sense = -1;
    }
    return vector;
}

std::optional<Transformation> transformation_of(const DataFlow& flow, const Value& value) {
    if (value.op != Op::operation || value.symbol != tok::star || !is_vector(value.type))
        return std::nullopt;
    const bool is_transposed = is_matrix(flow[value.operands[1]].type);
    if (!is_transposed && !is_matrix(flow[value.operands[0]].type))
        return std::nullopt;
    return Transformation{value.operands[is_transposed ? 1 : 0], value.operands[is_transposed ? 0 : 1],
                          is_transposed};
}

Geometry acting_matrix(const Transformation& product, std::span<const Geometry> geometry) {
    return product.is_transposed ? transposed(geometry[product.matrix]) : geometry[product.matrix];
}

ValueId copied_from(const DataFlow& flow, ValueId vector) {
    const Value& value = flow[vector];
    for (int i = 0; i < std::min(value.width(), 3); ++i) {
        if (value.components[i].source != value.components[0].source ||
            value.components[i].source_component != i)
            return vector;
    }
    return value.components[0].source;
}

std::pair<ValueId, int> direction_source(const DataFlow& flow, ValueId direction) {
    for (int sense = 1;;) {
        const Value& value = flow[direction];
        const bool is_single = value.operands.size() == 1 && value.operands[0] < direction;
        if (const ValueId source = copied_from(flow, direction); source != direction) {
            direction = source;
        } else if (is_single && (value.is_copy() || value.op == Op::varying || value.op == Op::merge ||
                                 value.symbol == tok::minus || flow.function_of(value) == "normalize")) {
            sense = value.symbol == tok::minus ? -sense : sense;
            direction = value.operands[0];
        } else {
            return {direction, sense};
        }
    }
}

std::vector<Geometry> infer_geometry(const DataFlow& flow, const SceneFacts& facts) {
    // Each further sweep carries what is known once more round the loops.
    constexpr int most_sweeps = 8;
    std::vector<Geometry> geometry;
    std::map<ValueId, int> light_senses;
    const GeometryRules rules(flow, facts, geometry);
    bool has_changed = true;
    for (int sweep = 0; sweep < most_sweeps && has_changed; ++sweep) {
        has_changed = false;
        for (ValueId id = 0; id < flow.values.size(); ++id) {
            Geometry found = rules.apply(id);
            if (const auto light = light_senses.find(id); light != light_senses.end()) {
                found.heading = Heading::light;
                found.sense = light->second;
            }
            has_changed = has_changed || sweep == 0 || found != geometry[id];
            (sweep == 0 ? geometry.emplace_back() : geometry[id]) = found;
        }
        if (sweep == 0)
            light_senses = find_light_senses(flow, geometry);
    }
    return geometry;
}

} // namespace glibview::glsl::flow

#include "load/supplied_uniforms.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace glibview {
namespace {

struct SuppliedName {
    std::string_view name;
    std::string_view types; ///< None for those of glibview's own shaders.
};

/// In the order of Supplied.
constexpr auto supplied_names = std::to_array<SuppliedName>({
    {"Timer", "float"},
    {"u_time", "float"},
    {"u_mouse", "vec2"},
    {"u_resolution", "vec2"},
    {"Noise2", "sampler2D"},
    {"Noise3", "sampler3D"},
    {"FaceIndex", "int float"},
    {"NumVertices", "int float"},
    {"gl_InstanceID", ""},
    {"glibview_Lighting", ""},
    {"glibview_HasColor", ""},
});

} // namespace

std::optional<Supplied> supplied_uniform(std::string_view name) {
    const auto index = std::ranges::find(supplied_names, name, &SuppliedName::name) - supplied_names.begin();
    return index == std::ssize(supplied_names) ? std::nullopt : std::optional(static_cast<Supplied>(index));
}

std::vector<std::string> supplied_uniform_names(const glsl::Type& type) {
    std::vector<std::string> names;
    for (const SuppliedName& supplied : supplied_names) {
        if (std::ranges::count(split(supplied.types, " "), to_string(type)) > 0)
            names.emplace_back(supplied.name);
    }
    return names;
}

} // namespace glibview

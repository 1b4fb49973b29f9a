#include "load/uniforms/auto_uniforms.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <array>

namespace glibview::load {
namespace {

struct ReservedName {
    std::string_view name;
    std::string_view types; ///< Empty for a uniform that only glibview's own shaders use.
};

/// These are in the order of ReservedUniform.
constexpr auto reserved_names = std::to_array<ReservedName>({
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

std::optional<ReservedUniform> find_reserved_uniform(std::string_view name) {
    const auto index = std::ranges::find(reserved_names, name, &ReservedName::name) - reserved_names.begin();
    return index == std::ssize(reserved_names) ? std::nullopt
                                               : std::optional(static_cast<ReservedUniform>(index));
}

std::vector<std::string> reserved_uniform_names(const glsl::Type& type) {
    std::vector<std::string> names;
    for (const ReservedName& reserved : reserved_names) {
        if (std::ranges::count(split(reserved.types, " "), to_string(type)) > 0)
            names.emplace_back(reserved.name);
    }
    return names;
}

} // namespace glibview::load

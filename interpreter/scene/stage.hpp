#pragma once

#include <array>
#include <compare>
#include <cstddef>
#include <string_view>

namespace glibview::scene {

enum class Stage { vertex, tess_control, tess_evaluation, geometry, fragment, compute };

/// The stages in pipeline order. A compute shader is a program by itself.
constexpr std::array all_stages{Stage::vertex,   Stage::tess_control, Stage::tess_evaluation,
                                Stage::geometry, Stage::fragment,     Stage::compute};

template <class T>
struct PerStage {
    std::array<T, all_stages.size()> items{};

    constexpr T& operator[](Stage stage) { return items[static_cast<std::size_t>(stage)]; }
    constexpr const T& operator[](Stage stage) const { return items[static_cast<std::size_t>(stage)]; }
    auto operator<=>(const PerStage&) const = default;
};

constexpr PerStage<std::string_view> stage_names{
    {"vertex", "tessellation control", "tessellation evaluation", "geometry", "fragment", "compute"}};
constexpr PerStage<std::string_view> stage_extensions{{".vert", ".tesc", ".tese", ".geom", ".frag", ".comp"}};

} // namespace glibview::scene

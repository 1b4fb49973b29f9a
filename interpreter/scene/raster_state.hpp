#pragma once

#include <array>
#include <cstdint>
#include <string_view>

// Each enumeration here is followed by its names, as OpenGL spells them after "GL_".
namespace glibview::scene {

enum class BlendFactor : std::uint8_t {
    zero,
    one,
    src_color,
    one_minus_src_color,
    src_alpha,
    one_minus_src_alpha,
    dst_alpha,
    one_minus_dst_alpha,
    dst_color,
    one_minus_dst_color,
    src_alpha_saturate,
};
constexpr auto blend_factor_names = std::to_array<std::string_view>(
    {"zero", "one", "src_color", "one_minus_src_color", "src_alpha", "one_minus_src_alpha", "dst_alpha",
     "one_minus_dst_alpha", "dst_color", "one_minus_dst_color", "src_alpha_saturate"});

enum class DepthFunction : std::uint8_t { never, less, equal, lequal, greater, notequal, gequal, always };
constexpr auto depth_function_names = std::to_array<std::string_view>(
    {"never", "less", "equal", "lequal", "greater", "notequal", "gequal", "always"});

enum class Faces : std::uint8_t { back, front, front_and_back };
constexpr auto faces_names = std::to_array<std::string_view>({"back", "front", "front_and_back"});

/// A place in the scene's source. It is empty if there is none.
struct TextSpan {
    std::uint32_t offset = 0, length = 0;
};

/// OpenGL's state for face culling, the depth test and blending.
struct RasterState {
    BlendFactor source = BlendFactor::src_alpha;
    BlendFactor destination = BlendFactor::one_minus_src_alpha;
    DepthFunction depth_function = DepthFunction::less;
    bool writes_depth = true;
    bool culling_enabled = false;
    Faces cull_face = Faces::back;
    bool front_is_clockwise = false;
    /// The commands that last set these states. A message about a hidden shape points to them.
    TextSpan blending_set, depth_function_set, culling_set;
};

} // namespace glibview::scene

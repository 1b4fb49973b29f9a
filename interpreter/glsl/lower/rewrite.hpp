#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/syntax/vocabulary.hpp"
#include "scene/attribute.hpp"

namespace glibview::glsl {

/// Fixed-function state that a core profile leaves to the shader.
struct Variant {
    bool flat = false;                         ///< gl_Color and gl_SecondaryColor are not interpolated.
    bool point_smooth = false;                 ///< Points are round. Set only when points are drawn.
    bool two_sided = false;                    ///< The back of a face gets gl_BackColor.
    int render_targets = 1;                    ///< gl_FragColor is drawn to each.
    bool whole_point_size = false;             ///< Square points cover whole pixels.
    std::vector<std::string> clamped_samplers; ///< Their coordinates stop at 0 and 1.

    auto operator<=>(const Variant&) const = default;
};

/// Compatibility uniforms keep their shape under this prefix, in place of "gl_": glv_ModelViewMatrix,
/// glv_TextureMatrix[0], glv_LightSource[0].position. The renderer feeds them by those names.
constexpr std::string_view built_in_prefix = "glv_";

struct RewrittenShader {
    std::string text;
    int version = base_version;
    /// Why it needs more than the target has: the place, and the feature as a phrase such as "'imageStore'".
    Location version_needed_at;
    std::string version_needed_for;
    /// For each line of `text`, the user's line; nowhere for a line that lowering added.
    std::vector<Location> lines;
};

struct RewrittenProgram {
    PerStage<std::optional<RewrittenShader>> stages;
    /// The vertex inputs to feed, by their names in the rewritten text.
    std::vector<std::pair<std::string, Attribute>> attributes;
};

/// Core GLSL with the same meaning. Fragment outputs have their locations in the text. It reports nothing.
/// A shader that asks for more than 4.10 gets it, as far as the driver's `newest_version`, so that what only
/// the driver knows still works.
RewrittenProgram rewrite(const Program& program, const Variant& variant, int newest_version = base_version);

/// A name from the rewritten text or the driver, as the user wrote it; "glv_NormalMatrix" gives
/// "gl_NormalMatrix", and so does a user's own uNormalMatrix, which stands for it.
std::string original_name(std::string_view name);

} // namespace glibview::glsl

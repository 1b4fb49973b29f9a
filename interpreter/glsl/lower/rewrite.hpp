#pragma once

#include "base/limits.hpp"
#include "glsl/lower/emulation.hpp"
#include "glsl/semantics/program.hpp"
#include "glsl/syntax/keywords.hpp"
#include "scene/attribute.hpp"

#include <map>

namespace glibview::glsl {

/// How a program's loops are kept from running away. See loop_guards.hpp.
struct LoopGuard {
    int budget = limits::loop_iterations; ///< The iterations that one run of a shader may make.
    /// A shader that is proved to make no more iterations than this gets no guards.
    int harmless_iterations = limits::loop_iterations;
    /// The binding of the storage buffer in which each stage reports a cut loop, if it can.
    scene::PerStage<std::optional<int>> report_binding;

    auto operator<=>(const LoopGuard&) const = default;
};

/// Fixed-function state that a core profile leaves to the shader.
struct ShaderVariant {
    bool flat = false;             ///< gl_Color and gl_SecondaryColor are not interpolated.
    bool point_smooth = false;     ///< Points are round. Set only when points are drawn.
    bool two_sided = false;        ///< The back of a face gets gl_BackColor.
    int render_targets = 1;        ///< gl_FragColor is drawn to each.
    bool whole_point_size = false; ///< Square points cover whole pixels.
    /// The samplers whose coordinates are clamped to the range 0 to 1.
    std::vector<std::string> clamped_samplers;
    /// llvmpipe overruns its memory if a geometry shader ends more strips than max_vertices could fill, so
    /// max_vertices is raised. llvmpipe also misreads that stage's inputs: see llvmpipe.hpp.
    bool avoids_geometry_bugs = false;
    /// A lookup at constant coordinates can crash llvmpipe: see llvmpipe.hpp.
    bool avoids_constant_lookups = false;
    LoopGuard loop_guard;
    // The fields from here on apply only to OpenGL ES.
    /// The border's alpha, for each sampler that blends its black border in.
    std::map<std::string, float> border_alphas;
    bool sizes_points = false; ///< True if points are drawn, so that the shader must write gl_PointSize.
    int patch_vertices = 0;    ///< The vertices in each patch, if the shape is tessellated.

    auto operator<=>(const ShaderVariant&) const = default;
};

/// Compatibility uniforms keep their shape under this prefix, in place of "gl_": glv_ModelViewMatrix,
/// glv_TextureMatrix[0], glv_LightSource[0].position. The renderer feeds them by those names.
constexpr std::string_view built_in_prefix = "glv_";

/// In ES, a vec2 that moves all that is drawn, in units of half the viewport. Wide lines are made with it.
constexpr const char* shift_uniform = "glv_shift";

struct RewrittenShader {
    std::string text;
    int version = base_version;
    /// If the shader needs a newer version than the target has, these give the place, and the feature as a
    /// phrase such as "'imageStore'".
    Location version_needed_at;
    std::string version_needed_for;
    /// For each line of `text`, the user's line; nowhere for a line that lowering added.
    std::vector<Location> lines;
    std::vector<Location> loops; ///< The loops that have guards. See loop_guards.hpp.
};

/// The initial values of uniforms, for a driver that doesn't accept initialisers.
struct UniformInitialisers {
    struct Uniform {
        std::string name;
        BaseType base = BaseType::float_;
        std::size_t numbers = 0;

        auto operator<=>(const Uniform&) const = default;
    };
    /// A vertex shader whose record for each gl_VertexID starts with the bits of the next number.
    std::string shader;
    std::vector<Uniform> uniforms;

    auto operator<=>(const UniformInitialisers&) const = default;
};

struct RewrittenProgram {
    scene::PerStage<std::optional<RewrittenShader>> stages;
    /// The vertex inputs to feed, by their names in the rewritten text.
    std::vector<std::pair<std::string, scene::Attribute>> attributes;
    /// If this is set, all `stages` but the last are vertex shaders.
    std::optional<Emulation> emulation;
    std::vector<UniformInitialisers> initialisers;
};

/// Lowers a program: returns GLSL with the same meaning, for the program's target. Nothing is reported.
/// Fragment outputs have their locations in the text. A shader that asks for a version above 4.10 gets it, up
/// to the driver's `newest_version`, so that features that only the driver knows still work.
RewrittenProgram rewrite(const ShaderProgram& program, const ShaderVariant& variant,
                         int newest_version = base_version);

/// A name from the rewritten text or the driver, as the user wrote it; "glv_NormalMatrix" gives
/// "gl_NormalMatrix", and so does a user's own uNormalMatrix, which stands for it.
std::string original_name(std::string_view name);

} // namespace glibview::glsl

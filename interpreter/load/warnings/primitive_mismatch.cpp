#include "load/warnings/warnings.hpp"

#include <fmt/format.h>

namespace glibview::load {

std::optional<std::string> primitive_mismatch(const glsl::ShaderProgram& shaders,
                                              scene::Primitive primitive) {
    const bool tessellates = shaders.source.stages[scene::Stage::tess_evaluation] ||
                             shaders.source.stages[scene::Stage::tess_control];
    if (tessellates && primitive != scene::Primitive::patches)
        return fmt::format(
            "it is made of {}, and tessellation takes only patches; use ObjPatch or 'glBegin gl_patches'",
            to_string(scene::assembled(primitive)));
    if (!shaders.source.stages[scene::Stage::tess_evaluation] && primitive == scene::Primitive::patches)
        return "it is made of patches, which need a TessEvaluation shader";

    const auto arriving = tessellates ? shaders.tessellation_output_primitive : scene::assembled(primitive);
    if (shaders.geometry_input_primitive && arriving &&
        scene::assembled(*arriving) != *shaders.geometry_input_primitive)
        return fmt::format(
            "the geometry shader takes {}, but gets {}{}", to_string(*shaders.geometry_input_primitive),
            to_string(scene::assembled(*arriving)),
            !tessellates && shaders.geometry_input_primitive == scene::Primitive::triangles_adjacency
                ? "; use ObjAdj"
                : "");
    return std::nullopt;
}

} // namespace glibview::load

#include "load/warnings/warnings.hpp"

#include <fmt/format.h>

namespace glibview {

std::optional<std::string> primitive_mismatch(const glsl::ShaderProgram& shaders, Primitive primitive) {
    const bool tessellates =
        shaders.source.stages[Stage::tess_evaluation] || shaders.source.stages[Stage::tess_control];
    if (tessellates && primitive != Primitive::patches)
        return fmt::format(
            "it is made of {}, and tessellation takes only patches; use ObjPatch or 'glBegin gl_patches'",
            to_string(assembled(primitive)));
    if (!shaders.source.stages[Stage::tess_evaluation] && primitive == Primitive::patches)
        return "it is made of patches, which need a TessEvaluation shader";

    const auto arriving = tessellates ? shaders.tessellation_output_primitive : assembled(primitive);
    if (shaders.geometry_input_primitive && arriving &&
        assembled(*arriving) != *shaders.geometry_input_primitive)
        return fmt::format("the geometry shader takes {}, but gets {}{}",
                           to_string(*shaders.geometry_input_primitive), to_string(assembled(*arriving)),
                           !tessellates && shaders.geometry_input_primitive == Primitive::triangles_adjacency
                               ? "; use ObjAdj"
                               : "");
    return std::nullopt;
}

} // namespace glibview

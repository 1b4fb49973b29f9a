#pragma once

#include "scene/primitive.hpp"
#include "scene/stage.hpp"
#include "scene/tessellation.hpp"

#include <string>

// Emulation of the geometry and tessellation stages, which OpenGL ES 3.0 lacks. Each of them, and the vertex
// stage before them, becomes a vertex shader that draws nothing, and writes a record of its outputs by
// transform feedback. The next stage reads those records from a texture. The renderer does the fixed-function
// work: primitive assembly and tessellation. Last, a passthrough vertex shader hands the records to the
// fragment stage.
//
//   Stage                    One run for                Its invocation_attribute
//   vertex                   a vertex of the mesh       none: it has the mesh's attributes
//   tessellation control     a vertex that it outputs   patch, vertex
//   tessellation evaluation  a point of a patch         patch, gl_TessCoord
//   geometry, to count       an invocation              primitive, invocation, -1, gl_PrimitiveIDIn
//   geometry                 a vertex that it emits     primitive, invocation, which vertex, gl_PrimitiveIDIn
//   passthrough              an index that is drawn     none: gl_VertexID is the record
namespace glibview::glsl {

/// A record is a series of uvec4 outputs, each named by this prefix and a number.
constexpr std::string_view record_prefix = "glv_record";
constexpr const char* invocation_attribute = "glv_invocation_key";
/// This uniform replaces gl_InstanceID, since the stages are run once for each instance.
constexpr const char* instance_uniform = "glv_InstanceID";

/// Textures of uvec4s, row after row: the earlier stage's records, and each primitive's indices into those.
constexpr std::string_view records_sampler = "glv_earlier";
constexpr std::string_view indices_sampler = "glv_corners";
constexpr int words_texture_width = 2048;

/// The name of `uvec4 glv_debug_output(int texel)`, which an instrumented stage defines. Its results replace
/// the stage's outputs in the record. A geometry stage calls it when it emits the requested vertex, or else
/// at its end.
constexpr std::string_view debug_output_function = "glv_debug_output";
constexpr int debug_output_texels = 4;

/// The words that the renderer reads.
namespace record_word {
constexpr std::size_t cut_loop = 0;     ///< In every record. See loop_guards.hpp.
constexpr std::size_t position = 1;     ///< In every stage but tessellation control.
constexpr std::size_t levels = 1;       ///< In tessellation control: four outer levels, then two inner.
constexpr std::size_t emitted = 1;      ///< In a geometry stage's counting run.
constexpr std::size_t strip_starts = 2; ///< In a counting run: a bit for each vertex, 32 to a word.
} // namespace record_word

struct Emulation {
    std::string passthrough_shader;
    std::array<int, scene::all_stages.size()> record_texels{};
    int control_vertices = 0; ///< `layout(vertices = n)`.
    scene::Tessellation tessellation;
    int invocations = 1;
    scene::Primitive geometry_output_primitive = scene::Primitive::triangle_strip;

    int texels_of(scene::Stage stage) const { return record_texels[static_cast<std::size_t>(stage)]; }
    auto operator<=>(const Emulation&) const = default;
};

} // namespace glibview::glsl

#pragma once

#include "scene/primitive.hpp"
#include "scene/stage.hpp"
#include "scene/tessellation.hpp"

#include <string>

// How the stages that ES lacks are run. Each, and the vertex stage before them, is a vertex shader that draws
// nothing, and writes a record of its outputs by transform feedback. The next reads those from a texture, and
// the renderer does what is fixed: it assembles primitives, and tessellates. A last vertex shader, the relay,
// hands records to the fragment stage.
//
//   Stage                    One run for                Its job
//   vertex                   a vertex of the mesh       none: it has the mesh's attributes
//   tessellation control     a vertex that it outputs   patch, vertex
//   tessellation evaluation  a point of a patch         patch, gl_TessCoord
//   geometry, to count       an invocation              primitive, invocation, -1, gl_PrimitiveIDIn
//   geometry                 a vertex that it emits     primitive, invocation, which vertex, gl_PrimitiveIDIn
//   relay                    an index that is drawn     none: gl_VertexID is the record
namespace glibview::glsl {

/// A record is the uvec4s of this name and a number.
constexpr std::string_view record_prefix = "glv_record";
constexpr const char* job_attribute = "glv_job";
/// In place of gl_InstanceID: the stages are run once for each instance.
constexpr const char* instance_uniform = "glv_InstanceID";

/// Textures of uvec4s, row after row: the earlier stage's records, and each primitive's indices into those.
constexpr std::string_view records_sampler = "glv_earlier";
constexpr std::string_view corners_sampler = "glv_corners";
constexpr int words_texture_width = 2048;

/// `uvec4 glv_told(int texel)`, of an instrumented stage. Its record is this, and not its outputs. A geometry
/// stage tells when it emits the job's vertex, or else at its end.
constexpr std::string_view told_function = "glv_told";
constexpr int told_texels = 4;

/// The words that the renderer reads.
namespace record_word {
constexpr std::size_t cut_loop = 0;     ///< Of every record. See loop_guards.hpp.
constexpr std::size_t position = 1;     ///< Of any stage but tessellation control.
constexpr std::size_t levels = 1;       ///< Of tessellation control: four outer, and two inner.
constexpr std::size_t emitted = 1;      ///< Of a counting run.
constexpr std::size_t strip_starts = 2; ///< Likewise: a bit for each vertex, 32 to a word.
} // namespace record_word

struct Emulation {
    std::string relay;
    std::array<int, all_stages.size()> record_texels{};
    int control_vertices = 0; ///< `layout(vertices = n)`.
    Tessellation tessellation;
    int invocations = 1;
    Primitive geometry_makes = Primitive::triangle_strip;

    int texels_of(Stage stage) const { return record_texels[static_cast<std::size_t>(stage)]; }
    auto operator<=>(const Emulation&) const = default;
};

} // namespace glibview::glsl

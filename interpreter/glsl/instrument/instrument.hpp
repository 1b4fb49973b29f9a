#pragma once

#include "glsl/instrument/sites.hpp"

// A shader can't print, so the debugger instruments it: it compiles a copy with added code that records the
// shader's values, and writes them in place of the usual outputs. One walker lists the shader's sites
// (sites.hpp), and a sink says what the copy does at each (sinks.hpp). debug/ draws with the copy, and trace/
// makes sense of what comes back.
//
// In OpenGL 4.1 and in WebGL, one run of a shader can output only a few words. So the run in question is
// repeated many times in one draw call, with the same inputs, and each of these replicas outputs a different
// piece of the answer. A piece is a mark, or up to four words of a value. fragment_inputs.hpp explains how a
// fragment's inputs get to its replicas.
namespace glibview::glsl {

/// Selects the debug data that replaces the shader's outputs. The data is written as uvec4, so the bits come
/// back exactly.
enum class InstrumentMode {
    /// Replica n outputs piece number `first_wanted_uniform` + n of the run, as a ReplicaOutput.
    steps,
    /// Replica n outputs the last piece whose key is `first_wanted_uniform` + n, as a ReplicaOutput.
    last_values,
    /// One run appends all its pieces to a storage buffer, as StreamRecords. This needs OpenGL 4.3. It is for
    /// a shader that writes to memory, which would not do the same if it were repeated. The output is the
    /// number of the run's stream.
    stream,
    /// The bits of a vec4: the last value at any of the `painted_sites`; or `never_ran` four times.
    paint,
    /// The bits of a vec4 whose x is the number of statements that ran.
    cost,
    /// The `fault` flags, which say whether any value that the fragment computed was NaN or infinite.
    nan_check,
    /// The first fault of the hazards that `selected_hazards_uniform` selects. See hazard_taps.hpp.
    first_fault,
    /// A page of the fragment's inputs. See fragment_inputs.hpp.
    inputs,
    /// The fragment stage draws white, and discards nothing.
    coverage,
    /// Every stage before the fragment stage writes its usual record. See lower/emulation.hpp.
    stage_outputs,
};

struct InstrumentRequest {
    InstrumentMode mode = InstrumentMode::steps;
    scene::Stage stage = scene::Stage::fragment;
    bool keeps_discarded = false; ///< For `inputs` and `stream`: a fragment is drawn even if it is discarded.
    int stream_binding = 0;       ///< A binding for a storage buffer that the scene doesn't use.
    /// If there are any, `steps` and `stream` record only these expressions, in increasing order, and
    /// discards.
    std::vector<Index> operands;
    std::vector<Index> painted_sites;
    int column = 0; ///< The column that `paint` takes from a matrix.

    auto operator<=>(const InstrumentRequest&) const = default;
};

/// The names of the uniforms that instrumenting adds start with this.
inline constexpr std::string_view debug_uniform_prefix = "glv_debug_";
inline constexpr const char* first_wanted_uniform = "glv_debug_first";
/// How many pieces a replica runs beyond its own, before it may leave its loops.
inline constexpr const char* overrun_uniform = "glv_debug_overrun";
/// An ivec3: the pixel or the compute invocation whose runs are streamed.
inline constexpr const char* chosen_uniform = "glv_debug_chosen";
/// A vertex's replicas find its gl_VertexID here, since the real one numbers the replicas.
inline constexpr const char* vertex_uniform = "glv_debug_vertex";

/// Globals of a fragment's replica: its number, and whether it only stands for a neighbouring pixel.
inline constexpr const char* replica_variable = "glv_replica";
inline constexpr const char* helper_variable = "glv_is_helper";

inline constexpr std::size_t words_in_a_piece = 4;
using PieceWords = std::array<std::uint32_t, words_in_a_piece>;

inline Index pieces_in(const Site& site) {
    return std::max<Index>((site.words() + 3) / 4, 1);
}

struct ReplicaOutput {
    PieceWords words{};
    std::uint32_t has_run = 0;
    /// In `steps`, 1 more than the piece's key, or 0 if the run had no such piece. In `last_values`, how
    /// often the site was reached.
    std::uint32_t found = 0;
    std::uint32_t pieces_run =
        0; ///< In `steps`, how many pieces the run had when it ended or left its loops.
    std::uint32_t unused = 0;
};

/// The stream's buffer starts with four words, of which the first counts the pieces. The records follow. All
/// pieces past limits::traced_pieces go to one last record.
struct StreamRecord {
    PieceWords words{};
    std::uint32_t stream = 0; ///< Each run that is streamed takes a number, from 1.
    std::uint32_t key = 0;
    std::array<std::uint32_t, 2> unused{};
};

/// Says which site each piece belongs to. A site's pieces have consecutive keys.
struct KeyLayout {
    std::vector<Index> sites;      ///< The site of each key.
    std::vector<Index> first_keys; ///< The first key of each site, or none if it has no tap.
    /// For each site, 1 if it is an implied mark that has no tap, and is inferred from the next site.
    std::vector<std::uint8_t> is_inferred;
};

/// A NaN that no arithmetic makes.
inline constexpr std::uint32_t never_ran = 0x7FC5A5A5;

namespace fault {
inline constexpr std::uint32_t nan = 1, infinity = 2, nan_color = 4, infinite_color = 8;
} // namespace fault

struct InstrumentationResult {
    RewrittenProgram program;
    SiteTable table; ///< Empty for the modes from `inputs` on.
    KeyLayout layout;
    std::size_t input_pages = 0; ///< For `inputs`, the pages that hold all of a fragment's inputs.
};

/// Fails if the stage has more values than can be recorded in reasonable time.
Result<InstrumentationResult> instrument(const ShaderProgram& program, const ShaderVariant& variant,
                                         int newest_version, const InstrumentRequest& request);

/// Lists a stage's sites without rewriting it. The table is empty if the program failed or has no such stage.
SiteTable find_sites(const ShaderProgram& program, const ShaderVariant& variant, scene::Stage stage,
                     Indices operands = {});

/// Whether main() can reach a `discard`.
bool can_discard(const ShaderProgram& program);

/// Whether a stage can write to a buffer, an image or an atomic counter.
bool writes_memory(const ShaderProgram& program, scene::Stage stage);

/// Whether the fragment stage's results depend on neighbouring pixels. `has_mipmaps` says whether any
/// texture's lookup does.
bool uses_derivatives(const ShaderProgram& program, bool has_mipmaps);

} // namespace glibview::glsl

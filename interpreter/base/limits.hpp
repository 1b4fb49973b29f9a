#pragma once

#include <cstddef>
#include <cstdint>

/// Bounds far above real use, so that a typing mistake is refused before it exhausts the machine.
/// docs/reference/limits.md lists them.
namespace glibview::limits {

constexpr std::size_t megabyte = 1 << 20;

constexpr std::size_t text_file_bytes = 16 * megabyte; ///< The size of a .glib or a shader.
constexpr std::size_t model_file_bytes = 1024 * megabyte;
constexpr std::size_t image_file_bytes = 1024 * megabyte;

constexpr std::size_t zip_bytes = 1024 * megabyte; ///< A zip's size once it is unpacked.
constexpr std::size_t zip_entries = 20'000;
constexpr std::size_t zip_name_bytes = 1024;
constexpr std::size_t zip_depth = 4; ///< How deeply a student's zips may nest.
constexpr std::size_t submission_scenes = 200;
constexpr std::size_t download_files = 500'000; ///< The files of a whole class.

constexpr std::size_t rubric_bytes = 65'536;
constexpr int rubric_dots = 2000;
constexpr int rubric_combinations = 64;       ///< The combinations of alternatives that one criterion tries.
constexpr std::size_t assessed_programs = 32; ///< The Programs of one scene that a rubric tries.

constexpr int shape_count = 100'000; ///< Any one count of slices, points or cells.
constexpr std::size_t scene_vertices = 30'000'000;
constexpr int face_vertices = 100'000; ///< The vertices of one face of a model.

constexpr int patch_vertices = 32; ///< The most that OpenGL guarantees.

constexpr int smallest_noise_side = 4;
constexpr int noise_side = 400;
constexpr int picture_side = 16384; ///< The side of a picture, or of a 1D or 2D texture.
constexpr int volume_side = 2048;
constexpr std::size_t texture_bytes = 1024 * megabyte;
constexpr std::uint64_t scene_texture_bytes = std::uint64_t{4096} * megabyte;
constexpr int scene_textures = 1000;
constexpr int texture_unit = 191;
constexpr int render_targets = 8;

constexpr std::size_t expression_tokens = 1000;
constexpr std::size_t repeated_commands = 4'000'000; ///< The commands that a scene's loops and objects run.
/// The shapes and passes of a scene that has loops or objects.
constexpr std::size_t repeated_shapes = 250'000;
/// The dispatches and image bindings of a scene that has loops or objects.
constexpr std::size_t repeated_dispatches = 10'000;
constexpr std::size_t loop_nesting_depth = 100;
constexpr int loop_counter = 1 << 24;                     ///< A float holds every whole number up to this.
constexpr std::size_t frame_expression_nodes = 8'000'000; ///< The expression nodes evaluated for each frame.
constexpr int instances = 1 << 24;
/// The vertices of one frame, counting repeats and instances.
constexpr std::uint64_t drawn_vertices = 4'000'000'000;
constexpr std::size_t cameras = 100;

constexpr int buffer_binding = 95;
constexpr std::size_t buffer_bytes = 1024 * megabyte; ///< All of a scene's buffers together.
constexpr int atomic_counters = 4096;        ///< The counters in one buffer, and those printed in one frame.
constexpr int work_groups_per_axis = 65'535; ///< The most that OpenGL guarantees.
constexpr std::uint64_t work_groups = 1 << 24; ///< The work groups of one frame.

constexpr int matrix_depth = 1000;
constexpr int include_depth = 32;
constexpr int shader_includes = 1000;
/// The tokens of a shader's text, and separately those that macros make.
constexpr std::size_t shader_tokens = 1'000'000;
constexpr int shader_nesting = 200; ///< How deeply brackets, statements or macros nest.
constexpr int shader_expression_height = 2000;
constexpr std::size_t shader_overloads = 256; ///< Functions of one name.
/// The uniforms of a program, counting each member of a structure.
constexpr std::size_t shader_uniforms = 65'536;
/// The output of one emulated stage for one shape, in a browser.
constexpr std::size_t transform_feedback_bytes = 256 * megabyte;
constexpr int video_frames = 216'000; ///< One hour at 60 frames a second.

/// The budget of iterations for all loops in one run of a shader. See glsl/lower/loop_guards.hpp.
constexpr int loop_iterations = 1'000'000;
/// The budget on llvmpipe, which cuts loops by itself at 65,535, and in a browser,
/// which may draw in software.
constexpr int software_loop_iterations = 65'000;

/// The memory that an engine may take beyond what the scene's models, textures and picture need.
constexpr std::uint64_t engine_spare_bytes = std::uint64_t{2048} * megabyte;

constexpr std::size_t watched_numbers = 32'768; ///< The numbers that the inspector records in one shader.
constexpr std::size_t traced_values = 100'000;  ///< The values of the listing in one invocation's trace.
/// All that is recorded for one trace, counting a matrix as several pieces. See
/// glsl/instrument/instrument.hpp.
constexpr std::size_t traced_pieces = 1'000'000;
/// The draws of one frame that are analysed stage by stage. An 8-bit stencil value tells them apart.
constexpr std::size_t analysed_draws = 255;
/// The vertices captured from one shape, with its instances.
constexpr std::size_t captured_vertices = 4'000'000;
constexpr std::size_t captured_mesh_parts =
    1024;                                ///< The mesh parts captured from one shape, with its instances.
constexpr double slow_frame_seconds = 3; ///< After this long, the window says how to stop a frame.
constexpr double crash_diagnosis_seconds = 10;     ///< The time allowed for finding why a frame crashed.
constexpr std::size_t blank_checked_programs = 32; ///< The Programs that are checked for showing nothing.
constexpr int inspected_pixels = 6144 * 4096;

/// The diagnostics kept of each severity. The rest are not reported.
constexpr std::size_t diagnostics = 200;

} // namespace glibview::limits

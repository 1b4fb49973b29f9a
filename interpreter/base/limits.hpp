#pragma once

#include <cstddef>
#include <cstdint>

/// Bounds far above real use, so that a slip of the keyboard is refused before it exhausts the machine.
/// docs/reference/limits.md lists them.
namespace glibview::limits {

constexpr std::size_t megabyte = 1 << 20;

constexpr std::size_t text_file_bytes = 16 * megabyte; ///< A .glib or a shader.
constexpr std::size_t model_file_bytes = 1024 * megabyte;
constexpr std::size_t image_file_bytes = 1024 * megabyte;

constexpr std::size_t zip_bytes = 1024 * megabyte; ///< Unpacked.
constexpr std::size_t zip_entries = 20'000;
constexpr std::size_t zip_name_bytes = 1024;
constexpr std::size_t zip_depth = 4; ///< Of a student's zips within zips.
constexpr std::size_t submission_scenes = 200;
constexpr std::size_t download_files = 500'000; ///< Of a whole class.

constexpr int shape_count = 100'000; ///< Any one count of slices, points or cells.
constexpr std::size_t scene_vertices = 30'000'000;
constexpr int face_vertices = 100'000; ///< Of one face of a model.

constexpr int patch_vertices = 32; ///< All that OpenGL promises.

constexpr int smallest_noise_side = 4;
constexpr int noise_side = 400;
constexpr int picture_side = 16384; ///< Also of a 1D or 2D texture.
constexpr int volume_side = 2048;
constexpr std::size_t texture_bytes = 1024 * megabyte;
constexpr std::uint64_t scene_texture_bytes = std::uint64_t{4096} * megabyte;
constexpr int scene_textures = 1000;
constexpr int texture_unit = 191;
constexpr int render_targets = 8;

constexpr std::size_t expression_words = 1000;
constexpr std::size_t repeated_commands = 4'000'000; ///< That a scene's loops and objects run.
constexpr std::size_t repeated_shapes = 250'000;     ///< With its passes, in a scene that has any of those.
constexpr std::size_t repeated_dispatches = 10'000;  ///< With its image bindings, likewise.
constexpr std::size_t repeat_depth = 100;
constexpr int loop_counter = 1 << 24;          ///< All the whole numbers that a float holds.
constexpr std::size_t frame_terms = 8'000'000; ///< Steps of expressions, worked out for each frame.
constexpr int instances = 1 << 24;
constexpr std::uint64_t drawn_vertices = 4'000'000'000; ///< In a frame, counting repeats and instances.
constexpr std::size_t cameras = 100;

constexpr int buffer_binding = 95;
constexpr std::size_t buffer_bytes = 1024 * megabyte; ///< Of all a scene's together.
constexpr int atomic_counters = 4096;                 ///< In one buffer; and printed in one frame.
constexpr int work_groups_across = 65'535;            ///< All that OpenGL promises.
constexpr std::uint64_t work_groups = 1 << 24;        ///< In a frame.

constexpr int matrix_depth = 1000;
constexpr int include_depth = 32;
constexpr int shader_includes = 1000;
constexpr std::size_t shader_tokens = 1'000'000; ///< As written, and again from macros.
constexpr int shader_nesting = 200;              ///< Of brackets, statements or macros.
constexpr int shader_expression_height = 2000;
constexpr std::size_t shader_overloads = 256;   ///< Functions of one name.
constexpr std::size_t shader_uniforms = 65'536; ///< Listed, counting each member of a structure.
constexpr std::size_t recorded_bytes =
    256 * megabyte;                   ///< In a browser, from one emulated stage of one shape.
constexpr int video_frames = 216'000; ///< An hour at 60 a second.

/// The budget of iterations for all loops in one run of a shader. See glsl/lower/loop_guards.hpp.
constexpr int loop_iterations = 1'000'000;
/// The budget on llvmpipe, which cuts loops by itself at 65,535, and in a browser, which may draw in
/// software.
constexpr int software_loop_iterations = 65'000;

/// The memory that an engine may take beyond what the scene's models, textures and picture need.
constexpr std::uint64_t engine_spare_bytes = std::uint64_t{2048} * megabyte;

constexpr std::size_t watched_numbers = 32'768;    ///< In one shader, by the inspector.
constexpr std::size_t followed_expressions = 8000; ///< In a shader in which a NaN or a zero is followed back.
constexpr std::size_t followed_shapes = 255; ///< Down the pipeline, in one frame. A stencil tells them apart.
constexpr std::size_t followed_vertices = 4'000'000; ///< Of one shape, with its instances.
constexpr std::size_t followed_parts = 1024;         ///< Likewise.
constexpr double slow_frame_seconds = 3;      ///< After this long, the window says how to stop a frame.
constexpr double explaining_seconds = 10;     ///< To find why a frame crashed.
constexpr std::size_t followed_programs = 32; ///< That are checked for showing nothing.
constexpr int inspected_pixels = 6144 * 4096;

constexpr std::size_t diagnostics = 200; ///< Of each severity; the rest go unreported.

} // namespace glibview::limits

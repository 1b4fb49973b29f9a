#pragma once

// scene/ turns the commands of a .glib into a Scene, which is plain data. GLIB is a state machine, as OpenGL
// 1 was: a command such as Color, Translate or Program changes the current state, and a shape is drawn with
// the state that it finds. build_scene() runs that machine once. It unrolls the loops, and copies the state
// into a Draw for each shape. A frame is then a list of passes, and each pass is a list of steps that share
// their render targets. A number that follows the clock or a slider can't be copied, so it becomes a node of
// an ExpressionGraph, which EvaluatedScene evaluates for each frame. This layer reads no other file, and uses
// no OpenGL.

#include "base/source.hpp"
#include "scene/parameter.hpp"
#include "scene/preset.hpp"
#include "scene/raster_state.hpp"
#include "scene/shape.hpp"
#include "scene/stage.hpp"

#include <glm/glm.hpp>

#include <optional>
#include <set>
#include <string>
#include <variant>
#include <vector>

namespace glibview::scene {

struct LookAt {
    glm::vec3 eye, target, up;
};

constexpr glm::vec4 default_ortho{-3, 3, -3, 3};

struct Camera {
    bool perspective = true;
    float field_of_view_degrees = 50; ///< The vertical angle of the centred square.
    std::optional<glm::vec4> ortho;   ///< Left, right, bottom, top, if the file has an Ortho.
    std::optional<LookAt> look_at;
    float far_plane = 1000;
    std::optional<glm::vec2> clipping; ///< The near and far planes, if the file has a Clipping.
    DynamicCameraState dynamic;
    Location
        look_at_where; ///< The name of the LookAt command that is in force. Nowhere if the file has none.
};

struct NamedCamera {
    std::string name;
    Location where;
    Camera camera;
    std::optional<std::size_t> first_pass; ///< The first pass that draws with this camera.
};

struct SceneProgram {
    std::string name;
    int occurrence = 1;
    Location where;
    PerStage<std::optional<FileName>> files;
    bool gstap = false;
    std::optional<Primitive> geometry_input;
    std::optional<Primitive> geometry_output;
    std::vector<Parameter> parameters; ///< In file order, each name once.
    Location extent;                   ///< The whole Program command. A fix adds a uniform at its end.

    ParameterKey key(std::string uniform) const { return {name, occurrence, std::move(uniform)}; }
    bool is_compute() const { return files[Stage::compute].has_value(); }
    /// Null if the Program has no parameter of that name.
    const Parameter* find(std::string_view parameter) const;
    /// The name for display: "Name", or "Name#2" for the second Program of that name.
    std::string label() const;
};

enum class TextureKind { texture1d, texture2d, texture3d, cube };

/// Returns "1D texture", "2D texture", "3D texture" or "cube map".
std::string_view to_string(TextureKind kind);

/// The format of an empty texture's texels.
enum class EmptyTexelFormat { bytes, floats, depths, integers };

/// A texture's wrap mode. `border` is OpenGL 1's GL_CLAMP.
enum class Wrap { repeat, border, edge };

struct Texture {
    Location where;
    int unit = 0;
    TextureKind kind = TextureKind::texture2d;
    std::vector<FileName> files; ///< Six for a cube map; none for an empty texture.
    glm::ivec3 empty_size{1};
    EmptyTexelFormat empty_texels = EmptyTexelFormat::bytes;
    bool matches_frame_size = false; ///< True for a ScreenTexture, which has the size of each frame.
    Wrap wrap = Wrap::repeat;
    bool mipmaps = true;
    std::optional<bool> linear; ///< The filter. If this is unset, the texels' type decides.

    bool holds_depths() const { return empty_texels == EmptyTexelFormat::depths; }
    bool holds_integers() const { return empty_texels == EmptyTexelFormat::integers; }
    /// Whether the texture uses GL_LINEAR. `floats` says whether its texels are floats.
    bool filters_linearly(bool floats) const;
    /// The memory that an empty texture takes; 0 for one with files.
    std::uint64_t empty_bytes() const;
};

struct DrawState {
    std::optional<glm::vec4> color;
    float line_width = 1;
    float point_size = 1;
    int patch_vertices = 3;
    bool flat = false;
    bool shader_point_size = false;
    bool point_smooth = false;
    bool depth_test = true;
    bool blend = true;
    bool lighting = true;
    RasterState raster;
    int instances = 1;
    std::optional<std::size_t> camera; ///< An index in Scene::cameras. Unset for the scene's own camera.
    bool covers_target = false;        ///< True for a ScreenQuad.

    /// Whether the user's view applies.
    bool uses_scene_camera() const { return !camera && !covers_target; }
};

struct Draw {
    Location where;
    Shape shape;
    std::size_t program = 0;
    glm::mat4 model{1};
    glm::mat4 texture_matrix{1};
    DrawState state;
    std::size_t textures_named = 0; ///< How many of the scene's textures come before it.
    std::size_t pass = 0;
    DynamicDrawState dynamic;
    std::size_t images_named = 0; ///< How many of the scene's image bindings come before it.
};

/// A storage buffer, or one of atomic counters. It starts as zeros.
struct Buffer {
    Location where;
    int binding = 0;
    std::size_t bytes = 0;
    /// For a buffer of atomic counters, the number by which commands refer to it.
    std::optional<int> counters_name;
};

struct ImageBinding {
    Location where;
    int image_unit = 0;
    std::size_t texture = 0;
};

struct Dispatch {
    Draw draw_context; ///< The Program, matrices and textures that a shape in this place would have.
    glm::ivec3 groups{1};
};

/// The parts of a scene that need OpenGL 4.3.
struct ComputeResources {
    std::vector<Buffer> buffers;
    std::vector<ImageBinding> images;
    std::vector<Dispatch> dispatches;
    std::vector<Location> commands; ///< The first use of each such command. Empty if OpenGL 4.1 is enough.

    /// The latest binding to that unit among the first `images_named`. Null if there is none.
    const ImageBinding* image_on(int image_unit, std::size_t images_named) const;
};

namespace step {

struct DrawShape {
    std::size_t draw;
};

struct Clear {
    Location where;
    /// Unset before any Background command, and then the frame's background is used.
    std::optional<glm::vec4> color;
    FirstOutput changing_color;
    bool of_color = true;
    bool of_depth = true;
};

struct FillTexture {
    std::size_t texture;
    glm::vec4 color;
    FirstOutput changing_color;
};

struct FillIntegers {
    std::size_t texture;
    int value;
};

struct RunDispatch {
    std::size_t dispatch;
};

/// A range of atomic counters. Both ends are included.
struct Counters {
    std::size_t buffer;
    int first, last;
};

struct SetCounters {
    Counters counters;
    std::uint32_t value;
};

struct PrintCounters {
    Counters counters;
};

/// In an animation, the picture so far is a frame of its own.
struct SwapBuffers {};

} // namespace step

using Step = std::variant<step::DrawShape, step::Clear, step::FillTexture, step::SwapBuffers,
                          step::FillIntegers, step::RunDispatch, step::SetCounters, step::PrintCounters>;

struct Pass {
    Location where;
    /// The render targets, as indices of textures, with any DepthTexture last. Empty for the window.
    std::vector<std::size_t> targets;
    std::vector<Step> steps;
    /// True for the one pass that the wireframe view applies to. Other passes cast shadows or only show
    /// pictures, which a wireframe would ruin.
    bool shows_wireframe = false;
};

struct NoiseSize {
    int side = 64;
    Location where;
};

constexpr glm::vec4 default_background{0.0706F, 0.1059F, 0.1294F, 1};

/// The contents of a .glib, with no other file read. Indices refer to the vectors here.
///
/// A number that can change is stored with its value at 0 seconds, using what --set gives. An EvaluatedScene
/// has its value in any frame.
struct Scene {
    Source source;
    Camera camera;
    glm::ivec2 window_size{900, 900};
    glm::vec4 background = default_background;
    double timer_period_seconds = 10;
    Location timer_where; ///< The whole Timer command, if there is one.
    bool animate = false; ///< Frames follow one another even if the clock changes nothing.
    /// True for shaders without a scene that cover the whole view, with no camera and no axes.
    bool fills_view = false;
    bool guesses_names = false;
    NoiseSize noise2, noise3;
    std::vector<std::string> messages;
    std::vector<Preset> presets;

    /// The first Program has no name and no files. It stands for OpenGL 1's fixed-function pipeline, and
    /// draws shapes that come before any Program command. Its parameters are the Variables.
    std::vector<SceneProgram> programs;
    std::vector<Texture> textures;
    std::vector<Draw> draws;
    std::vector<Pass> passes;
    std::vector<NamedCamera> cameras;
    ExpressionGraph expressions;
    ComputeResources compute;

    const std::vector<Parameter>& variables() const { return programs.front().parameters; }
    /// Whether an expression or a Variable depends on the clock.
    bool follows_clock() const;
    /// The number of a pass's colour attachments. It is 1 for the window.
    std::size_t color_attachment_count(const Pass& pass) const;

    bool renders_to_texture() const;
    /// The textures that are drawn into, filled, resized or bound as images.
    std::set<std::size_t> written_textures() const;
    std::size_t swap_count() const;

    /// The texture that `unit` holds after the first `textures_named` texture commands. If none of those is
    /// on the unit, a later one is, left from the frame before.
    std::optional<std::size_t> texture_on(int unit, TextureKind kind, std::size_t textures_named) const;

    /// Wraps `seconds` into the Timer's period.
    double timer_seconds(double seconds) const;

    /// The value that the file gives `parameter` at `seconds`. Keyframes are interpolated, but expressions
    /// keep their values at 0 seconds.
    Value value_at(const Parameter& parameter, double seconds) const;
};

} // namespace glibview::scene

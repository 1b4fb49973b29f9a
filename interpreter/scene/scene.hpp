#pragma once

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

namespace glibview {

struct LookAt {
    glm::vec3 eye, target, up;
};

constexpr glm::vec4 default_ortho{-3, 3, -3, 3};

struct Camera {
    bool perspective = true;
    float field_of_view = 50;       ///< In degrees.
    std::optional<glm::vec4> ortho; ///< Left, right, bottom, top, if the file has an Ortho.
    std::optional<LookAt> look_at;
    float far_plane = 1000;
    std::optional<glm::vec2> clipping; ///< Near and far, in place of the usual ones.
    CameraMotion motion;
    Location
        look_at_where; ///< The name of the LookAt command that is in force. Nowhere if the file has none.
};

struct NamedCamera {
    std::string name;
    Location where;
    Camera camera;
    std::optional<std::size_t> first_pass; ///< That draws with it.
};

struct Program {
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
    /// Null if it has none of that name.
    const Parameter* find(std::string_view parameter) const;
    /// "Name", or "Name#2" for the second of that name.
    std::string label() const;
};

enum class TextureKind { texture1d, texture2d, texture3d, cube };

/// "1D texture", "2D texture", "3D texture" or "cube map".
std::string_view to_string(TextureKind kind);

/// Of an empty texture.
enum class Texels { bytes, floats, depths, integers };

/// `border` is OpenGL 1's Clamp.
enum class Wrap { repeat, border, edge };

struct Texture {
    Location where;
    int unit = 0;
    TextureKind kind = TextureKind::texture2d;
    std::vector<FileName> files; ///< Six for a cube map; none for an empty texture.
    glm::ivec3 empty_size{1};
    Texels empty_texels = Texels::bytes;
    bool fits_picture = false; ///< Its size is each frame's.
    Wrap wrap = Wrap::repeat;
    bool mipmaps = true;
    std::optional<bool> linear; ///< Unless set, the texels' type decides.

    bool holds_depths() const { return empty_texels == Texels::depths; }
    bool holds_integers() const { return empty_texels == Texels::integers; }
    /// Whether texels are blended, given whether they are floats.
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
    std::optional<std::size_t> camera; ///< Unless set, the scene's own.
    bool covers_target = false;        ///< A ScreenQuad.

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
    DrawMotion motion;
    std::size_t images_named = 0; ///< How many of the scene's image bindings come before it.
};

/// A storage buffer, or one of atomic counters. It starts as zeros.
struct Buffer {
    Location where;
    int binding = 0;
    std::size_t bytes = 0;
    std::optional<int> counters_name; ///< The number by which commands know one of counters.
};

struct ImageBinding {
    Location where;
    int image_unit = 0;
    std::size_t texture = 0;
};

struct Dispatch {
    Draw like; ///< It has the Program, matrices and textures that a shape in its place would.
    glm::ivec3 groups{1};
};

/// All that needs OpenGL 4.3.
struct Computing {
    std::vector<Buffer> buffers;
    std::vector<ImageBinding> images;
    std::vector<Dispatch> dispatches;
    std::vector<Location> commands; ///< The first use of each. Empty if OpenGL 4.1 will do.

    /// The latest of the first `images_named` on that unit; null if there is none.
    const ImageBinding* image_on(int image_unit, std::size_t images_named) const;
};

namespace step {

struct DrawShape {
    std::size_t draw;
};

struct Clear {
    Location where;
    std::optional<glm::vec4> color; ///< Ahead of any Background, the frame's own.
    Results changing_color;
    bool of_color = true;
    bool of_depth = true;
};

struct FillTexture {
    std::size_t texture;
    glm::vec4 color;
    Results changing_color;
};

struct FillIntegers {
    std::size_t texture;
    int value;
};

struct RunDispatch {
    std::size_t dispatch;
};

/// Both ends are included.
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
    std::vector<std::size_t> targets; ///< Textures, with any DepthTexture last; none for the window.
    std::vector<Step> steps;
    bool shows_wireframe =
        false; ///< Others cast shadows or only show pictures, which a wireframe would spoil.
};

struct NoiseSize {
    int side = 64;
    Location where;
};

constexpr glm::vec4 default_background{0.0706F, 0.1059F, 0.1294F, 1};

/// What a .glib says, with no other file read. Indices refer to the vectors here.
///
/// A number that can change is here as it is at rest: at 0 seconds, with what --set gives. A Pose has it for
/// any frame.
struct Scene {
    Source source;
    Camera camera;
    glm::ivec2 window_size{900, 900};
    glm::vec4 background = default_background;
    double timer_period = 10;
    Location timer_where;    ///< The whole Timer command, if there is one.
    bool animate = false;    ///< Frames follow one another even if the clock changes nothing.
    bool fills_view = false; ///< Shaders without a scene, over the whole view: no camera, no axes.
    bool guesses_names = false;
    NoiseSize noise2, noise3;
    std::vector<std::string> messages;
    std::vector<Preset> presets;

    /// The first has no name and no files: it is OpenGL 1's, for shapes ahead of any Program. Its parameters
    /// are the Variables.
    std::vector<Program> programs;
    std::vector<Texture> textures;
    std::vector<Draw> draws;
    std::vector<Pass> passes;
    std::vector<NamedCamera> cameras;
    Motion motion;
    Computing computing;

    const std::vector<Parameter>& variables() const { return programs.front().parameters; }
    /// Whether an expression or a Variable does.
    bool follows_clock() const;
    /// How many of its targets take colours; 1 for the window.
    std::size_t color_count(const Pass& pass) const;

    bool renders_to_texture() const;
    /// The textures that are drawn into, filled, resized or bound as images.
    std::set<std::size_t> written_textures() const;
    std::size_t swap_count() const;

    /// The texture that `unit` holds once `textures_named` have been named. If none of those is on it, a
    /// later one is, from the frame before.
    std::optional<std::size_t> texture_on(int unit, TextureKind kind, std::size_t textures_named) const;

    /// `seconds` within the Timer's period.
    double timer_seconds(double seconds) const;

    /// What the file gives `parameter` when the clock reads `seconds`, with any expressions at rest.
    Value value_at(const Parameter& parameter, double seconds) const;
};

} // namespace glibview

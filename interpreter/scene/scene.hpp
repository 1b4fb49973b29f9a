#pragma once

#include "base/source.hpp"
#include "scene/parameter.hpp"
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

    ParameterKey key(std::string uniform) const { return {name, occurrence, std::move(uniform)}; }
    /// "Name", or "Name#2" for the second of that name.
    std::string label() const;
};

enum class TextureKind { texture1d, texture2d, texture3d, cube };

/// "1D texture", "2D texture", "3D texture" or "cube map".
std::string_view to_string(TextureKind kind);

struct Texture {
    Location where;
    int unit = 0;
    TextureKind kind = TextureKind::texture2d;
    std::vector<FileName> files; ///< Six for a cube map; none for an empty texture.
    glm::ivec3 empty_size{1};
    bool empty_floats = false;
    bool repeat = true;
    bool mipmaps = true;
    std::optional<bool> linear; ///< Unless set, the texels' type decides.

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
};

namespace step {

struct DrawShape {
    std::size_t draw;
};

struct Clear {
    std::optional<glm::vec4> color; ///< Ahead of any Background, the frame's own.
};

struct FillTexture {
    std::size_t texture;
    glm::vec4 color;
};

/// In an animation, the picture so far is a frame of its own.
struct SwapBuffers {};

} // namespace step

using Step = std::variant<step::DrawShape, step::Clear, step::FillTexture, step::SwapBuffers>;

struct Pass {
    Location where;
    std::vector<std::size_t> targets; ///< Textures; none for the window.
    std::vector<Step> steps;
};

struct NoiseSize {
    int side = 64;
    Location where;
};

constexpr glm::vec4 default_background{0.0706F, 0.1059F, 0.1294F, 1};

/// What a .glib says, with no other file read. Indices refer to the vectors here.
struct Scene {
    Source source;
    Camera camera;
    glm::ivec2 window_size{900, 900};
    glm::vec4 background = default_background;
    double timer_period = 10;
    Location timer_where;    ///< The command that sets it, if any does.
    bool animate = false;    ///< Frames follow one another even if the clock changes nothing.
    bool fills_view = false; ///< A lone fragment shader: no camera, no axes.
    NoiseSize noise2, noise3;
    std::vector<std::string> messages;

    /// The first has no name and no files: it is OpenGL 1's, for shapes ahead of any Program.
    std::vector<Program> programs;
    std::vector<Texture> textures;
    std::vector<Draw> draws;
    std::vector<Pass> passes;

    bool renders_to_texture() const;
    /// The textures that are drawn into or filled.
    std::set<std::size_t> written_textures() const;
    std::size_t swap_count() const;

    /// The texture that `unit` holds once `textures_named` have been named. If none of those is on it, a
    /// later one is, from the frame before.
    std::optional<std::size_t> texture_on(int unit, TextureKind kind, std::size_t textures_named) const;

    /// `seconds` within the Timer's period.
    double timer_seconds(double seconds) const;

    /// What the file gives `parameter` when the clock reads `seconds`.
    Value value_at(const Parameter& parameter, double seconds) const;
};

} // namespace glibview

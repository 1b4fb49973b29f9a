#pragma once

// cpp/ reads the C++ program that a course hands out as an alternative to a .glib: a GLUT program that makes
// its shaders with GLSLProgram::Create(), and animates them with Keytimes. The program is never compiled or
// run. preprocessor.hpp and parser.hpp turn its text into a tree, and skip what they don't understand.
// evaluator.hpp then does partial evaluation: it follows the tree from main() to the display function, and
// works out each value that the text decides. A value that depends on the clock becomes a formula
// (number.hpp), and one that depends on anything else, such as a file or rand(), is unknown. A call to OpenGL
// only changes a model of OpenGL's state (gl_recorder.hpp), and each shape is recorded with that state. The
// result is plain data, from which load/ writes a scene.

#include "base/diagnostics.hpp"
#include "cpp/number.hpp"
#include "glsl/syntax/preprocessor.hpp"
#include "scene/scene.hpp"

#include <map>
#include <variant>

namespace glibview::cpp {

/// One factor of the projection matrix or of the model-view matrix.
struct Transform {
    enum class Kind { translate, rotate, scale, look_at, perspective, ortho };

    Kind kind = Kind::translate;
    /// The arguments of glTranslatef(), gluLookAt() and so on. Angles are in degrees.
    std::vector<Number> arguments;
    Location where;
};

/// A product of transforms, from left to right.
using Matrix = std::vector<std::shared_ptr<const Transform>>;

/// A GLSLProgram on which Create() has been called.
struct ShaderProgram {
    std::string name; ///< The name of its variable.
    std::vector<scene::FileName> files;
    Location where;
};

struct UniformValue {
    std::string name;
    std::vector<Number> components; ///< Empty for a matrix.
    std::optional<Matrix> matrix;
    Location where; ///< The name, in the call that set it last.
};

struct Texture {
    /// One file, or six for a cube map. A name is empty if the texels came from no file.
    std::vector<scene::FileName> files;
    std::optional<bool> is_linear; ///< Unset if the filter uses mipmaps.
    bool clamps = false;
};

using TextureSlot = std::pair<int, scene::TextureKind>; ///< A texture unit, and a target of that unit.

/// What the shaders are given while a shape is drawn.
struct ShaderInputs {
    std::size_t program = 0;
    std::vector<UniformValue> uniforms;
    std::map<TextureSlot, Texture> textures;
};

/// A shape that a library function draws, such as OsuSphere().
struct LibraryShape {
    std::string function;
    std::vector<double> arguments;
};

struct VertexList {
    std::string primitive; ///< The argument of glBegin(), such as "GL_QUADS".
    std::vector<scene::shape::Vertex> vertices;
    bool has_colors = false; ///< True if glColor() was called between the vertices.
};

/// A model is given by its file's name. A shape that could not be read is a monostate.
using Shape = std::variant<std::monostate, LibraryShape, VertexList, scene::FileName>;

/// The OpenGL state that a .glib can set too.
struct DrawState {
    bool depth_test = false;
    bool blend = false;
    bool culls = false;
    bool flat = false;
    std::string blend_factors; ///< The arguments of glBlendFunc(), or empty.
    double line_width = 1;
    double point_size = 1;
    int patch_vertices = 3;
};

struct Draw {
    Shape shape;
    std::shared_ptr<const ShaderInputs> inputs;
    Matrix matrix;             ///< The projection, the view and the model's transforms.
    std::vector<Number> color; ///< Empty if glColor() has not been called.
    DrawState state;
    Location where;
};

/// What a program draws with its shaders in one frame, before any key is pressed.
struct Program {
    std::vector<ShaderProgram> shader_programs;
    /// If no shape could be found, this has one that is a monostate. It is empty only if `shader_programs`
    /// is.
    std::vector<Draw> draws;
    std::optional<glm::ivec2> window_size;
    std::vector<Number> background;
    /// The place of each string in the program. A uniform whose name is not among them is never set.
    std::map<std::string, Location> strings;
    bool has_unread_uniform_names = false; ///< True if some uniform is set by a name that could not be read.
    Diagnostics notes;                     ///< A note for each part that could not be read.
};

/// Reads any text, within a fixed amount of work. `read_include` is asked for the program's own headers.
Program read_program(const Source& source, const glsl::IncludeReader& read_include);

/// The strings in a file's own text, and the names that it includes. Comments are left out.
std::vector<std::string> strings_in(const Source& source);

/// Whether a path names a C++ source file, and not a header.
bool is_source_name(const Path& path);

/// Whether a path names a C++ source file other than those of the course's libraries.
bool may_be_program(const Path& path);

} // namespace glibview::cpp

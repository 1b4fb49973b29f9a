#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "scene/builder/compile_expressions.hpp"
#include "scene/builder/script.hpp"
#include "scene/scene.hpp"

#include <map>

namespace glibview::scene {

struct MatrixStackEntry {
    glm::mat4 matrix{1};
    std::optional<TransformNodeIndex>
        node; ///< Used in place of `matrix` once a transform can change between frames.
};

struct MatrixStack {
    MatrixStackEntry top;
    std::vector<MatrixStackEntry> saved;
};

/// Identifies a run of a Program command, by the command's offset, its files and its primitives. Runs with
/// equal keys share one SceneProgram.
using ProgramRunKey =
    std::tuple<std::size_t, std::string, std::optional<Primitive>, std::optional<Primitive>>;

struct ProgramBuildState {
    std::map<std::string, std::size_t> parameter_indices;
    ExprNodeIndex first_output = 0;
};

struct CameraBuildState {
    Location first_use; ///< The first UseCamera, which may stand above the camera's definition.
    Location clipping;
    Location
        last_command; ///< The latest command that describes this camera. A missing CameraEnd goes below it.
};

struct ComputeBuildState {
    std::optional<FileName> file;
    /// The offset of the Program command that uses this file.
    /// In a loop, that command uses it on every iteration.
    std::optional<std::size_t> taken_at;
    std::uint64_t work_groups = 0;
    int printed_counters = 0;
};

/// The scene so far, and the state that one command leaves for the next. Private to scene/.
struct SceneBuilder {
    Diagnostics& reported;
    const Values& given; ///< The values that --set gives to Variables.
    Scene scene;
    Diagnostics diagnostics; ///< The diagnostics of the command that is being run.
    /// The offset and the code of each reported diagnostic.
    std::set<std::pair<std::size_t, std::string>> reported_at;

    Script script;
    ExpressionScope names;

    MatrixStack model;
    MatrixStack texture;
    bool editing_texture_matrix = false;
    DrawState state;
    DynamicDrawState dynamic;      ///< The changing parts of `state` and of the current Program.
    shape::Vertex vertex;          ///< The current normal and texture coordinates.
    std::optional<Draw> open_list; ///< The draw that a glBegin has started, until its glEnd.
    std::optional<glm::vec4> background;
    FirstOutput background_output;
    bool mipmaps = true;
    bool gstap = false;
    bool materials = false;

    /// The camera that a CameraBegin has started, until its CameraEnd.
    std::optional<std::size_t> open_camera;
    std::map<std::optional<std::size_t>, CameraBuildState> camera_states;

    std::size_t program = 0;   ///< The index of the current Program.
    SceneProgram next_program; ///< The stages and geometry types for the next Program command.
    std::optional<Location> unlinked_stage;
    std::map<std::string, int> program_counts;
    std::map<ProgramRunKey, std::size_t> program_runs;
    std::vector<ProgramBuildState> program_states{1}; ///< One for each of the scene's Programs.
    ComputeBuildState compute;

    // These are the places where fixes add lines.
    Location first_command;     ///< A missing Variable goes above the file's first command.
    Location current_command;   ///< The whole of the command that is being run.
    Location last_list_command; ///< The latest glBegin or glVertex. A missing glEnd goes below it.

    MatrixStack& matrices() { return editing_texture_matrix ? texture : model; }
    void add_step(const Step& step) { scene.passes.back().steps.push_back(step); }

    /// A draw in the current state, not yet in the scene.
    Draw make_draw(const Location& where, Shape shape) const;
    void add_draw(Draw draw);

    /// Returns a command's number if it is whole and from `least` to `most`. Otherwise reports an error.
    std::optional<int> whole_number(const glib::Command& command, std::size_t index, int least, int most);

    /// Moves `diagnostics` to `reported`, except those that the same place had on
    /// an earlier iteration of a loop.
    void flush_diagnostics();
    bool has_reported(const Location& where) const;
    void report(const Failure& failure);
    void report_redefinition(std::string_view thing, const glib::Word& name, const Location& first);
};

/// Three of a command's numbers, from `first` on.
inline glm::vec3 vector_at(const glib::Command& command, std::size_t first) {
    return {command.number(first), command.number(first + 1), command.number(first + 2)};
}

/// A command's red, green, blue and alpha, from `first` on.
inline glm::vec4 color_at(const glib::Command& command, std::size_t first) {
    return {vector_at(command, first), command.number(first + 3)};
}

/// Which of OpenGL's `names` the word is, in any letter case and with or without "gl_".
std::optional<std::size_t> find_gl_name(std::string_view word, std::span<const std::string_view> names);

/// Calls find_gl_name(). If the word is not found, reports that it is not `what`,
/// and advises a near match or `example`.
std::optional<std::size_t> read_gl_name(SceneBuilder& builder, const glib::Word& word,
                                        std::span<const std::string_view> names, std::string_view what,
                                        std::string_view example);

/// Reads a primitive such as "gl_triangles", in any letter case and with or without "gl_".
/// Reports any other word.
std::optional<Primitive> read_primitive(SceneBuilder& builder, const glib::Word& word);

/// The 2D texture that a unit now holds. Reports an error if there is none.
std::optional<std::size_t> texture_2d_on(SceneBuilder& builder, const glib::Number& unit);

/// Reports a unit that holds no `what`, and advises `command`, which makes one.
void report_missing_texture(SceneBuilder& builder, const glib::Number& unit, std::string_view what,
                            std::string_view command);

/// Notes that the scene needs OpenGL 4.3 for this command.
void need_compute(SceneBuilder& builder, const glib::Command& command);

/// Ends a glBegin that is still open, with a warning.
void close_open_list(SceneBuilder& builder);

/// Reports cameras that never began or never ended, and invalid clipping planes.
void finish_cameras(SceneBuilder& builder);

/// One function for each row of the command table.
namespace commands {
#define GLIBVIEW_DECLARE_COMMAND(name, aliases, forms)                                                       \
    void name(SceneBuilder& builder, const glib::Command& command);
GLIBVIEW_COMMANDS(GLIBVIEW_DECLARE_COMMAND) // NOLINT(readability-identifier-naming): as GLIB spells them.
#undef GLIBVIEW_DECLARE_COMMAND
} // namespace commands

} // namespace glibview::scene

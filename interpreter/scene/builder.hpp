#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "scene/formulas.hpp"
#include "scene/scene.hpp"
#include "scene/script.hpp"

#include <map>

namespace glibview {

struct Placement {
    glm::mat4 matrix{1};
    std::optional<LinkIndex> link; ///< In its place, once a transform can change.
};

struct MatrixStack {
    Placement top;
    std::vector<Placement> saved;
};

/// What makes one run of a Program command differ from another: the command, its files and its primitives.
using ProgramRun = std::tuple<std::size_t, std::string, std::optional<Primitive>, std::optional<Primitive>>;

struct ProgramNotes {
    std::map<std::string, std::size_t> parameter_indices;
    TermIndex first_result = 0;
};

struct CameraNotes {
    Location first_use; ///< A UseCamera may stand above its camera.
    Location clipping;
    Location
        last_command; ///< The latest command that describes this camera. A missing CameraEnd goes below it.
};

struct ComputeNotes {
    std::optional<FileName> file;
    std::optional<std::size_t> taken_at; ///< The offset of its Program, which in a loop takes it each time.
    std::uint64_t work_groups = 0;
    int printed_counters = 0;
};

/// The scene so far, and the state that one command leaves for the next. Private to scene/.
struct Builder {
    Diagnostics& reported;
    const Values& given; ///< By --set, to Variables.
    Scene scene;
    Diagnostics diagnostics;                                   ///< Of the command under way.
    std::set<std::pair<std::size_t, std::string>> reported_at; ///< Offsets and codes.

    Script script;
    Names names;

    MatrixStack model;
    MatrixStack texture;
    bool editing_texture_matrix = false;
    DrawState state;
    DrawMotion motion;             ///< Of `state`, and of the present Program.
    shape::Vertex vertex;          ///< The current normal and texture coordinates.
    std::optional<Draw> open_list; ///< Between glBegin and glEnd.
    std::optional<glm::vec4> background;
    Results background_results;
    bool mipmaps = true;
    bool gstap = false;
    bool materials = false;

    std::optional<std::size_t> open_camera; ///< Between CameraBegin and CameraEnd.
    std::map<std::optional<std::size_t>, CameraNotes> camera_notes;

    std::size_t program = 0; ///< The present one.
    Program next_program;    ///< Its stages and geometry types.
    std::optional<Location> unlinked_stage;
    std::map<std::string, int> program_counts;
    std::map<ProgramRun, std::size_t> program_runs;
    std::vector<ProgramNotes> program_notes{1}; ///< For each of the scene's.
    ComputeNotes compute;

    // These are the places where fixes add lines.
    Location first_command;     ///< A missing Variable goes above the file's first command.
    Location current_command;   ///< The whole of the command that is being run.
    Location last_list_command; ///< The latest glBegin or glVertex. A missing glEnd goes below it.

    MatrixStack& matrices() { return editing_texture_matrix ? texture : model; }
    void add_step(const Step& step) { scene.passes.back().steps.push_back(step); }

    /// A draw in the current state, not yet in the scene.
    Draw make_draw(const Location& where, Shape shape) const;
    void add_draw(Draw draw);

    /// One of a command's numbers, if it is whole and within these ends. Otherwise it reports that.
    std::optional<int> whole_number(const glib::Command& command, std::size_t index, int least, int most);

    /// Moves `diagnostics` to `reported`, but for those that a place has had on an earlier turn of a loop.
    void pass_on_diagnostics();
    bool has_reported(const Location& where) const;
    void report(const Failure& failure);
    void report_second_name(std::string_view thing, const glib::Word& name, const Location& first);
};

/// Three of a command's numbers.
inline glm::vec3 vector_at(const glib::Command& command, std::size_t first) {
    return {command.number(first), command.number(first + 1), command.number(first + 2)};
}

/// A command's red, green, blue and alpha, from `first` on.
inline glm::vec4 color_at(const glib::Command& command, std::size_t first) {
    return {vector_at(command, first), command.number(first + 3)};
}

/// Which of OpenGL's `names` the word is, in any letter case and with or without "gl_".
std::optional<std::size_t> find_gl_name(std::string_view word, std::span<const std::string_view> names);

/// The same, reporting that any other word is not `what`, such as `example`.
std::optional<std::size_t> read_gl_name(Builder& builder, const glib::Word& word,
                                        std::span<const std::string_view> names, std::string_view what,
                                        std::string_view example);

/// "gl_triangles", in any letter case and with or without "gl_". Reports any other word.
std::optional<Primitive> read_primitive(Builder& builder, const glib::Word& word);

/// The 2D texture that a unit now holds. It reports that there is none.
std::optional<std::size_t> flat_texture_on(Builder& builder, const glib::Number& unit);

/// Reports a unit that holds no `what`, and advises `command`, which makes one.
void report_missing_texture(Builder& builder, const glib::Number& unit, std::string_view what,
                            std::string_view command);

/// Notes that the scene needs OpenGL 4.3 for this command.
void need_compute(Builder& builder, const glib::Command& command);

/// Ends a glBegin that is still open, with a warning.
void close_open_list(Builder& builder);

/// Reports cameras that never began or never ended, and planes that they can't have.
void finish_cameras(Builder& builder);

/// One function for each row of the command table.
namespace commands {
#define GLIBVIEW_DECLARE_COMMAND(name, aliases, forms)                                                       \
    void name(Builder& builder, const glib::Command& command);
GLIBVIEW_COMMANDS(GLIBVIEW_DECLARE_COMMAND) // NOLINT(readability-identifier-naming): as GLIB spells them.
#undef GLIBVIEW_DECLARE_COMMAND
} // namespace commands

} // namespace glibview

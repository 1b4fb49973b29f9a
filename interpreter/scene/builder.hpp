#pragma once

#include "base/diagnostics.hpp"
#include "glib/command.hpp"
#include "scene/scene.hpp"

#include <map>

namespace glibview {

struct MatrixStack {
    glm::mat4 top{1};
    std::vector<glm::mat4> saved;
};

/// The scene so far, and the state that one command leaves for the next. Private to scene/.
struct Builder {
    Diagnostics& diagnostics;
    Scene scene;

    MatrixStack model;
    MatrixStack texture;
    bool editing_texture_matrix = false;
    DrawState state;
    shape::Vertex vertex;          ///< The current normal and texture coordinates.
    std::optional<Draw> open_list; ///< Between glBegin and glEnd.
    std::optional<glm::vec4> background;
    bool mipmaps = true;
    bool gstap = false;
    bool materials = false;

    Program next_program; ///< Its stages and geometry types.
    std::optional<Location> unlinked_stage;
    std::map<std::string, int> program_counts;
    std::map<std::string, std::size_t> parameter_indices; ///< Of the current Program.

    MatrixStack& matrices() { return editing_texture_matrix ? texture : model; }
    void add_step(Step step) { scene.passes.back().steps.push_back(step); }

    /// A draw in the current state, not yet in the scene.
    Draw make_draw(const Location& where, Shape shape) const;
    void add_draw(Draw draw);
};

/// Three of a command's numbers.
inline glm::vec3 vector_at(const glib::Command& command, std::size_t first) {
    return {command.number(first), command.number(first + 1), command.number(first + 2)};
}

/// "gl_triangles", in any letter case and with or without "gl_". Reports any other word.
std::optional<Primitive> read_primitive(Builder& builder, const glib::Word& word);

/// Ends a glBegin that is still open, with a warning.
void close_open_list(Builder& builder);

/// One function for each row of the command table.
namespace commands {
#define GLIBVIEW_DECLARE_COMMAND(name, aliases, forms)                                                       \
    void name(Builder& builder, const glib::Command& command);
GLIBVIEW_COMMANDS(GLIBVIEW_DECLARE_COMMAND)
#undef GLIBVIEW_DECLARE_COMMAND
} // namespace commands

} // namespace glibview

#pragma once

#include "load/cpp_scene/scene_writer.hpp"
#include "load/load_context.hpp"
#include "load/sceneless/guess_numbers.hpp"
#include "load/sceneless/guess_textures.hpp"

namespace glibview::load {

/// Writes the Program commands for a C++ program's draws, with their values, their Keytimes and their
/// textures. A value that could not be read is guessed, with a note.
class ProgramWriter {
public:
    ProgramWriter(LoadContext& context, const cpp::Program& program, SceneWriter& writer, Source opened);

    /// Writes a Program command, unless the last one would be the same.
    void write(const cpp::ShaderInputs& inputs);
    /// Writes the commands that all the Programs need.
    void finish();

    /// The shaders of one of the C++ program's shader programs. Null if a file can't be read.
    const glsl::ShaderProgram* shaders_of(std::size_t program) { return analysed(program).shaders.get(); }

private:
    struct Analysed {
        scene::PerStage<std::optional<scene::FileName>> files;
        std::shared_ptr<const glsl::ShaderProgram> shaders;
        /// The guess for each uniform. It is kept so that the draws of one program can share a Program
        /// command.
        std::map<std::string, std::string> guesses;
    };

    struct Assignment {
        std::string uniform;
        std::string value;
        std::string keytimes; ///< The uniform's Keytimes command, or empty.
        Location where;
    };

    Analysed& analysed(std::size_t program);
    std::vector<Assignment> assignments_for(const cpp::ShaderInputs& inputs);
    Assignment read_value(const cpp::UniformValue& value, const glsl::Type& type, bool has_control);
    std::optional<int> unit_for(const cpp::ShaderInputs& inputs, const glsl::Uniform& sampler, int unit);
    std::optional<std::string> texture_files(const cpp::Texture& texture);
    Assignment guess(std::size_t program, const glsl::Uniform& uniform, const Location& where);

    LoadContext& context_;
    const cpp::Program& program_;
    SceneWriter& writer_;
    Source opened_;
    scene::Scene
        guessing_scene_; ///< A scene with GuessNames, which tells the uniforms that glibview supplies.
    std::map<std::size_t, Analysed> analysed_;
    NumberGuesser numbers_;
    TextureGuesser textures_;
    std::map<std::pair<int, std::string>, int> units_; ///< The scene's unit for a C++ unit with some files.
    std::set<cpp::TextureSlot> filled_slots_;
    std::string last_command_;
    scene::PerStage<std::string> last_stages_;
    bool guesses_names_ = false;
};

} // namespace glibview::load

#pragma once

#include "glsl/semantics/program.hpp"

#include <set>

namespace glibview::load {

/// Gives the textures of one scene their units, and gives a sampler noise or a test picture.
class TextureGuesser {
public:
    /// Reserves the units that samplers name with layout(binding = n). Call this before add() or guess().
    void reserve_bindings(const glsl::ShaderProgram& shaders);

    /// Keeps a unit for a texture that the caller makes.
    void reserve(int unit) { taken_.insert(unit); }
    int take_free_unit();

    /// Adds a texture that is not a guess, and returns its unit. `rest` is the text that follows the unit.
    int add(std::string_view command, std::string_view rest);

    struct Guess {
        int unit = 0;
        std::string_view description; ///< Words for a message, such as "a test picture".
    };
    /// Guesses a sampler's texture. Returns nothing if no command can make a texture for it.
    std::optional<Guess> guess(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform);

    /// The commands that make the textures so far, each on a line.
    const std::string& commands() const { return commands_; }

private:
    std::set<int> taken_;
    std::map<std::string_view, int> units_; ///< The key is the command without its unit.
    std::string commands_;
};

} // namespace glibview::load

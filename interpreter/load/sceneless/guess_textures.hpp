#pragma once

#include "glsl/semantics/program.hpp"

#include <set>

namespace glibview {

/// Gives the textures of one scene their units, and gives a sampler noise or a test picture.
class TextureGuesser {
public:
    /// Keeps the units that samplers name by layout(binding = n) for them. Call it before the rest.
    void reserve_bindings(const glsl::Program& shaders);

    /// Adds a texture that is no guess, and returns its unit. `rest` is the text that follows the unit.
    int add(std::string_view command, std::string_view rest);

    struct Guess {
        int unit = 0;
        std::string_view description; ///< "a test picture".
    };
    /// Nothing for a uniform that no command can make a texture for.
    std::optional<Guess> guess(const glsl::Program& shaders, const glsl::Uniform& uniform);

    /// That make the textures guessed so far, each on a line.
    const std::string& commands() const { return commands_; }

private:
    int take_free_unit();

    std::set<int> taken_;
    std::map<std::string_view, int> units_; ///< By the rest of the command.
    std::string commands_;
};

} // namespace glibview

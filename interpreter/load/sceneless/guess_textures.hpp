#pragma once

#include "glsl/semantics/program.hpp"

#include <set>

namespace glibview {

/// Gives each sampler of one program noise or a test picture.
class TextureGuesser {
public:
    /// `shaders` must outlive it.
    explicit TextureGuesser(const glsl::Program& shaders);

    struct Guess {
        int unit = 0;
        std::string_view description; ///< "a test picture".
    };
    /// Nothing for a uniform that no command can make a texture for.
    std::optional<Guess> guess(const glsl::Uniform& uniform);

    /// That make the textures guessed so far, each on a line.
    const std::string& commands() const { return commands_; }

private:
    const glsl::Program& shaders_;
    std::set<int> taken_;
    std::map<std::string_view, int> units_; ///< By the rest of the command.
    std::string commands_;
};

} // namespace glibview

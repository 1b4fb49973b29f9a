#pragma once

#include "cli/console.hpp"

#include <span>

namespace glibview::cli {

struct LspOptions {
    std::vector<Path> assets;
    bool prints_lexicon = false;
};

/// Whether the word "lsp" among the program's arguments names a scene, and not the subcommand. The subcommand
/// must come first. In a terminal, a file or a folder that is called "lsp" wins.
bool is_lsp_a_scene(std::span<const std::string> arguments);

/// Serves the Language Server Protocol on standard input and output, until the editor ends it or goes away.
ExitCode run_lsp(const LspOptions& options);

} // namespace glibview::cli

#include "cli/lsp_command.hpp"

#include "base/find_file.hpp"
#include "language/lsp/framing.hpp"
#include "language/lsp/server.hpp"
#include "language/lsp/uri.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"
#include "system/process.hpp"

#include <algorithm>
#include <cerrno>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#else
#include <unistd.h>
#endif

namespace glibview::cli {
namespace {

/// The URI of the installed pages of the message codes, or an empty text.
std::string installed_code_pages() {
    // These are the places in the Windows zip, in an installed prefix, in glibview.app, and beside a build
    // folder.
    for (const char* documents : {".", "../share/doc/glibview", "../Resources", ".."}) {
        const Path folder =
            (system::executable_path().parent_path() / documents / "docs/reference/codes").lexically_normal();
        if (system::disk().stamp(folder / "unknown-name.md").exists)
            return language::lsp::uri_of_path(folder);
    }
    return "";
}

/// Waits for input, and returns all that has arrived. The result is empty at the end of the input.
std::string read_available_input() {
    std::string bytes(std::size_t{1} << 16, '\0');
    while (true) {
        const auto count = read(fileno(stdin), bytes.data(), static_cast<unsigned>(bytes.size()));
        if (count >= 0 || errno != EINTR)
            return bytes.substr(0, count > 0 ? static_cast<std::size_t>(count) : 0);
    }
}

} // namespace

bool is_lsp_a_scene(std::span<const std::string> arguments) {
    const auto word = std::ranges::find(arguments, "lsp");
    if (word != arguments.begin() || arguments.empty())
        return word != arguments.end();
    return is_terminal(stdin) && find_file(system::disk(), *word, Path()).found;
}

ExitCode run_lsp(const LspOptions& options) {
    if (options.prints_lexicon) {
        write_text(stdout, language::lsp::lexicon_text());
        return ExitCode::success;
    }
#ifdef _WIN32
    _setmode(fileno(stdin), _O_BINARY);
    _setmode(fileno(stdout), _O_BINARY);
#endif
    language::lsp::ServerOptions settings{.code_pages_uri = installed_code_pages()};
    std::ranges::transform(options.assets, std::back_inserter(settings.assets), system::absolute_path);
    language::lsp::Server server(system::disk(), std::move(settings));
    language::lsp::FrameReader reader;
    while (!server.has_exited()) {
        const std::string bytes = read_available_input();
        if (bytes.empty())
            break;
        for (const std::string& reply : server.handle_all(reader.take(bytes)))
            write_text(stdout, language::lsp::framed(reply));
    }
    return server.was_shut_down() ? ExitCode::success : ExitCode::errors;
}

} // namespace glibview::cli

#include "system/examples.hpp"

#include "system/disk.hpp"
#include "system/process.hpp"

namespace glibview::system {

std::optional<Path> examples_folder() {
    return examples_folder_of(executable_path());
}

std::optional<Path> examples_folder_of(const Path& executable) {
    if (executable.empty())
        return std::nullopt;
    // The first is in the Windows zip and, as a link, in a build folder. The second is in an installed
    // prefix, and the third in glibview.app.
    for (const char* place : {"examples", "../share/glibview/examples", "../Resources/examples"}) {
        std::error_code error;
        const Path folder = std::filesystem::canonical(executable.parent_path() / place, error);
        // Any folder might have an "examples" of its own.
        if (!error && disk().stamp(folder / "oval.glib").exists)
            return folder;
    }
    return std::nullopt;
}

} // namespace glibview::system

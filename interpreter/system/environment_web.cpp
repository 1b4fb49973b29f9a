#include "base/text.hpp"
#include "system/environment.hpp"
#include "system/examples.hpp"

// A page has no links and no home, and works in the root of its files.
namespace glibview::system {

/// The page lists the examples and the recent scenes itself.
std::optional<Path> examples_folder() {
    return std::nullopt;
}

const Path& initial_working_folder() {
    static const Path root = "/";
    return root;
}

void enter_folder(const Path& /*folder*/) {}

Path absolute_path(const Path& path) {
    const Path full = (initial_working_folder() / path).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

Path canonical_path(const Path& path) {
    return absolute_path(path);
}

Path resolve_typed_path(std::string_view text, const Path& folder) {
    return absolute_path(folder / to_path(trimmed(text)));
}

std::string display_path(const Path& path) {
    return to_utf8(absolute_path(path).relative_path());
}

} // namespace glibview::system

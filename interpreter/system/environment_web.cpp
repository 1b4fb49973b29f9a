#include "base/text.hpp"
#include "system/environment.hpp"
#include "system/examples.hpp"

// A page has no links and no home, and works in the root of its files.
namespace glibview {

/// The page lists the examples and the recent scenes itself.
std::optional<Path> examples_folder() {
    return std::nullopt;
}

Path config_folder() {
    return {};
}

Path state_folder() {
    return "state";
}

const Path& first_working_folder() {
    static const Path root = "/";
    return root;
}

void enter_folder(const Path& /*folder*/) {}

Path full_path(const Path& path) {
    const Path full = (first_working_folder() / path).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

Path true_path(const Path& path) {
    return full_path(path);
}

Path typed_path(std::string_view text, const Path& folder) {
    return full_path(folder / to_path(trimmed(text)));
}

std::string short_path(const Path& path) {
    return to_utf8(path);
}

} // namespace glibview

#include "system/environment.hpp"

#include "base/text.hpp"

#include <uv.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace glibview::system {
namespace {

Path own_folder(const char* on_windows, const char* elsewhere, const char* by_default) {
    const std::string chosen = environment_variable(this_system == System::windows ? on_windows : elsewhere);
    if (!chosen.empty())
        return to_path(chosen) / "glibview";
    if (home_folder().empty())
        return {};
    return home_folder() / (this_system == System::macos ? "Library/Application Support" : by_default) /
           "glibview";
}

} // namespace

std::string environment_variable(const char* name) {
    constexpr std::size_t longest = 32768; // Windows' own limit.
    std::string value(longest, '\0');
    std::size_t size = value.size();
    return value.substr(0, uv_os_getenv(name, value.data(), &size) == 0 ? size : 0);
}

Path home_folder() {
    static const Path home =
        to_path(environment_variable(this_system == System::windows ? "USERPROFILE" : "HOME"));
    return home;
}

Path config_folder() {
    return own_folder("APPDATA", "XDG_CONFIG_HOME", ".config");
}

Path state_folder() {
    return own_folder("LOCALAPPDATA", "XDG_STATE_HOME", ".local/state");
}

const Path& initial_working_folder() {
    std::error_code is_gone;
    static const Path first = std::filesystem::current_path(is_gone);
    return first;
}

void enter_folder(const Path& folder) {
    std::error_code is_gone;
    std::filesystem::current_path(folder, is_gone);
}

Path absolute_path(const Path& path) {
    std::error_code ignored;
    Path full = std::filesystem::absolute(path.empty() ? "." : path, ignored).lexically_normal();
    return full.has_filename() ? full : full.parent_path();
}

Path canonical_path(const Path& path) {
    std::error_code error;
    const Path found = std::filesystem::weakly_canonical(absolute_path(path), error);
    return error ? absolute_path(path) : found;
}

Path resolve_typed_path(std::string_view text, const Path& folder) {
    text = trimmed(text);
    if (text.size() >= 2 && text.front() == text.back() && (text.front() == '"' || text.front() == '\''))
        text = text.substr(1, text.size() - 2);
    if (text == "~" || text.starts_with("~/"))
        return absolute_path(home_folder() / to_path(text.substr(text == "~" ? 1 : 2)));
    return absolute_path(folder / to_path(text));
}

std::string display_path(const Path& path) {
    const Path inside = path.lexically_relative(home_folder());
    if (this_system == System::windows || inside.empty() || *inside.begin() == "..")
        return to_utf8(path);
    return inside == "." ? "~" : "~/" + to_utf8(inside);
}

void tune_allocator_for_frames() {
#ifdef __GLIBC__
    constexpr int megabyte = 1 << 20;
    mallopt(M_MMAP_THRESHOLD, 32 * megabyte);
    mallopt(M_TRIM_THRESHOLD, 64 * megabyte);
    mallopt(M_TOP_PAD, 16 * megabyte);
#endif
}

} // namespace glibview::system

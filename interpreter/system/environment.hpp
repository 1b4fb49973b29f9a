#pragma once

#include "base/files.hpp"

namespace glibview {

enum class System { linux_or_bsd, macos, windows, browser };

#if defined(__EMSCRIPTEN__)
constexpr System this_system = System::browser;
#elif defined(_WIN32)
constexpr System this_system = System::windows;
#elif defined(__APPLE__)
constexpr System this_system = System::macos;
#else
constexpr System this_system = System::linux_or_bsd;
#endif

/// In UTF-8; empty if it is not set.
std::string environment_variable(const char* name);

Path home_folder();

/// glibview's own, among the user's settings. It may not exist yet.
Path config_folder();

/// Likewise, for what is kept between runs but is no setting.
Path state_folder();

/// The working folder's name at the first call.
const Path& first_working_folder();

/// Makes it the working folder, if it exists. A folder that has been deleted and made again, as by
/// `git checkout`, is another, and must be entered anew.
void enter_folder(const Path& folder);

/// From the root, without "." or "..".
Path full_path(const Path& path);

/// The same, through any links, so that a file has one name.
Path true_path(const Path& path);

/// A path as people type or paste one: perhaps quoted, starting with "~", or relative to `folder`.
Path typed_path(std::string_view text, const Path& folder);

/// With "~" for the home folder, where that is the custom.
std::string short_path(const Path& path);

/// For a process through which picture after picture goes: memory that one frees is kept for the next, where
/// the allocator would give it back to the system.
void keep_memory_for_pictures();

} // namespace glibview

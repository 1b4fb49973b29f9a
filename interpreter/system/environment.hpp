#pragma once

#include "base/files.hpp"

namespace glibview::system {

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

/// The variable's value in UTF-8, or an empty string if it is not set.
std::string environment_variable(const char* name);

Path home_folder();

/// The folder for glibview's settings. It may not exist yet.
Path config_folder();

/// The folder for data that is kept between runs but is not a setting. It may not exist yet.
Path state_folder();

/// The working folder's name at the first call.
const Path& initial_working_folder();

/// Makes `folder` the working folder, if it exists. A folder that has been deleted and made again, as by `git
/// checkout`, is a different folder, and must be entered again.
void enter_folder(const Path& folder);

/// The absolute path, without "." or "..".
Path absolute_path(const Path& path);

/// The absolute path with symbolic links resolved, so that a file has only one name.
Path canonical_path(const Path& path);

/// Resolves a path that a user has typed or pasted.
/// It may be quoted, start with "~", or be relative to `folder`.
Path resolve_typed_path(std::string_view text, const Path& folder);

/// The path as it is shown to the user, with "~" for the home folder except on Windows.
std::string display_path(const Path& path);

/// Makes the allocator keep freed memory for the next frame, and not return it to the system. Call this in a
/// process that handles many frames.
void tune_allocator_for_frames();

} // namespace glibview::system

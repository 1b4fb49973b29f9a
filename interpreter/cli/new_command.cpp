#include "cli/new_command.hpp"

#include "base/embedded.hpp"
#include "base/printable.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::cli {
namespace {

constexpr std::array<std::string_view, 3> starter_extensions{".glib", ".vert", ".frag"};

/// glman has no quotes, so the name must be one word of a .glib; and of a command line.
bool is_plain_name(std::string_view name) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '-' ||
               c == '_' || c == '.' || static_cast<unsigned char>(c) > 127;
    };
    return !name.empty() && name[0] != '.' && name[0] != '-' && std::ranges::all_of(name, is_plain);
}

Status write_starter(const Path& folder, const std::string& name) {
    std::error_code error;
    const auto path_of = [&](std::string_view extension) {
        return folder / to_path(name + std::string(extension));
    };
    for (const std::string_view extension : starter_extensions) {
        if (std::filesystem::exists(std::filesystem::symlink_status(path_of(extension), error)))
            return Failure{fmt::format("'{}' already exists, so nothing was written; choose another name",
                                       to_utf8(path_of(extension)))};
    }
    if (!folder.empty()) {
        std::filesystem::create_directories(folder, error);
        if (error)
            return Failure{fmt::format("cannot make the folder '{}': {}", to_utf8(folder), error.message())};
    }

    std::vector<system::PendingFile> files;
    for (const std::string_view extension : starter_extensions) {
        std::string text(embedded_file(fmt::format("shaders/starter/scene{}", extension)));
        constexpr std::string_view blank = "@NAME@";
        for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at))
            text.replace(at, blank.size(), name);
        auto file = system::PendingFile::create(path_of(extension));
        if (!file)
            return file.failure();
        if (Status written = file->write(text); !written)
            return written;
        files.push_back(std::move(*file));
    }
    return system::commit_all(files);
}

} // namespace

ExitCode run_new(const Path& name) {
    const std::string stem = to_utf8(is_glib_name(name) ? name.stem() : name.filename());
    if (!is_plain_name(stem))
        return fail(
            ExitCode::usage,
            fmt::format("'{}' cannot be used as a name; use letters, digits, '-' and '_', as in my-scene",
                        to_utf8(name)));
    if (const Status written = write_starter(name.parent_path(), stem); !written)
        return fail(ExitCode::errors, written.error());

    const std::string path = to_utf8(name.parent_path() / to_path(stem));
    const std::string_view quote = path.find(' ') == std::string::npos ? "" : "\"";
    write_text(stdout, fmt::format("Wrote {0}.glib, {0}.vert and {0}.frag. To see the scene:\n\n"
                                   "    glibview {1}{0}.glib{1}\n",
                                   printable(path), quote));
    return ExitCode::success;
}

} // namespace glibview::cli

#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/unicode.hpp"
#include "cpp/program.hpp"
#include "language/features.hpp"
#include "load/load_context.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language {
namespace {

/// This bound keeps a rename quick in a folder that holds far more than one project.
constexpr std::size_t max_files_for_rename = 5000;

/// Where a name leads from a folder. A file that is missing is taken to be where the name says.
FileLink link_to(const OverlayFiles& files, const Location& where, std::string name) {
    const Path folder = where.file->path().parent_path();
    const FileSearch search = find_file(files, name, folder);
    if (search.found && !files.list(*search.found))
        return {where, files.canonical(*search.found), true};
    std::ranges::replace(name, '\\', '/');
    // A full path from another machine stands for the file beside the scene.
    const bool is_full = name.starts_with('/') || name.find(':') == 1;
    return {where, (folder / (is_full ? to_path(name).filename() : to_path(name))).lexically_normal(), false};
}

void add_scene_links(const OverlayFiles& files, const Source& text, std::vector<FileLink>& links) {
    for (const glib::Statement& statement : glib::parse_tree(text).statements) {
        if (!statement.command || statement.spec->signatures.back().empty() ||
            statement.spec->signatures.back().back().kind != glib::ArgumentKind::file)
            continue;
        for (const glib::Word& word : statement.command->words) {
            if (!word.where.file)
                continue;
            FileLink link = link_to(files, word.where, word.text);
            // A fragment shader's name may be followed by that of one of its passes.
            if (const std::size_t mark = word.text.rfind('#'); !link.exists && mark != std::string::npos) {
                link = link_to(files, word.where, word.text.substr(0, mark));
                link.suffix = word.text.substr(mark);
            }
            links.push_back(std::move(link));
        }
    }
}

/// A shader names a file after #include. A C++ program may name one in any string.
void add_source_links(const OverlayFiles& files, const Source& text, std::vector<FileLink>& links) {
    std::deque<std::string> spliced_text;
    const glsl::Tokenized typed = glsl::tokenize(text->text(), 0, limits::shader_tokens, spliced_text);
    const bool is_program = cpp::is_source_name(text->path());
    for (glsl::TokenSpan rest = typed.tokens; rest.size() > 1; rest = rest.subspan(1)) {
        const bool is_include = glsl::starts_directive(rest[0]) && rest[1].text == "include";
        if (is_program ? rest[0].kind != glsl::tok::quoted : !is_include)
            continue;
        const glsl::TokenSpan name = is_program ? rest.first(1) : glsl::first_line(rest).subspan(2);
        const std::string written = glsl::joined_line(name);
        if (written.size() < 3 || !(written.ends_with('"') || written.ends_with('>')))
            continue;
        const Location where{text, name.front().offset,
                             name.back().offset + name.back().length - name.front().offset};
        if (FileLink link = link_to(files, where, written.substr(1, written.size() - 2));
            link.exists || !is_program)
            links.push_back(std::move(link));
    }
}

void add_files_below(const Files& files, const Path& folder, std::vector<Path>& paths) {
    const auto entries = files.list(folder);
    for (const FolderEntry& entry : entries ? *entries : std::vector<FolderEntry>()) {
        if (entry.name.starts_with('.') || paths.size() >= max_files_for_rename)
            continue;
        paths.push_back(folder / to_path(entry.name));
        if (entry.is_folder)
            add_files_below(files, folder / to_path(entry.name), paths);
    }
}

TextEdit relinked(const FileLink& link, const Path& target, const Path& folder) {
    const std::u8string route = target.lexically_relative(folder).generic_u8string();
    const std::string name = std::string(route.begin(), route.end()) + link.suffix;
    if (is_glib_name(link.where.file->path()))
        return {link.where, load::quoted_if_needed(name)};
    return {link.where, fmt::format("{}{}{}", link.where.text().front(), name, link.where.text().back())};
}

} // namespace

std::vector<FileLink> file_links(const Workspace& workspace, const Source& text, load::TextKind kind) {
    std::vector<FileLink> links;
    (kind == load::TextKind::scene ? add_scene_links : add_source_links)(workspace.files(), text, links);
    return links;
}

Fix rename_file(const Workspace& workspace, const Path& from, const Path& to) {
    std::vector<Path> paths;
    for (const Path& root : workspace.roots())
        add_files_below(workspace.files(), root, paths);
    const std::string name = case_folded(to_utf8(from.filename()));
    Fix fix{fmt::format("Rename {} to {}", to_utf8(from.filename()), to_utf8(to.filename())), {}};
    for (const Path& path : paths) {
        const bool is_moved = path == from && to.parent_path() != from.parent_path();
        const auto text = read_source(workspace.files(), path);
        if (!text || (!is_moved && case_folded((*text)->text()).find(name) == std::string::npos))
            continue;
        const auto kind = is_glib_name(path) ? load::TextKind::scene : load::TextKind::shader;
        for (const FileLink& link : file_links(workspace, *text, kind)) {
            if (link.exists && (is_moved || link.target == from))
                fix.edits.push_back(relinked(link, link.target == from ? to : link.target,
                                             (is_moved ? to : path).parent_path()));
        }
    }
    return fix;
}

} // namespace glibview::language

#include "language/workspace.hpp"

#include "load/sceneless/stage_files.hpp"

#include <algorithm>

namespace glibview::language {
namespace {

/// A file with no main() whose name states no stage was probably written to be included.
bool is_library(const Path& path, const Source& text) {
    return !load::stage_by_name(path) && text && text->text().find("main") == std::string::npos;
}

/// Whether a problem of a made-up scene is also a problem of `document`, for which that scene was made.
bool concerns_lone_shader(const Diagnostic& problem, const Path& file, const Document& document) {
    if (file != document.path)
        return !load::stage_by_name(file); // Another stage may have a real scene, in which it is correct.
    // The shader that includes a library may bring main(), and declare the names that the library uses.
    return !is_library(file, document.text) ||
           (problem.code != "no-main"_code && problem.code != "unknown-name"_code);
}

/// Moves a problem that is in no file of the user's to the top of `fallback`, and drops such places and
/// fixes.
Diagnostic in_users_files(Diagnostic problem, const Analysis& analysis, const Source& fallback) {
    const auto is_elsewhere = [&](const auto& placed) { return !analysis.path_of(placed.where.file); };
    if (is_elsewhere(problem)) {
        if (problem.where.line() > 0)
            problem.message = file_and_line(problem.where) + ": " + problem.message;
        problem.where = {fallback};
    }
    std::erase_if(problem.related, is_elsewhere);
    std::erase_if(problem.fixes,
                  [&](const Fix& fix) { return std::ranges::any_of(fix.edits, is_elsewhere); });
    return problem;
}

} // namespace

Workspace::Workspace(const Files& saved, std::vector<Path> assets)
    : files_(saved), loader_(files_, {.assets = std::move(assets)}) {}

void Workspace::set_text(const Source& text, load::TextKind kind) {
    open_documents_[text->path()] = kind;
    files_.lay_over(text);
}

void Workspace::close(const Path& path) {
    open_documents_.erase(path);
    searches_.erase(path);
    files_.remove(path);
}

void Workspace::set_roots(std::vector<Path> roots) {
    roots_ = std::move(roots);
    searches_.clear();
}

void Workspace::set_active_scene(std::optional<Path> scene) {
    active_scene_ = std::move(scene);
}

load::TextKind Workspace::kind_of(const Path& path) const {
    if (const auto open = open_documents_.find(path); open != open_documents_.end())
        return open->second;
    return is_glib_name(path) ? load::TextKind::scene : load::TextKind::shader;
}

std::shared_ptr<const Analysis> Workspace::analysis_of(const Path& path) {
    CachedAnalysis& cached = analyses_[path];
    cached.was_used = true;
    if (!cached.analysis || !files_.still_has(cached.analysis->loaded().dependencies))
        cached.analysis = std::make_shared<const Analysis>(loader_.load_text(path, kind_of(path)), files_);
    return cached.analysis;
}

std::vector<Path> Workspace::candidates_for(const Path& shader) {
    auto [search, is_new] = searches_.try_emplace(shader);
    if (is_new || !files_.still_has(search->second.stamps))
        search->second = search_near(files_, shader, roots_);

    std::vector<Path> candidates;
    const auto add = [&](const Path& path) {
        if (std::ranges::count(candidates, path) == 0)
            candidates.push_back(path);
    };
    if (active_scene_)
        add(*active_scene_);
    for (const auto& [path, kind] : open_documents_) {
        if (kind == load::TextKind::scene)
            add(path);
    }
    std::ranges::for_each(search->second.candidates, add);
    return candidates;
}

std::vector<std::shared_ptr<const Analysis>> Workspace::find_analyses(const Path& path, std::size_t most) {
    std::vector<std::shared_ptr<const Analysis>> found;
    for (const Path& candidate :
         kind_of(path) == load::TextKind::shader ? candidates_for(path) : std::vector<Path>()) {
        if (const auto analysis = analysis_of(candidate); analysis->text_at(path))
            found.push_back(analysis);
        if (found.size() == most)
            break;
    }
    if (found.empty())
        found.push_back(analysis_of(path));
    return found;
}

std::vector<std::shared_ptr<const Analysis>> Workspace::analyses_using(const Path& path) {
    return find_analyses(files_.canonical(path), std::numeric_limits<std::size_t>::max());
}

Document Workspace::document(const Path& path) {
    Document found{files_.canonical(path)};
    found.kind = kind_of(found.path);
    found.analysis = find_analyses(found.path, 1).front();
    found.text = found.analysis->text_at(found.path);
    if (!found.text) // It isn't plain text, and its analysis has the error for that.
        found.text = make_source(found.path, "");
    return found;
}

std::map<Path, Diagnostics> Workspace::problems() {
    std::map<Path, Diagnostics> by_file;
    for (const auto& open : open_documents_) {
        const Document own = document(open.first);
        const Analysis& analysis = *own.analysis;
        const Source main_text = analysis.text_at(analysis.loaded().path);
        for (const Diagnostic& found : analysis.loaded().diagnostics.all()) {
            Diagnostic problem = in_users_files(found, analysis, main_text ? main_text : own.text);
            const Path file = files_.canonical(problem.where.file->path());
            if (analysis.has_scene() || concerns_lone_shader(problem, file, own))
                by_file[file].add(std::move(problem));
        }
    }
    std::erase_if(analyses_, [](auto& entry) { return !entry.second.was_used; });
    for (auto& entry : analyses_)
        entry.second.was_used = false;
    return by_file;
}

} // namespace glibview::language

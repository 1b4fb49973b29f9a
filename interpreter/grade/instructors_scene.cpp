#include "grade/instructors_scene.hpp"

#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "grade/download/references.hpp"
#include "load/loader.hpp"
#include "scene/build_scene.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

namespace glibview::grade {
namespace {

archive::StoredFile stored_on_disk(const Path& path) {
    return {real_path(path), {}, system::disk().stamp(path).size};
}

bool has_same_name(const Path& a, const Path& b) {
    return equal_ignoring_case(to_utf8(a.filename()), to_utf8(b.filename()));
}

template <class Visit>
void for_each_shader(const scene::Scene& scene, Visit visit) {
    for (const scene::SceneProgram& program : scene.programs) {
        for (const scene::Stage stage : scene::all_stages) {
            if (program.files[stage])
                visit(stage, program.files[stage]->name);
        }
    }
}

/// The files that the student's own scenes name as shaders.
scene::PerStage<std::set<Path>> shaders_in_use(const Submission& submission,
                                               archive::NestedZipReader& zip_reader) {
    scene::PerStage<std::set<Path>> used;
    for (const auto& [path, stored] : submission.files) {
        const auto text = is_glib_name(path) && stored.size <= limits::text_file_bytes
                              ? zip_reader.read(stored)
                              : Failure();
        if (!text)
            continue;
        Diagnostics not_graded;
        const Path folder = path.parent_path();
        for_each_shader(scene::build_scene(make_source(path, *text), not_graded),
                        [&](scene::Stage stage, const std::string& name) {
                            const std::string wanted =
                                to_utf8((folder / scene_relative_path(name)).lexically_normal());
                            for (const auto& file : submission.files) {
                                if (equal_ignoring_case(to_utf8(file.first), wanted))
                                    used[stage].insert(file.first);
                            }
                        });
    }
    return used;
}

template <class Wanted>
std::vector<Path> paths_where(const Submission& submission, Wanted is_wanted) {
    std::vector<Path> paths;
    for (const auto& file : submission.files) {
        if (is_wanted(file.first))
            paths.push_back(file.first);
    }
    return paths;
}

std::string missing_shader_message(const Submission& submission, const Path& route, scene::Stage stage) {
    std::vector<std::string> names;
    for (const Path& path :
         paths_where(submission, [&](const Path& own) { return load::stage_by_name(own) == stage; }))
        names.push_back("'" + to_utf8(path) + "'");
    return fmt::format(
        "the {} shader '{}' was not handed in{}", scene::stage_names[stage], to_utf8(route.filename()),
        names.size() > 1 ? fmt::format(", and glibview cannot tell which of {} to use in its place",
                                       fmt::join(names, ", "))
                         : "");
}

} // namespace

Result<InstructorsScene> InstructorsScene::read(const Path& path, std::span<const Path> assets) {
    const auto source = read_source(system::disk(), path);
    if (!source)
        return source.failure();
    Diagnostics problems;
    const scene::Scene written = scene::build_scene(*source, problems);
    if (const auto error = std::ranges::find(problems.all(), Severity::error, &Diagnostic::severity);
        error != problems.all().end())
        return *error;

    InstructorsScene scene;
    scene.name_ = path.filename();
    const Path folder = path.parent_path();
    for_each_shader(written, [&](scene::Stage stage, const std::string& name) {
        if (std::ranges::count(scene.shaders_, scene_relative_path(name), &ShaderSlot::relative_path) > 0)
            return;
        ShaderSlot& shader = scene.shaders_.emplace_back(ShaderSlot{scene_relative_path(name), stage});
        if (const auto own = find_file(system::disk(), name, folder).found)
            shader.own = stored_on_disk(*own);
        // The scene's own folder holds the solution, even if it is also among the assets.
        for (const Path& other : assets) {
            const auto found =
                find_file(system::disk(), to_utf8(shader.relative_path.filename()), other).found;
            if (found && !shader.supplied && real_path(other) != real_path(folder))
                shader.supplied = stored_on_disk(*found);
        }
    });
    if (scene.shaders_.empty())
        return Failure{fmt::format("'{}' names no shader for the students' to replace", to_utf8(path))};

    const auto loaded = load::Loader(system::disk(), {}).load(path);
    for (const auto& [file, stamp] : loaded->dependencies) {
        const bool is_shader =
            std::ranges::count(loaded->shader_files, file) > 0 || load::stage_by_name(file);
        if (!stamp.exists || system::disk().list(file))
            continue;
        const bool is_from_folder = folder.empty() ? file.is_relative() : is_within(file, folder);
        const Path route = is_from_folder ? file.lexically_relative(folder) : file.filename();
        const auto is_this = [&](const ShaderSlot& shader) {
            return has_same_name(shader.relative_path, route);
        };
        if (std::ranges::none_of(scene.shaders_, is_this))
            (is_shader ? scene.includes_ : scene.files_)[route] = stored_on_disk(file);
    }
    return scene;
}

FileReferences InstructorsScene::references() const {
    FileReferences names;
    for (const ShaderSlot& shader : shaders_)
        names.add_name(to_generic_path(shader.relative_path));
    return names;
}

std::vector<std::optional<Path>> InstructorsScene::match_shaders(const Submission& submission,
                                                                 archive::NestedZipReader& zip_reader) const {
    const scene::PerStage<std::set<Path>> used = shaders_in_use(submission, zip_reader);
    std::vector<std::optional<Path>> matches(shaders_.size());
    scene::PerStage<std::vector<std::size_t>> unmatched;
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        const ShaderSlot& shader = shaders_[index];
        const auto named = paths_where(
            submission, [&](const Path& path) { return has_same_name(path, shader.relative_path); });
        const auto rank = [&](const Path& path) {
            return std::pair(!used[shader.stage].contains(path), std::distance(path.begin(), path.end()));
        };
        if (!named.empty())
            matches[index] = *std::ranges::min_element(named, {}, rank);
        else if (!shader.supplied)
            unmatched[shader.stage].push_back(index);
    }
    for (const scene::Stage stage : scene::all_stages) {
        const auto spare = paths_where(submission, [&](const Path& path) {
            return (used[stage].empty() ? load::stage_by_name(path) == stage : used[stage].contains(path)) &&
                   std::ranges::count(matches, std::optional(path)) == 0;
        });
        if (spare.size() == 1 && unmatched[stage].size() == 1)
            matches[unmatched[stage][0]] = spare[0];
    }
    return matches;
}

InstructorsScene::PlacedScene InstructorsScene::place_among(const Submission& submission,
                                                            archive::NestedZipReader& zip_reader) const {
    const std::vector<std::optional<Path>> matches = match_shaders(submission, zip_reader);
    Path home;
    bool has_fragment_shader = false;
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        home = matches[index] ? matches[index]->parent_path() : home;
        has_fragment_shader =
            has_fragment_shader || (matches[index] && shaders_[index].stage == scene::Stage::fragment);
    }

    PlacedScene placed{.files = submission.files};
    const auto at_home = [&](const Path& route) { return (home / route).lexically_normal(); };
    const Location whole{make_source(submission.path, "")};
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        const auto& [route, stage, own, supplied] = shaders_[index];
        if (const std::optional<Path>& match = matches[index]) {
            const Path folder = match->parent_path();
            // The shader may include the files next to it.
            for (const auto& [path, stored] : submission.files) {
                if (is_within(path, folder))
                    placed.files.try_emplace(at_home(route.parent_path() / path.lexically_relative(folder)),
                                             stored);
            }
            placed.files[at_home(route)] = submission.files.at(*match);
            const auto copies =
                paths_where(submission, [&](const Path& path) { return has_same_name(path, *match); });
            if (copies.size() > 1)
                placed.diagnostics.note("stand-in"_code, whole,
                                        fmt::format("of {} files called '{}', '{}' is run", copies.size(),
                                                    to_utf8(match->filename()), to_utf8(*match)));
            if (!has_same_name(*match, route))
                placed.diagnostics.note("stand-in"_code, whole,
                                        fmt::format("'{}' is run as '{}'", to_utf8(*match), to_utf8(route)));
        } else if (supplied) {
            placed.files[at_home(route)] = *supplied;
        } else if (own && has_fragment_shader) {
            placed.files[at_home(route)] = *own;
            for (const auto& [included, stored] : includes_)
                placed.files.try_emplace(at_home(included), stored);
            placed.diagnostics.warning("not-handed-in"_code, whole,
                                       missing_shader_message(submission, route, stage) +
                                           "; the instructor's is used");
        } else {
            placed.diagnostics.error("not-handed-in"_code, whole,
                                     missing_shader_message(submission, route, stage));
        }
    }
    if (std::ranges::count(matches, std::optional<Path>()) == std::ssize(matches) &&
        !placed.diagnostics.has_errors())
        placed.diagnostics.error("not-handed-in"_code, whole, "none of the scene's shaders was handed in");
    for (const auto& [route, stored] : files_)
        placed.files[at_home(route)] = stored;
    placed.scene = placed.diagnostics.has_errors() ? Path() : at_home(name_);
    return placed;
}

} // namespace glibview::grade

#include "grade/instructors_scene.hpp"

#include "base/find_file.hpp"
#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"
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

/// One of a student's scenes, and the files of theirs that it names as shaders.
struct OwnScene {
    Path path;
    std::vector<std::pair<scene::Stage, Path>>
        shaders; ///< The paths are relative to the submission's folder.
};

std::vector<OwnScene> read_own_scenes(const Submission& submission, std::span<const Path> paths,
                                      archive::NestedZipReader& zip_reader) {
    std::map<std::string, Path> by_folded_name;
    for (const auto& [path, stored] : submission.files)
        by_folded_name[case_folded(to_generic_path(path))] = path;
    std::vector<OwnScene> scenes;
    for (const auto& [path, stored] : submission.files) {
        const bool is_wanted = scenes.size() < limits::submission_scenes &&
                               stored.size <= limits::text_file_bytes && load::is_scene_name(path) &&
                               std::ranges::count(paths, submission.path / path) > 0;
        const auto text = is_wanted ? zip_reader.read(stored) : Failure();
        if (!text)
            continue;
        OwnScene& scene = scenes.emplace_back(OwnScene{submission.path / path});
        for (const auto& [stage, shader] : shaders_named_in(make_source(path, *text))) {
            if (const auto file = by_folded_name.find(case_folded(to_generic_path(shader)));
                file != by_folded_name.end())
                scene.shaders.emplace_back(stage, file->second);
        }
    }
    return scenes;
}

/// The scene that names the most of the shaders that are run. A fragment shader counts for most.
Path scene_with_values(std::span<const OwnScene> scenes, std::span<const std::optional<Path>> matches) {
    Path best;
    std::size_t best_score = 0;
    for (const OwnScene& scene : scenes) {
        std::size_t score = 0;
        for (const std::optional<Path>& match : matches) {
            const auto named = std::ranges::find_if(
                scene.shaders, [&](const auto& shader) { return shader.second == match; });
            if (named != scene.shaders.end())
                score += named->first == scene::Stage::fragment ? matches.size() : 1;
        }
        if (score > std::exchange(best_score, std::max(best_score, score)))
            best = scene.path;
    }
    return best.empty() && scenes.size() == 1 ? scenes.front().path : best;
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

void note_stand_in(const Submission& submission, const Path& match, const Path& route, Diagnostics& notes) {
    const Location whole{make_source(submission.path, "")};
    const auto copies = paths_where(submission, [&](const Path& path) { return has_same_name(path, match); });
    if (copies.size() > 1)
        notes.note("stand-in"_code, whole,
                   fmt::format("of {} files called '{}', '{}' is run", copies.size(),
                               to_utf8(match.filename()), to_utf8(match)));
    if (!has_same_name(match, route))
        notes.note("stand-in"_code, whole,
                   fmt::format("'{}' is run as '{}'", to_utf8(match), to_utf8(route)));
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
    scene.path_ = path;
    const Path folder = path.parent_path();
    const auto add_shader = [&](scene::Stage stage, const std::string& name) {
        if (name.starts_with("builtin:") || std::ranges::count(scene.shaders_, name, &ShaderSlot::name) > 0)
            return;
        ShaderSlot& shader = scene.shaders_.emplace_back(ShaderSlot{name, stage});
        if (const auto own = find_file(system::disk(), name, folder).found)
            shader.own = *own;
        // The scene's own folder holds the solution, even if it is also among the assets.
        for (const Path& other : assets) {
            const auto found =
                find_file(system::disk(), to_utf8(scene_relative_path(name).filename()), other).found;
            if (found && !shader.supplied && real_path(other) != real_path(folder))
                shader.supplied = *found;
        }
    };
    for (const scene::SceneProgram& program : written.programs) {
        for (const scene::Stage stage : scene::all_stages) {
            if (program.files[stage])
                add_shader(stage, program.files[stage]->name);
        }
    }
    if (scene.shaders_.empty())
        return Failure{fmt::format("'{}' names no shader for the students' to replace", to_utf8(path))};

    const auto loaded = load::Loader(system::disk(), {}).load(path);
    for (const auto& dependency : loaded->dependencies) {
        const Path& file = dependency.first;
        const bool is_shader =
            std::ranges::count(loaded->shader_files, file) > 0 || load::stage_by_name(file);
        if (!dependency.second.exists || system::disk().list(file))
            continue;
        const auto is_this = [&](const ShaderSlot& shader) {
            return has_same_name(scene_relative_path(shader.name), file);
        };
        if (std::ranges::none_of(scene.shaders_, is_this))
            (is_shader ? scene.includes_ : scene.files_).push_back(file);
    }
    return scene;
}

FileReferences InstructorsScene::references() const {
    FileReferences names;
    for (const ShaderSlot& shader : shaders_)
        names.add_name(to_generic_path(scene_relative_path(shader.name)));
    return names;
}

std::vector<std::optional<Path>>
InstructorsScene::match_shaders(const Submission& submission,
                                const scene::PerStage<std::set<Path>>& used) const {
    std::vector<std::optional<Path>> matches(shaders_.size());
    scene::PerStage<std::vector<std::size_t>> unmatched;
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        const ShaderSlot& shader = shaders_[index];
        const Path route = scene_relative_path(shader.name);
        const auto named =
            paths_where(submission, [&](const Path& path) { return has_same_name(path, route); });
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
                                                            std::span<const Path> own_scenes,
                                                            archive::NestedZipReader& zip_reader) const {
    const std::vector<OwnScene> scenes = read_own_scenes(submission, own_scenes, zip_reader);
    scene::PerStage<std::set<Path>> used;
    for (const OwnScene& scene : scenes) {
        for (const auto& [stage, path] : scene.shaders)
            used[stage].insert(path);
    }
    const std::vector<std::optional<Path>> matches = match_shaders(submission, used);
    Path last_shader;
    bool has_fragment_shader = false;
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        last_shader = matches[index] ? submission.path / *matches[index] : last_shader;
        has_fragment_shader =
            has_fragment_shader || (matches[index] && shaders_[index].stage == scene::Stage::fragment);
    }

    PlacedScene placed{.students_file = submission.path};
    load::HandIn hand_in{scene_with_values(scenes, matches), last_shader.parent_path()};
    const auto lend = [&](const Path& path) { placed.lent_files[path] = stored_on_disk(path); };
    const Location whole{make_source(submission.path, "")};
    for (std::size_t index = 0; index < shaders_.size(); ++index) {
        const auto& [name, stage, own, supplied] = shaders_[index];
        const Path route = scene_relative_path(name);
        if (const std::optional<Path>& match = matches[index]) {
            hand_in.shaders[name] = submission.path / *match;
            note_stand_in(submission, *match, route, placed.diagnostics);
        } else if (supplied) {
            lend(hand_in.shaders[name] = *supplied);
        } else if (own && has_fragment_shader) {
            lend(hand_in.shaders[name] = *own);
            std::ranges::for_each(includes_, lend);
            placed.diagnostics.warning("not-handed-in"_code, whole,
                                       missing_shader_message(submission, route, stage) +
                                           "; the instructor's is used");
        } else {
            placed.diagnostics.error("not-handed-in"_code, whole,
                                     missing_shader_message(submission, route, stage));
        }
    }
    if (last_shader.empty() && !placed.diagnostics.has_errors())
        placed.diagnostics.error("not-handed-in"_code, whole, "none of the scene's shaders was handed in");
    if (placed.diagnostics.has_errors())
        return placed;
    std::ranges::for_each(files_, lend);
    placed.students_file = hand_in.scene.empty() ? last_shader : hand_in.scene;
    placed.hand_in = std::move(hand_in);
    return placed;
}

} // namespace glibview::grade

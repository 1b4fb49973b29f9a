#include "load/sceneless/stage_files.hpp"

#include "base/text.hpp"
#include "base/unicode.hpp"
#include "cpp/program.hpp"
#include "geometry/models/model.hpp"
#include "glsl/tools/shadertoy_export.hpp"

#include <algorithm>
#include <set>

namespace glibview::load {
namespace {

/// The extensions, or last words of a name, that mark each stage. Of two files for one stage, the one with
/// the earlier extension is taken.
constexpr scene::PerStage<std::string_view> stage_words{
    {"vert vs vsh vertex", "tesc tcs", "tese tes", "geom gs gsh geometry", "frag fs fsh fragment"}};

/// SHADERed names a fragment shader as Direct3D does, as in "BallPS.glsl".
/// As an ending, "ps" is PostScript's.
constexpr std::string_view pixel_words = "ps psh pixel";

struct StageFile {
    scene::Stage stage = scene::Stage::fragment;
    std::string stem;      ///< The stem, case-folded.
    std::string bare_stem; ///< The stem without its stage word: "toon" for "toon_vertex.glsl".
    std::size_t rank = 0;  ///< The extension's index in `stage_words`.
};

/// What comes before `word` at the end of `stem`, if it is a word of its own there.
std::optional<std::string> before_last_word(std::string_view stem, std::string_view word) {
    constexpr std::string_view separators = "._- ";
    if (lower_case(stem).ends_with("shader")) {
        stem.remove_suffix(std::string_view("shader").size());
        stem = stem.substr(0, stem.find_last_not_of(separators) + 1);
    }
    if (!lower_case(stem).ends_with(word))
        return std::nullopt;
    const std::string_view before = stem.substr(0, stem.size() - word.size());
    const bool is_capital = stem[before.size()] != word.front();
    if (!before.empty() && !is_capital && separators.find(before.back()) == std::string_view::npos)
        return std::nullopt;
    return case_folded(before.substr(0, before.find_last_not_of(separators) + 1));
}

/// With `takes_text`, a .txt counts as a .glsl does.
std::optional<StageFile> read_file_name(const Path& path, bool takes_text = false) {
    const std::string extension = lower_case_extension(path);
    const std::string stem = to_utf8(path.stem());
    const bool is_generic = extension == ".glsl" || (takes_text && extension == ".txt");
    for (const scene::Stage stage : scene::all_stages) {
        std::vector<std::string_view> words = split(stage_words[stage], " ");
        const auto ending = std::ranges::find_if(
            words, [&](std::string_view word) { return extension == "." + std::string(word); });
        if (ending == words.end() && !is_generic)
            continue;
        StageFile file{stage, case_folded(stem), case_folded(stem),
                       static_cast<std::size_t>(ending - words.begin())};
        if (stage == scene::Stage::fragment && is_generic)
            std::ranges::copy(split(pixel_words, " "), std::back_inserter(words));
        for (const std::string_view word : words) {
            if (const auto bare = before_last_word(stem, word))
                file.bare_stem = *bare;
        }
        if (!is_generic || file.bare_stem != file.stem || stage == scene::Stage::fragment)
            return file;
    }
    return std::nullopt;
}

} // namespace

std::optional<scene::Stage> stage_of_file(const Path& path) {
    const auto file = read_file_name(path);
    return file ? std::optional(file->stage) : std::nullopt;
}

bool holds_shader(const Source& file) {
    if (is_glib_name(file->path()))
        return false;
    if (stage_of_file(file->path()) || glsl::is_shadertoy_export(file))
        return true;
    for (int number = 1; number <= file->line_count(); ++number) {
        const std::string_view line = trimmed(file->line_text(number));
        if (line.starts_with('#') && !line.starts_with("#define")) // In a scene this is a comment.
            continue;
        const std::vector<std::string_view> words = split(line.substr(0, line.find("//")), " \t(;{}");
        const auto starts_entry_point = [](std::string_view first, std::string_view second) {
            return (first == "void" && second == "main") ||
                   ((first == "void" || first == "#define") && second == "mainImage");
        };
        if (std::ranges::adjacent_find(words, starts_entry_point) != words.end())
            return true;
    }
    return false;
}

bool may_hold_shader(const Path& path) {
    const std::string extension = lower_case_extension(path);
    return extension == ".txt" || extension == ".json";
}

std::optional<scene::Stage> stage_by_name(const Path& path) {
    const std::string extension = lower_case_extension(path);
    if (extension == scene::stage_extensions[scene::Stage::compute] || extension == ".cs")
        return scene::Stage::compute;
    const auto file = read_file_name(path);
    return file && (extension != ".glsl" || file->bare_stem != file->stem) ? std::optional(file->stage)
                                                                           : std::nullopt;
}

bool is_model_file(const Path& path) {
    return geometry::is_model_name(path);
}

bool is_scene_name(const Path& path) {
    return is_glib_name(path) || cpp::may_be_program(path);
}

bool can_be_opened(const Path& path) {
    return is_scene_name(path) || stage_of_file(path) || geometry::is_model_name(path);
}

scene::PerStage<std::string> stages_named_like(const Path& opened, std::span<const std::string> names) {
    const bool is_text = lower_case_extension(opened) == ".txt";
    const std::optional<StageFile> own = read_file_name(opened, is_text);
    scene::PerStage<std::string> stages;
    scene::PerStage<std::optional<std::tuple<bool, bool, std::size_t>>> distances;
    for (const std::string& name : names) {
        const auto file = read_file_name(to_path(name), is_text);
        if (!own || !file || (file->stem != own->stem && file->bare_stem != own->bare_stem))
            continue;
        const std::tuple distance(file->stem != own->stem, to_path(name).stem() != opened.stem(), file->rank);
        if (auto& least = distances[file->stage]; !least || distance < *least) {
            least = distance;
            stages[file->stage] = name;
        }
    }
    stages[own ? own->stage : scene::Stage::fragment] = to_utf8(opened.filename());
    return stages;
}

std::vector<std::string> openable_files(std::span<const std::string> names) {
    std::set<std::string> with_vertex, with_fragment;
    for (const std::string& name : names) {
        if (const auto file = read_file_name(to_path(name)); file && file->stage == scene::Stage::vertex)
            with_vertex.insert({file->stem, file->bare_stem});
        else if (file && file->stage == scene::Stage::fragment)
            with_fragment.insert({file->stem, file->bare_stem});
    }
    std::vector<std::pair<int, std::string>> ranked;
    for (const std::string& name : names) {
        const Path path = to_path(name);
        const auto file = read_file_name(path);
        const auto is_in = [&](const std::set<std::string>& stems) {
            return stems.contains(file->stem) || stems.contains(file->bare_stem);
        };
        if (is_glib_name(path))
            ranked.emplace_back(0, name);
        else if (file && file->stage == scene::Stage::fragment) // A .glsl is often only included.
            ranked.emplace_back((is_in(with_vertex) ? 1 : 3) + (lower_case_extension(path) == ".glsl"), name);
        else if (file && file->stage == scene::Stage::vertex && !is_in(with_fragment))
            ranked.emplace_back(5, name);
        else if (geometry::is_model_name(path))
            ranked.emplace_back(6, name);
    }
    std::ranges::stable_sort(ranked, {}, [](const auto& entry) { return entry.first; });
    std::vector<std::string> openable;
    openable.reserve(ranked.size());
    for (auto& entry : ranked)
        openable.push_back(std::move(entry.second));
    return openable;
}

std::vector<std::string> file_names_in(const Files& files, const Path& folder) {
    std::vector<std::string> names;
    if (const auto entries = files.list(folder)) {
        for (const auto& [name, is_folder] : *entries) {
            if (!is_folder && !name.starts_with('.'))
                names.push_back(name);
        }
    }
    std::ranges::sort(names, {}, [](const std::string& name) { return std::pair(lower_case(name), name); });
    return names;
}

} // namespace glibview::load

#include "load/sceneless/openable_files.hpp"

#include "base/text.hpp"
#include "load/cpp_scene/make_cpp_scene.hpp"
#include "load/sceneless/scene_draft.hpp"
#include "load/sceneless/stage_files.hpp"
#include "load/uniforms/auto_uniforms.hpp"
#include "load/uniforms/uniform_index.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

using FileRole = OpenableFile::Role;
using UniformNames = std::set<std::string>;

/// What a .glib or a C++ program says of its shaders, and how well that fits them.
struct SceneOutline {
    std::string name;
    std::set<std::string> fragment_shaders; ///< Their file names, in lower case.
    UniformNames set;
    UniformNames read;
    bool lacks_a_shader = false;

    /// The number of uniforms that are set but not read, or read but not set.
    std::size_t misfit() const {
        std::vector<std::string> difference;
        std::ranges::set_symmetric_difference(set, read, std::back_inserter(difference));
        return difference.size();
    }

    /// The course's sample has shaders called "pattern", which draw a square at (uS0, uT0).
    bool descends_from_sample() const {
        return fragment_shaders == std::set<std::string>{"pattern.frag"} && set.contains("uS0") &&
               set.contains("uT0");
    }
    bool is_sample() const {
        return descends_from_sample() && (lacks_a_shader || (read.contains("uS0") && read.contains("uD")));
    }
    bool shares_a_shader_with(const SceneOutline& other) const {
        return std::ranges::any_of(
            fragment_shaders, [&](const std::string& own) { return other.fragment_shaders.contains(own); });
    }
};

/// Reads scenes and their shaders, and reports nothing.
class OutlineReader {
public:
    OutlineReader(const Files& files, const Path& folder)
        : loaded_{{folder / "scene"}}, context_{files, options_, cache_, progress_, loaded_} {}

    /// Returns nothing for a file that creates no shaders, as the course's library files don't.
    std::optional<SceneOutline> read_program(const std::string& name) {
        const auto source = context_.read_text(context_.folder() / to_path(name));
        if (!source) // Opening it will say why, as when an editor has saved it as UTF-16.
            return SceneOutline{.name = name, .lacks_a_shader = true};
        const std::string& text = (*source)->text();
        if (text.find("main") == std::string::npos && text.find("Display") == std::string::npos)
            return std::nullopt;
        constexpr int most_programs = 10;
        if (++programs_read_ > most_programs)
            return std::nullopt;
        const cpp::Program program = read_cpp_program(context_, *source);
        SceneOutline outline{name};
        for (const cpp::Draw& draw : program.draws) {
            for (const cpp::UniformValue& uniform : draw.inputs->uniforms)
                outline.set.emplace(split_element(uniform.name).array);
        }
        std::set<std::size_t> drawn;
        for (const cpp::Draw& draw : program.draws) {
            if (drawn.insert(draw.inputs->program).second)
                add_shaders(stage_files_of(context_, program.shader_programs[draw.inputs->program]), *source,
                            outline);
        }
        return drawn.empty() ? std::nullopt : std::optional(std::move(outline));
    }

    SceneOutline read_glib(const std::string& name) {
        SceneOutline outline{name};
        const auto source = context_.read_text(context_.folder() / to_path(name));
        if (!source)
            return outline;
        Diagnostics reported_by_loading;
        const scene::Scene scene = scene::build_scene(*source, reported_by_loading);
        constexpr std::size_t most_programs = 20;
        for (std::size_t i = 0; i < std::min(scene.programs.size(), most_programs); ++i) {
            for (const scene::Parameter& parameter : scene.programs[i].parameters)
                outline.set.emplace(split_element(parameter.name).array);
            if (i > 0)
                add_shaders(scene.programs[i].files, *source, outline);
        }
        return outline;
    }

private:
    void add_shaders(const scene::PerStage<std::optional<scene::FileName>>& files, const Source& opened,
                     SceneOutline& outline) {
        scene::PerStage<std::string> names;
        for (const scene::Stage stage : scene::all_stages)
            names[stage] = files[stage] ? files[stage]->name : "";
        const std::string& fragment = names[scene::Stage::fragment];
        outline.fragment_shaders.insert(lower_case(fragment.substr(fragment.find_last_of("/\\") + 1)));
        const scene::Scene plain = scene_of(plain_draft(names), opened);
        const auto shaders = read_shaders(context_, plain);
        outline.lacks_a_shader = outline.lacks_a_shader || !shaders;
        for (const glsl::Uniform& uniform :
             shaders ? std::span(shaders->uniforms) : std::span<const glsl::Uniform>()) {
            const bool is_supplied = uniform.has_initialiser || find_reserved_uniform(uniform.name) ||
                                     find_auto_uniform(plain, *shaders, uniform);
            if (uniform.used && (!is_supplied || outline.set.contains(uniform.name)))
                outline.read.insert(uniform.name);
        }
    }

    LoadOptions options_;
    AssetCache cache_;
    Progress progress_;
    LoadedScene loaded_;
    LoadContext context_;
    int programs_read_ = 0;
};

/// Whether a file is named as people name a copy, as in "sample.save.cpp" and "sample - Copy.cpp".
bool is_named_as_copy(const std::string& name) {
    const std::string stem = lower_case(to_utf8(to_path(name).stem()));
    const std::vector<std::string_view> words = split(stem, " ._-()0123456789");
    return std::ranges::any_of(split("save saved copy old orig original bak backup", " "),
                               [&](std::string_view word) { return std::ranges::count(words, word) > 0; });
}

/// Why `program` is the author's work and `glib` is not. Empty unless the files show that.
std::string reason_to_prefer(const SceneOutline& program, const SceneOutline& glib) {
    if (program.shares_a_shader_with(glib) && !program.lacks_a_shader) {
        const auto only_programs = std::ranges::find_if(glib.read, [&](const std::string& uniform) {
            return program.set.contains(uniform) && !glib.set.contains(uniform);
        });
        if (only_programs != glib.read.end() && program.misfit() < glib.misfit())
            return fmt::format("its shaders read '{}', which only {} sets", *only_programs, program.name);
    } else if (glib.is_sample() && !program.descends_from_sample()) {
        return fmt::format("it is the course's sample, and {} has other shaders", program.name);
    }
    return "";
}

/// The folder's C++ programs, with the likeliest first.
std::vector<SceneOutline> programs_among(std::span<const std::string> names, OutlineReader& reader) {
    std::vector<SceneOutline> programs;
    for (const std::string& name : names) {
        auto outline = cpp::may_be_program(to_path(name)) ? reader.read_program(name) : std::nullopt;
        if (outline)
            programs.push_back(std::move(*outline));
    }
    std::ranges::stable_sort(programs, {}, [](const SceneOutline& program) {
        return std::tuple(is_named_as_copy(program.name), program.lacks_a_shader, program.is_sample(),
                          program.misfit());
    });
    return programs;
}

/// Gives the .glib files in `openable` their roles, and adds the programs.
void weigh_programs(std::span<const SceneOutline> programs, OutlineReader& reader, const Path& folder,
                    std::vector<OpenableFile>& openable) {
    std::vector<SceneOutline> scenes;
    bool has_other_shaders = false;
    for (OpenableFile& file : openable) {
        const std::string name = to_utf8(file.path.filename());
        has_other_shaders =
            has_other_shaders || (stage_of_file(file.path) == scene::Stage::fragment &&
                                  !programs.front().fragment_shaders.contains(lower_case(name)));
        if (file.role != FileRole::scene)
            continue;
        SceneOutline glib = reader.read_glib(name);
        file.reason = reason_to_prefer(programs.front(), glib);
        if (file.reason.empty())
            scenes.push_back(std::move(glib));
        else
            file.role = FileRole::left_over;
    }
    for (const SceneOutline& program : programs) {
        const bool has_replaced_a_glib =
            &program == programs.data() &&
            std::ranges::count(openable, FileRole::left_over, &OpenableFile::role) > 0;
        const bool is_only_scene =
            scenes.empty() && !(program.is_sample() && has_other_shaders) && &program == programs.data();
        const bool has_own_shaders = !program.lacks_a_shader && !program.descends_from_sample() &&
                                     !is_named_as_copy(program.name) &&
                                     std::ranges::none_of(scenes, [&](const SceneOutline& other) {
                                         return program.shares_a_shader_with(other);
                                     });
        const bool is_scene = has_replaced_a_glib || is_only_scene || has_own_shaders;
        openable.push_back({folder / to_path(program.name), is_scene ? FileRole::scene : FileRole::left_over,
                            "", program.is_sample()});
        if (is_scene)
            scenes.push_back(program);
    }
}

} // namespace

std::vector<OpenableFile> openable_files_in(const Files& files, const Path& folder) {
    const std::vector<std::string> names = file_names_in(files, folder);
    std::vector<OpenableFile> openable;
    for (const std::string& name : openable_files(names))
        openable.push_back(
            {folder / to_path(name), is_glib_name(to_path(name)) ? FileRole::scene : FileRole::sceneless});
    OutlineReader reader(files, folder);
    if (const std::vector<SceneOutline> programs = programs_among(names, reader); !programs.empty())
        weigh_programs(programs, reader, folder, openable);
    std::ranges::stable_sort(openable, {}, &OpenableFile::role);
    if (!openable.empty())
        return openable;
    for (const std::string& name : names) {
        const Path path = folder / to_path(name);
        if (const auto text = may_hold_shader(path) ? read_source(files, path) : Failure();
            text && holds_shader(*text))
            openable.push_back({path, FileRole::sceneless});
    }
    return openable;
}

std::vector<OpenableFile> openable_files_below(const Files& files, const Path& folder) {
    constexpr std::size_t most_folders = 1000; // Links may make a folder's tree endless.
    std::vector<OpenableFile> openable;
    std::vector<Path> folders{folder};
    for (std::size_t i = 0; i < std::min(folders.size(), most_folders); ++i) {
        const Path current = folders[i];
        std::ranges::move(openable_files_in(files, current), std::back_inserter(openable));
        const std::size_t first = folders.size();
        const auto entries = files.list(current);
        for (const FolderEntry& entry : entries ? std::span(*entries) : std::span<const FolderEntry>()) {
            if (entry.is_folder && !entry.name.starts_with('.') && entry.name != "__MACOSX")
                folders.push_back(current / to_path(entry.name));
        }
        std::ranges::sort(std::span(folders).subspan(first));
    }
    std::ranges::stable_sort(openable, {}, [](const OpenableFile& file) {
        return std::tuple(file.role, file.is_sample, is_model_file(file.path));
    });
    return openable;
}

} // namespace glibview::load

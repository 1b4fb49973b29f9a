#include "load/sceneless/make_scene.hpp"

#include "base/text.hpp"
#include "glsl/semantics/preamble.hpp"
#include "load/controls/settings.hpp"
#include "load/sceneless/scene_draft.hpp"
#include "load/sceneless/stage_files.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

constexpr std::string_view headlight_shader = "builtin:headlight.vert";
constexpr std::string_view relief_shader = "builtin:relief.frag";

/// A vertex shader with no matrix, as for a picture's filter, would make a flat disc of a sphere.
bool draws_on_screen(const glsl::ShaderProgram& shaders) {
    const glsl::Shader& vertex = *shaders.shaders[scene::Stage::vertex];
    const auto transforms = [](const glsl::Expression& value) {
        return is_matrix(value.type) || value.calls("ftransform");
    };
    return vertex.feeds_fragments() && !shaders.source.is_supplied[scene::Stage::vertex] &&
           std::ranges::none_of(vertex.expressions, transforms);
}

/// Adds a built-in vertex or fragment shader where the user has none,
/// since OpenGL 1's fixed stage would give black.
void add_missing_stages(const glsl::ShaderProgram& shaders, const PreviewShape& subject,
                        scene::PerStage<std::string>& stages) {
    const glsl::Shader& last = *shaders.shaders[scene::Stage::fragment]->producer;
    if (stages[scene::Stage::fragment].empty() && last.find_built_in("gl_FrontColor") == nullptr)
        stages[scene::Stage::fragment] = relief_shader;
    if (stages[scene::Stage::vertex].empty() && subject.name != whole_view_shape)
        stages[scene::Stage::vertex] = headlight_shader;
}

std::vector<std::string> users_stages(const scene::PerStage<std::string>& stages) {
    std::vector<std::string> names(stages.items.begin(), stages.items.end());
    std::erase_if(names, [](const std::string& name) { return name.empty(); });
    return names;
}

/// Lists each guess that --set doesn't replace, as in "uKa = 0.2".
std::vector<std::string> list_guesses(const LoadContext& context, const SceneDraft& draft) {
    std::vector<std::string> guesses;
    std::set<std::string> listed; // Several passes may have the same guess.
    const auto add = [&](const DraftValue& value, const scene::ParameterKey& key) {
        const bool is_set = std::ranges::any_of(context.options.settings, [&](std::string_view setting) {
            return is_named(key, trimmed(setting.substr(0, setting.rfind('='))));
        });
        const std::string guess = fmt::format("{} = {}", value.uniform, value.description);
        if (!value.description.empty() && !is_set && listed.insert(guess).second)
            guesses.push_back(guess);
    };
    for (const DraftValue& variable : draft.variables)
        add(variable, scene::variable_key(variable.uniform));
    for (std::size_t i = 0; i < draft.programs.size(); ++i) {
        for (const DraftValue& value : draft.programs[i].values)
            add(value, context.loaded.scene.programs[i + 1].key(value.uniform));
    }
    return guesses;
}

void note_guesses(LoadContext& context, const SceneDraft& draft, std::vector<std::string> files,
                  const Source& opened) {
    const std::string last = files.back();
    files.pop_back();
    std::string note = fmt::format("there is no scene, so {}{}{} {} drawn on {}", fmt::join(files, ", "),
                                   files.empty() ? "" : " and ", last, files.empty() ? "is" : "are",
                                   draft.preview_shape.description);
    constexpr std::size_t most_listed = 40;
    const std::vector<std::string> guesses = list_guesses(context, draft);
    if (!guesses.empty())
        note += fmt::format("; these are guessed: {}",
                            fmt::join(std::span(guesses).first(std::min(guesses.size(), most_listed)), ", "));
    if (guesses.size() > most_listed)
        note += fmt::format(", and {} more", guesses.size() - most_listed);
    if (!guesses.empty() || draft.preview_shape.name != whole_view_shape)
        context.closing_notes.note("guessed-scene"_code, {opened}, note);
}

/// Replaces the draft's one Program with those that the shaders' own tool would run, and gives them values.
void add_passes(LoadContext& context, const Source& opened, const scene::Scene& plain,
                const std::shared_ptr<const glsl::ShaderProgram>& shaders, SceneDraft& draft) {
    const auto fragment_alone = [](const std::string& fragment) {
        scene::PerStage<std::string> stages;
        stages[scene::Stage::fragment] = fragment;
        return stages;
    };
    const scene::PerStage<std::string> stages = draft.programs.front().stages;
    const std::vector<GeneratedPass> passes = find_tool_passes(
        context, {.fragment = stages[scene::Stage::fragment], .shaders = shaders, .has_all_stages = true},
        [&](const std::string& fragment) {
            return read_shaders(context, scene_of(plain_draft(fragment_alone(fragment)), opened));
        });
    draft.programs.clear();
    for (const GeneratedPass& pass : passes)
        draft.programs.push_back({.name = pass.name,
                                  .stages = pass.has_all_stages ? stages : fragment_alone(pass.fragment),
                                  .draws_preview_shape = pass.has_all_stages});
    draft.animates = has_feedback(passes);
    draft.guesses_names = std::ranges::any_of(passes, [&](const GeneratedPass& pass) {
        return pass.shaders && has_guessed_names(plain, *pass.shaders);
    });
    choose_draft_values(plain, passes, draft);
}

/// Whether the draft has guesses, and nothing that the shader's author has asked for.
bool has_only_guesses(const SceneDraft& draft) {
    const std::vector<DraftValue>& values = draft.programs.front().values;
    return draft.programs.size() == 1 && (draft.guesses_names || !values.empty()) &&
           std::ranges::none_of(values, [](const DraftValue& value) { return value.description.empty(); });
}

} // namespace

void make_scene_for_shader(LoadContext& context, const Source& opened, bool with_guesses) {
    context.watch(context.folder().empty() ? "."
                                           : context.folder()); // Another stage's file may appear here later.
    const scene::PerStage<std::string> stages =
        stages_named_like(opened->path(), file_names_in(context.files, context.folder()));
    const bool is_lone = users_stages(stages).size() == 1 && !stages[scene::Stage::fragment].empty();
    const std::string& chosen = context.options.shape;

    SceneDraft draft = plain_draft(stages);
    scene::Scene plain = scene_of(draft, opened);
    auto shaders = read_shaders(context, plain);
    const auto needs_gstap = [](const auto& shader) { return shader && glsl::needs_gstap(*shader); };
    if (shaders && !is_lone && std::ranges::any_of(shaders->shaders.items, needs_gstap)) {
        draft.gstap = plain.programs.back().gstap = true;
        shaders = read_shaders(context, plain);
    }
    GeneratedScene& made = context.loaded.generated.emplace();
    if (shaders) {
        const std::string wanted =
            !chosen.empty() ? chosen
                            : std::string(is_lone || draws_on_screen(*shaders) ? whole_view_shape : "sphere");
        draft.preview_shape = choose_preview_shape(*shaders, wanted);
        add_missing_stages(*shaders, draft.preview_shape, draft.programs.front().stages);
        add_passes(context, opened, plain, shaders, draft);
        const bool draws_unaided =
            is_lone && wanted == whole_view_shape && shaders->environment == glsl::ShaderEnvironment::glman;
        if (draws_unaided && has_only_guesses(draft))
            made.has_guesses = with_guesses;
        if (made.has_guesses == false)
            draft = {.preview_shape = draft.preview_shape, .programs = {{.stages = stages}}};
    }
    made.text = glib_text(draft, opened->path());
    made.shape = draft.preview_shape.name;
    made.takes_any_shape = draft.preview_shape.is_of_triangles;
    context.loaded.scene = scene_of(draft, opened);
    note_guesses(context, draft, users_stages(stages), opened);
}

void make_scene_for_model(LoadContext& context) {
    const std::string name = to_utf8(context.loaded.path.filename());
    SceneDraft draft{
        .preview_shape = {name, name, fmt::format("Materials on\nModel {}\n", quoted_if_needed(name)), true}};
    draft.programs.emplace_back().stages[scene::Stage::vertex] = headlight_shader;
    context.loaded.generated = GeneratedScene{glib_text(draft, context.loaded.path)};
    context.loaded.scene = scene_of(draft, make_source(context.loaded.path, ""));
}

} // namespace glibview::load

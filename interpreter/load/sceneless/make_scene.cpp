#include "load/sceneless/make_scene.hpp"

#include "base/text.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/semantics/hosts.hpp"
#include "load/offered_uniforms.hpp"
#include "load/sceneless/guess_numbers.hpp"
#include "load/sceneless/guess_textures.hpp"
#include "load/sceneless/shapes.hpp"
#include "load/sceneless/stage_files.hpp"
#include "load/settings.hpp"
#include "load/supplied_uniforms.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>

namespace glibview {
namespace {

constexpr std::string_view stock_camera = "Perspective 50\nLookAt 0 0 3.5  0 0 0  0 1 0\n";
constexpr std::string_view headlight_shader = "builtin:headlight.vert";
constexpr std::string_view relief_shader = "builtin:relief.frag";

struct GuessedUniform {
    const glsl::Uniform* uniform = nullptr;
    std::string value;       ///< For the Program command. Empty for a sampler that has its own binding.
    std::string description; ///< For the note.
};

/// All that goes into the text.
struct Draft {
    PerStage<std::string> stages;
    bool gstap = false;
    bool guesses_names = false;
    Subject subject;
    std::string textures;
    std::vector<GuessedUniform> guesses;
};

std::string program_word(const Path& path) {
    std::string word = to_utf8(path.stem());
    std::ranges::replace_if(
        word, [](unsigned char c) { return c >= 128 || std::isalnum(c) == 0; }, '_');
    return word.empty() || std::isalpha(word.front()) == 0 ? "P" + word : word;
}

std::string glib_text(const Draft& draft, const Path& path) {
    constexpr PerStage<std::string_view> commands{
        {"Vertex  ", "TessControl", "TessEvaluation", "Geometry", "Fragment"}};
    const bool has_camera = draft.subject.name != whole_view_shape;
    std::string text = "##OpenGL GLIB\n\n";
    // Only Model fits its file to this camera. For the others the eye steps back.
    if (has_camera && (!draft.subject.is_model || draft.subject.is_of_triangles))
        text += fmt::format("{}\n", stock_camera);
    text += fmt::format("{}{}{}{}", draft.textures, draft.textures.empty() ? "" : "\n",
                        draft.gstap ? "GSTAP\n" : "", draft.guesses_names ? "GuessNames\n" : "");
    for (const Stage stage : all_stages) {
        if (!draft.stages[stage].empty())
            text += fmt::format("{} {}\n", commands[stage], as_one_word(draft.stages[stage]));
    }
    text += "Program  " + program_word(path);
    for (const GuessedUniform& guess : draft.guesses) {
        if (!guess.value.empty())
            text += fmt::format("  \\\n    {} {}", guess.uniform->name, guess.value);
    }
    const bool is_plain = !has_camera || draft.subject.is_model;
    return fmt::format("{}\n\n{}{}", text, is_plain ? "" : "Color 1 .6 .25\n", draft.subject.commands);
}

/// The text is in no file, so whatever a message may point at is moved to `opened`.
Scene scene_of(const Draft& draft, const Source& opened) {
    Diagnostics none;
    Scene scene = build_scene(make_source(opened->path(), glib_text(draft, opened->path())), none);
    const Location where{opened};
    scene.source = opened;
    for (Term& term : scene.motion.terms)
        term.offset = term.length = 0;
    scene.programs.resize(2);
    for (Program& program : scene.programs)
        program.where = where;
    Program& program = scene.programs.back();
    program.name = to_utf8(opened->path().stem());
    for (const Stage stage : all_stages) {
        if (!draft.stages[stage].empty())
            program.files[stage] = FileName{draft.stages[stage], where};
    }
    for (Parameter& parameter : program.parameters) {
        const auto guess = std::ranges::find(draft.guesses, parameter.name,
                                             [](const GuessedUniform& one) { return one.uniform->name; });
        parameter.where = guess == draft.guesses.end() ? where : guess->uniform->where;
    }
    for (Texture& texture : scene.textures) {
        texture.where = where;
        for (FileName& file : texture.files)
            file.where = where;
    }
    scene.fills_view = draft.subject.name == whole_view_shape;
    for (Draw& draw : scene.draws) {
        draw.where = where;
        if (auto* model = std::get_if<shape::Obj>(&draw.shape))
            model->file = {draft.subject.is_model ? draft.subject.name : model->file.name, where};
        if (scene.fills_view) { // It winds as glman's quad does, and has a wireframe.
            draw.shape = shape::Quad{shape::Plane::xy, 0, 1, 1, 1};
            draw.state.covers_target = false;
            scene.passes.front().shows_wireframe = true;
        }
    }
    return scene;
}

/// Its faults are reported when the scene that is made from it loads.
std::shared_ptr<const glsl::Program> read_shaders(const LoadJob& job, const Scene& scene) {
    LoadedScene trial{{job.loaded.path, job.loaded.dialect, scene}};
    LoadJob quiet{job.files, job.options, job.cache, job.progress, trial};
    load_programs(quiet);
    return trial.shaders.back();
}

bool has_guessed_names(const Scene& scene, const glsl::Program& shaders) {
    return glsl::has_guessed_attributes(*shaders.shaders[Stage::vertex]) ||
           std::ranges::any_of(shaders.uniforms, [&](const glsl::Uniform& uniform) {
               const auto offered = offered_uniform(scene, shaders, uniform);
               return uniform.used && offered && offered->is_guessed;
           });
}

/// A vertex shader with no matrix, as for a picture's filter, would make a flat disc of a sphere.
bool draws_on_screen(const glsl::Program& shaders) {
    const glsl::Shader& vertex = *shaders.shaders[Stage::vertex];
    const auto transforms = [](const glsl::Expression& value) {
        return is_matrix(value.type) || value.calls("ftransform");
    };
    return vertex.feeds_fragments() && !shaders.source.is_supplied[Stage::vertex] &&
           std::ranges::none_of(vertex.expressions, transforms);
}

/// "<0 0.2 1>" as "0.2".
std::string value_in_words(const std::string& value) {
    if (value.starts_with('$'))
        return "the clock";
    const std::vector<std::string_view> parts = split(value, "<> ");
    if (value.starts_with('<'))
        return std::string(parts[parts.size() / 2]);
    constexpr std::size_t most_numbers = 4;
    return parts.size() > most_numbers ? counted(parts.size(), "number") : value;
}

void guess_uniforms(const Scene& scene, const glsl::Program& shaders, Draft& draft) {
    NumberGuesser numbers;
    TextureGuesser textures(shaders);
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (!uniform.used || uniform.has_initialiser || supplied_uniform(uniform.name) ||
            offered_uniform(scene, shaders, uniform) ||
            (draft.subject.is_model && uniform.name == "uDiffuseMap"))
            continue;
        if (const auto value = numbers.guess(uniform)) {
            draft.guesses.push_back({&uniform, *value, value_in_words(*value)});
        } else if (const auto texture = textures.guess(uniform)) {
            constexpr int most_elements = 32;
            const std::vector<int> units(std::clamp(uniform.type.array_size, 1, most_elements),
                                         texture->unit);
            const std::string list = fmt::format("{}", fmt::join(units, " "));
            const std::string unit = uniform.type.array_size == 0 ? list : '[' + list + ']';
            draft.guesses.push_back(
                {&uniform, uniform.binding ? "" : unit, std::string(texture->description)});
        }
    }
    draft.textures = textures.commands();
}

/// Without a stage of the user's at either end, OpenGL 1's would give black.
void add_missing_stages(const glsl::Program& shaders, Draft& draft) {
    const glsl::Shader& last = *shaders.shaders[Stage::fragment]->producer;
    if (draft.stages[Stage::fragment].empty() && last.find_built_in("gl_FrontColor") == nullptr)
        draft.stages[Stage::fragment] = relief_shader;
    if (draft.stages[Stage::vertex].empty() && draft.subject.name != whole_view_shape)
        draft.stages[Stage::vertex] = headlight_shader;
}

std::vector<std::string> users_stages(const Draft& draft) {
    std::vector<std::string> names(draft.stages.items.begin(), draft.stages.items.end());
    std::erase_if(names,
                  [](const std::string& name) { return name.empty() || name.starts_with(built_in_prefix); });
    return names;
}

void note_guesses(LoadJob& job, const Draft& draft, const Source& opened) {
    std::vector<std::string> names = users_stages(draft);
    const std::string last = names.back();
    names.pop_back();
    const Program& program = job.loaded.scene.programs.back();
    std::string note = fmt::format("there is no scene, so {}{}{} {} drawn on {}", fmt::join(names, ", "),
                                   names.empty() ? "" : " and ", last, names.empty() ? "is" : "are",
                                   draft.subject.description);
    const auto is_set = [&](const std::string& name) {
        return std::ranges::any_of(job.options.settings, [&](std::string_view setting) {
            const ParameterKey key = program.key(name);
            return is_named(key, trimmed(setting.substr(0, setting.rfind('='))));
        });
    };
    constexpr std::size_t most_listed = 40;
    std::size_t count = 0;
    for (const GuessedUniform& guess : draft.guesses) {
        if (!is_set(guess.uniform->name) && ++count <= most_listed)
            note += fmt::format("{}{} = {}", count == 1 ? "; these are guessed: " : ", ", guess.uniform->name,
                                guess.description);
    }
    if (count > most_listed)
        note += fmt::format(", and {} more", count - most_listed);
    if (count > 0 || draft.subject.name != whole_view_shape)
        job.closing_notes.note("guessed-scene"_code, {opened}, note);
}

} // namespace

void make_scene_for_shader(LoadJob& job, const Source& opened, bool with_guesses) {
    job.watch(job.folder().empty() ? "." : job.folder()); // For a stage that is yet to be written.
    Draft draft{.stages = stages_named_like(opened->path(), file_names_in(job.files, job.folder())),
                .guesses_names = true,
                .subject = {.name = "sphere", .commands = "Sphere\n"}};
    const bool is_lone = users_stages(draft).size() == 1 && !draft.stages[Stage::fragment].empty();
    const std::string& chosen = job.options.shape;

    Scene plain = scene_of(draft, opened);
    auto shaders = read_shaders(job, plain);
    const auto needs_gstap = [](const auto& shader) { return shader && glsl::needs_gstap(*shader); };
    if (shaders && !is_lone && std::ranges::any_of(shaders->shaders.items, needs_gstap)) {
        draft.gstap = plain.programs.back().gstap = true;
        shaders = read_shaders(job, plain);
    }
    MadeScene& made = job.loaded.made.emplace();
    if (shaders) {
        const std::string wanted =
            !chosen.empty() ? chosen
                            : std::string(is_lone || draws_on_screen(*shaders) ? whole_view_shape : "sphere");
        draft.subject = choose_subject(*shaders, wanted);
        draft.guesses_names = has_guessed_names(plain, *shaders);
        guess_uniforms(plain, *shaders, draft);
        add_missing_stages(*shaders, draft);
        const bool draws_unaided =
            is_lone && wanted == whole_view_shape && shaders->host == glsl::Host::glman;
        if (draws_unaided && (draft.guesses_names || !draft.guesses.empty()))
            made.has_guesses = with_guesses;
        if (made.has_guesses == false)
            draft = {.stages = draft.stages, .subject = draft.subject};
    }
    made.text = glib_text(draft, opened->path());
    made.shape = draft.subject.name;
    made.takes_any_shape = draft.subject.is_of_triangles;
    job.loaded.scene = scene_of(draft, opened);
    note_guesses(job, draft, opened);
}

void make_scene_for_model(LoadJob& job) {
    const std::string name = to_utf8(job.loaded.path.filename());
    Draft draft{.subject = {name, name, fmt::format("Materials on\nModel {}\n", as_one_word(name)), true}};
    draft.stages[Stage::vertex] = headlight_shader;
    job.loaded.made = MadeScene{glib_text(draft, job.loaded.path)};
    job.loaded.scene = scene_of(draft, make_source(job.loaded.path, ""));
}

} // namespace glibview

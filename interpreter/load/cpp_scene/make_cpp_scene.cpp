#include "load/cpp_scene/make_cpp_scene.hpp"

#include "base/limits.hpp"
#include "load/cpp_scene/write_programs.hpp"
#include "load/cpp_scene/write_shapes.hpp"
#include "load/sceneless/scene_draft.hpp"
#include "load/sceneless/stage_files.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

bool is_unread(const cpp::Draw& draw) {
    return std::holds_alternative<std::monostate>(draw.shape);
}

/// Gives each model the name by which it is found. One that is missing becomes a shape that was not read.
void find_shapes(LoadContext& context, cpp::Program& program) {
    std::map<std::string, std::optional<std::string>> names;
    for (cpp::Draw& draw : program.draws) {
        auto* model = std::get_if<scene::FileName>(&draw.shape);
        if (model == nullptr)
            continue;
        const auto [entry, is_new] = names.try_emplace(model->name);
        if (is_new)
            entry->second = existing_name(context, model->name);
        if (is_new && !entry->second && context.options.shape.empty())
            context.loaded.diagnostics.warning(
                "missing-file"_code, model->where,
                fmt::format("cannot find '{}', so a shape of glibview's takes its place", model->name));
        if (entry->second)
            model->name = *entry->second;
        else
            draw.shape = {};
    }
}

void write_settings(SceneWriter& writer, const cpp::Program& program) {
    constexpr auto section = SceneWriter::Section::settings;
    constexpr int largest_window = 4096;
    if (const auto size = program.window_size;
        size && std::min(size->x, size->y) > 0 && std::max(size->x, size->y) <= largest_window)
        writer.add(section, fmt::format("WindowSize {} {}\n", size->x, size->y));
    std::string background = "Background";
    for (std::size_t i = 0; i < 3; ++i)
        background += ' ' + (i < program.background.size() && program.background[i].is_known
                                 ? writer.argument(program.background[i])
                                 : "0");
    writer.add(section, background + '\n');
}

void write_draws(SceneWriter& writer, ProgramWriter& programs, std::span<const cpp::Draw> draws) {
    const cpp::Matrix& camera = draws.front().matrix;
    write_camera(writer, camera);
    ShapeWriter shapes(writer);
    for (const cpp::ShaderInputs* written = nullptr; !draws.empty();) {
        const cpp::Draw& draw = draws.front();
        // The scene must stay small enough to be saved and opened again.
        if (writer.size_bytes() > limits::text_file_bytes / 2)
            return writer.note(draw.where,
                               "the program has too many vertices, so the later shapes are left out");
        if (!have_same_camera(draw.matrix, camera)) {
            writer.note(draw.where, "this shape is drawn with another camera, so it is left out");
            draws = draws.subspan(1);
            continue;
        }
        if (std::exchange(written, draw.inputs.get()) != draw.inputs.get())
            programs.write(*draw.inputs);
        draws = draws.subspan(shapes.write(draws));
    }
}

/// The program's camera and transforms suit only its own shape, so they go with it.
void write_preview(LoadContext& context, SceneWriter& writer, ProgramWriter& programs,
                   const cpp::Draw& draw) {
    const glsl::ShaderProgram* shaders = programs.shaders_of(draw.inputs->program);
    const PreviewShape shape =
        shaders != nullptr
            ? choose_preview_shape(*shaders, context.options.shape.empty() ? "sphere" : context.options.shape)
            : PreviewShape{.commands = "Sphere\n"};
    context.loaded.generated->shape = shape.name;
    context.loaded.generated->takes_any_shape = shape.is_of_triangles;
    writer.add(SceneWriter::Section::camera, std::string(stock_camera));
    programs.write(*draw.inputs);
    writer.add(SceneWriter::Section::body, (draw.state.blend ? "" : "Blend off\n") + shape.commands);
}

} // namespace

std::optional<std::string> existing_name(LoadContext& context, std::string name) {
    std::ranges::replace(name, '\\', '/');
    for (const std::string& candidate : {name, name.substr(name.rfind('/') + 1)}) {
        if (context.search(candidate, context.folder(), context.options.assets).found)
            return candidate;
    }
    return std::nullopt;
}

scene::PerStage<std::optional<scene::FileName>> stage_files_of(LoadContext& context,
                                                               const cpp::ShaderProgram& program) {
    scene::PerStage<std::optional<scene::FileName>> files;
    for (const scene::FileName& file : program.files) {
        if (const auto stage = stage_of_file(to_path(file.name)))
            files[*stage] = {existing_name(context, file.name).value_or(file.name), file.where};
    }
    return files;
}

cpp::Program read_cpp_program(LoadContext& context, const Source& opened) {
    return cpp::read_program(opened, [&](std::string_view name, const Source& from) {
        const FileSearch search = context.find_include(name, from->path().parent_path());
        return search.found ? context.read_text(*search.found) : search.found.failure();
    });
}

void make_scene_for_program(LoadContext& context, const Source& opened) {
    LoadedScene& loaded = context.loaded;
    cpp::Program program = read_cpp_program(context, opened);
    if (program.draws.empty()) {
        loaded.diagnostics.error(
            "no-scene"_code, {opened},
            "glibview finds no shaders in this program; it reads programs that make them as in "
            "'Pattern.Create(\"pattern.vert\", \"pattern.frag\")'");
        loaded.scene = empty_summary(loaded.path).scene;
        return;
    }
    find_shapes(context, program);

    loaded.generated.emplace();
    SceneWriter writer(program, opened, program.notes);
    ProgramWriter programs(context, program, writer, opened);
    write_settings(writer, program);
    if (!context.options.shape.empty() || std::ranges::all_of(program.draws, is_unread))
        write_preview(context, writer, programs, program.draws.front());
    else
        write_draws(writer, programs, program.draws);
    programs.finish();
    loaded.generated->text = writer.text();
    loaded.scene = writer.build();
    context.closing_notes.note(
        "guessed-scene"_code, {opened},
        "the scene is made from the text of this program, which is not compiled or run");
    context.closing_notes.append(program.notes);
}

} // namespace glibview::load

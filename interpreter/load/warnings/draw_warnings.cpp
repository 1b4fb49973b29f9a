#include "base/limits.hpp"
#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"
#include "load/uniforms/samplers.hpp"
#include "load/warnings/fixes.hpp"
#include "load/warnings/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::load {
namespace {

/// Names a texture that is on the sampler's unit but of another kind,
/// or else of its kind but on another unit.
void warn_about_empty_unit(LoadedScene& loaded, const scene::Draw& draw, const SamplerBinding& sampler) {
    const std::vector<scene::Texture>& textures = loaded.scene.textures;
    Diagnostic warning{fmt::format("'{}' reads unit {}, which has no {}, so it reads black",
                                   sampler.uniform->name, sampler.unit, to_string(sampler.kind)),
                       sampler.where, "empty-unit"_code, Severity::warning};
    const auto on_unit = std::ranges::find(textures, sampler.unit, &scene::Texture::unit);
    const auto of_kind = std::ranges::find(textures, sampler.kind, &scene::Texture::kind);
    if (on_unit != textures.end()) {
        warning.message +=
            fmt::format("; line {} puts a {} there", on_unit->where.line(), to_string(on_unit->kind));
        warning.related = {{on_unit->where, "this texture is on that unit"}};
    } else if (of_kind != textures.end()) {
        warning.message += fmt::format("; line {} puts one on unit {}", of_kind->where.line(), of_kind->unit);
        warning.related = {{of_kind->where, "this texture is of the right kind"}};
        const scene::Parameter* given = loaded.scene.programs[draw.program].find(sampler.uniform->name);
        if (given != nullptr && given->form == scene::ValueForm::number && !given->first_output)
            warning.fixes =
                if_glib_exists(loaded, {replacement(given->value_where, std::to_string(of_kind->unit))});
    }
    loaded.diagnostics.add(std::move(warning));
}

/// For an integer sampler, offers the sampler of floats that takes the same coordinates.
std::vector<Fix> sampler_type_fixes(const glsl::Uniform& uniform) {
    const std::string of_floats = std::string(uniform.type.name()).substr(1);
    const auto type = word_in_declaration(uniform, uniform.type.name());
    if (type && glsl::is_one_of(of_floats, "sampler1D sampler2D sampler3D samplerCube"))
        return {replacement(*type, of_floats)};
    return {};
}

void warn_about_samplers(LoadedScene& loaded, const scene::Draw& draw, const glsl::ShaderProgram& shaders) {
    const scene::Scene& scene = loaded.scene;
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (uniform.used && sampler_of(uniform.type) != nullptr && !texture_kind(uniform.type))
            loaded.diagnostics.warning("unsupported-sampler"_code, uniform.where,
                                       fmt::format("no command makes a texture for a {}; use a sampler1D, "
                                                   "sampler2D, sampler3D or samplerCube",
                                                   uniform.type.name()),
                                       sampler_type_fixes(uniform));
    }
    for (const SamplerBinding& sampler : samplers_of(loaded, draw.program, draw.dynamic.uniform_offset)) {
        const auto texture = scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (texture && !scene.programs[draw.program].is_compute() &&
            !glsl::has_double_buffers(shaders.environment) &&
            std::ranges::count(scene.passes[draw.pass].targets, *texture) > 0)
            loaded.diagnostics.add(
                {fmt::format(
                     "'{}' reads unit {} while line {} draws into it, which "
                     "OpenGL leaves undefined; use two textures, and read one while you draw into the other",
                     sampler.uniform->name, sampler.unit, draw.where.line()),
                 sampler.where,
                 "feedback-loop"_code,
                 Severity::warning,
                 {{draw.where, "this shape is drawn into the texture"}}});
        if (texture && !can_read(sampler.uniform->type, scene.textures[*texture]))
            loaded.diagnostics.add(
                {fmt::format(
                     "'{}' has the type {}, which can't read the texture that line {} puts on unit {}",
                     sampler.uniform->name, sampler.uniform->type.name(),
                     scene.textures[*texture].where.line(), sampler.unit),
                 sampler.where,
                 "empty-unit"_code,
                 Severity::warning,
                 {{scene.textures[*texture].where, "the texture is made here"}}});
        if (sampler.unit_is_given && !is_noise_unit(sampler.unit, sampler.kind) && !texture)
            warn_about_empty_unit(loaded, draw, sampler);
    }
}

/// Changes an Obj command, or the triangles of a glBegin, to what a tessellation or geometry shader takes.
std::vector<Fix> primitive_fixes(const scene::Draw& draw, const glsl::ShaderProgram& shaders,
                                 scene::Primitive primitive) {
    if (primitive != scene::Primitive::triangles || draw.where.line() == 0)
        return {};
    const bool tessellates = shaders.source.stages[scene::Stage::tess_evaluation] != nullptr;
    if (std::holds_alternative<scene::shape::ModelFile>(draw.shape)) {
        if (tessellates || shaders.geometry_input_primitive == scene::Primitive::triangles_adjacency)
            return {replacement(draw.where, tessellates ? "ObjPatch" : "ObjAdj")};
    } else if (tessellates && equal_ignoring_case(draw.where.text(), "glBegin")) {
        const std::string_view text = draw.where.file->text();
        const std::size_t start = text.find_first_not_of(" \t(", draw.where.end().offset);
        const std::size_t end = std::min(text.find_first_of(" \t);#/\r\n", start), text.size());
        if (start < end && text[start] != '\\')
            return {replacement({draw.where.file, start, end - start}, "gl_patches")};
    }
    return {};
}

std::string lack_of_tex_coords(const scene::shape::ModelFile& model) {
    const bool is_obj = lower_case_extension(to_path(model.file.name)) == ".obj";
    return fmt::format("has no texture coordinates{}", is_obj ? " (no 'vt' lines)" : "");
}

void warn_about_tangents(LoadedScene& loaded, const scene::Draw& draw, const geometry::Mesh& mesh) {
    const auto& read = loaded.shaders[draw.program]->reads_tangents;
    if (!read || mesh[scene::Attribute::tangent].components > 0)
        return;
    const auto* obj = std::get_if<scene::shape::ModelFile>(&draw.shape);
    if (obj != nullptr && mesh[scene::Attribute::tex_coord].components == 0)
        loaded.diagnostics.add(
            {fmt::format("'{}' {} to make tangents from, so '{}' at {} is 0", obj->file.name,
                         lack_of_tex_coords(*obj), read->text(), file_and_line(*read)),
             obj->file.where,
             "no-tangents"_code,
             Severity::warning,
             {{*read, "the tangent is read here"}}});
    else
        loaded.diagnostics.add(
            {fmt::format(
                 "this shape has no tangents, so '{}' at {} is 0; Sphere, Soccerball and Obj have them",
                 read->text(), file_and_line(*read)),
             draw.where,
             "no-tangents"_code,
             Severity::warning,
             {{*read, "the tangent is read here"}}});
}

void warn_about_shape(LoadedScene& loaded, const scene::Draw& draw, const geometry::Mesh& mesh,
                      const glsl::ShaderProgram& shaders) {
    if (const auto mismatch = primitive_mismatch(shaders, mesh.primitive))
        loaded.diagnostics.warning("primitive-mismatch"_code, draw.where,
                                   fmt::format("this shape is not drawn: {}", *mismatch),
                                   primitive_fixes(draw, shaders, mesh.primitive));
    else
        warn_about_tangents(loaded, draw, mesh);

    const auto* obj = std::get_if<scene::shape::ModelFile>(&draw.shape);
    const bool users_shader = loaded.scene.programs[draw.program].files[scene::Stage::vertex].has_value();
    if (obj != nullptr && mesh[scene::Attribute::tex_coord].components == 0 && users_shader &&
        !obj->options.materials && shaders.reads_tex_coords)
        loaded.diagnostics.add(
            {fmt::format("'{}' {}, but {} reads them; s and t are 0", obj->file.name,
                         lack_of_tex_coords(*obj), file_and_line(*shaders.reads_tex_coords)),
             obj->file.where,
             "no-texture-coordinates"_code,
             Severity::warning,
             {{*shaders.reads_tex_coords, "the texture coordinates are read here"}}});
}

void refuse_unequal_targets(LoadedScene& loaded, const scene::Pass& pass) {
    if (std::ranges::any_of(pass.targets,
                            [&](std::size_t one) { return loaded.scene.textures[one].matches_frame_size; }))
        return; // The size depends on the frame, so the renderer checks it.
    const auto size_of = [&](std::size_t texture) {
        const auto& images = loaded.textures[texture].images;
        return images.empty() ? loaded.scene.textures[texture].empty_size : images[0]->size;
    };
    if (std::ranges::any_of(pass.targets,
                            [&](std::size_t one) { return size_of(one) != size_of(pass.targets[0]); }))
        loaded.diagnostics.error(
            "browser-lacks"_code, pass.where,
            "a browser can't draw this: WebGL 2 draws at once only into textures of one size");
}

void limit_drawn_vertices(LoadedScene& loaded) {
    std::uint64_t drawn = 0;
    for (std::size_t i = 0; i < loaded.meshes.size(); ++i) {
        const scene::Draw& draw = loaded.scene.draws[i];
        drawn += loaded.meshes[i]
                     ? loaded.meshes[i]->vertex_count() * static_cast<std::uint64_t>(draw.state.instances)
                     : 0;
        if (drawn > limits::drawn_vertices) {
            loaded.diagnostics.error("limit"_code, draw.where,
                                     fmt::format("this takes a frame past the limit of {} million vertices",
                                                 limits::drawn_vertices / 1'000'000));
            return;
        }
    }
}

/// Drops the warnings from index `first` on that the same place had on an earlier iteration of a loop.
void drop_later_warnings(Diagnostics& diagnostics, std::size_t first) {
    Diagnostics kept;
    for (const Diagnostic& one : diagnostics.all()) {
        const auto is_alike = [&](const Diagnostic& earlier) {
            return earlier.code == one.code && earlier.where.file == one.where.file &&
                   earlier.where.offset == one.where.offset;
        };
        if (kept.all().size() < first || std::ranges::none_of(kept.all(), is_alike))
            kept.add(one);
    }
    diagnostics = std::move(kept);
}

/// Checks a draw's samplers and images, unless they are those of `last`, the draw that was checked before it.
void warn_about_units(LoadedScene& loaded, const scene::Draw& draw, const scene::Draw* last) {
    if (last != nullptr && last->program == draw.program && last->pass == draw.pass &&
        last->dynamic.uniform_offset == draw.dynamic.uniform_offset &&
        last->images_named == draw.images_named)
        return;
    const std::size_t known = loaded.diagnostics.all().size();
    warn_about_samplers(loaded, draw, *loaded.shaders[draw.program]);
    warn_about_images(loaded, draw);
    if (draw.dynamic.uniform_offset != 0 && loaded.diagnostics.all().size() > known)
        drop_later_warnings(loaded.diagnostics, known);
}

} // namespace

void warn_about_draws(LoadedScene& loaded) {
    limit_drawn_vertices(loaded);
    const scene::Draw* last = nullptr;
    for (std::size_t i = 0; i < loaded.meshes.size(); ++i) {
        const scene::Draw& draw = loaded.scene.draws[i];
        const auto& shaders = loaded.shaders[draw.program];
        if (!shaders || shaders->failed)
            continue;
        if (shaders->source.target == glsl::TargetApi::es && (last == nullptr || last->pass != draw.pass))
            refuse_unequal_targets(loaded, loaded.scene.passes[draw.pass]);
        warn_about_units(loaded, draw, std::exchange(last, &draw));
        if (loaded.meshes[i])
            warn_about_shape(loaded, draw, *loaded.meshes[i], *shaders);
    }
    for (const scene::Dispatch& dispatch : loaded.scene.compute.dispatches) {
        if (const auto& shaders = loaded.shaders[dispatch.draw_context.program]; shaders && !shaders->failed)
            warn_about_units(loaded, dispatch.draw_context, std::exchange(last, &dispatch.draw_context));
    }
}

} // namespace glibview::load

#include "base/limits.hpp"
#include "load/primitive_mismatch.hpp"
#include "load/samplers.hpp"
#include "load/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

std::string texture_advice(const Scene& scene, const Sampler& sampler) {
    for (const Texture& texture : scene.textures) {
        if (texture.unit == sampler.unit)
            return fmt::format("; line {} puts a {} there", texture.where.line(), to_string(texture.kind));
    }
    for (const Texture& texture : scene.textures) {
        if (texture.kind == sampler.kind)
            return fmt::format("; line {} puts one on unit {}", texture.where.line(), texture.unit);
    }
    return "";
}

void warn_about_samplers(LoadedScene& loaded, const Draw& draw, const glsl::Program& shaders) {
    const Scene& scene = loaded.scene;
    for (const glsl::Uniform& uniform : shaders.uniforms) {
        if (uniform.used && sampler_of(uniform.type) != nullptr && !texture_kind(uniform.type))
            loaded.diagnostics.warning("unsupported-sampler"_code, uniform.where,
                                       fmt::format("no command makes a texture for a {}; use a sampler1D, "
                                                   "sampler2D, sampler3D or samplerCube",
                                                   uniform.type.name()));
    }
    for (const Sampler& sampler : samplers_of(loaded, draw.program, draw.motion.uniform_shift)) {
        const auto texture = scene.texture_on(sampler.unit, sampler.kind, draw.textures_named);
        if (texture && !scene.programs[draw.program].is_compute() &&
            !glsl::has_double_buffers(shaders.host) &&
            std::ranges::count(scene.passes[draw.pass].targets, *texture) > 0)
            loaded.diagnostics.warning("feedback-loop"_code, sampler.where,
                                       fmt::format("'{}' reads unit {} while line {} draws into it, which "
                                                   "OpenGL leaves undefined; take turns with two textures",
                                                   sampler.uniform->name, sampler.unit, draw.where.line()));
        if (texture && !can_read(sampler.uniform->type, scene.textures[*texture]))
            loaded.diagnostics.warning(
                "empty-unit"_code, sampler.where,
                fmt::format("'{}' has the type {}, which can't read the texture that line {} puts on unit {}",
                            sampler.uniform->name, sampler.uniform->type.name(),
                            scene.textures[*texture].where.line(), sampler.unit));
        if (sampler.unit_is_given && !is_noise_unit(sampler.unit, sampler.kind) && !texture)
            loaded.diagnostics.warning("empty-unit"_code, sampler.where,
                                       fmt::format("'{}' reads unit {}, which has no {}, so it reads black{}",
                                                   sampler.uniform->name, sampler.unit,
                                                   to_string(sampler.kind), texture_advice(scene, sampler)));
    }
}

std::string lack_of_tex_coords(const shape::Obj& model) {
    const bool is_obj = lower_case_extension(to_path(model.file.name)) == ".obj";
    return fmt::format("has no texture coordinates{}", is_obj ? " (no 'vt' lines)" : "");
}

void warn_about_tangents(LoadedScene& loaded, const Draw& draw, const Mesh& mesh) {
    const auto& read = loaded.shaders[draw.program]->reads_tangents;
    if (!read || mesh[Attribute::tangent].components > 0)
        return;
    const auto* obj = std::get_if<shape::Obj>(&draw.shape);
    if (obj != nullptr && mesh[Attribute::tex_coord].components == 0)
        loaded.diagnostics.warning("no-tangents"_code, obj->file.where,
                                   fmt::format("'{}' {} to make tangents "
                                               "from, so '{}' at {} is 0",
                                               obj->file.name, lack_of_tex_coords(*obj), read->text(),
                                               file_and_line(*read)));
    else
        loaded.diagnostics.warning(
            "no-tangents"_code, draw.where,
            fmt::format("this shape has no tangents, so '{}' at {} is 0; Sphere, Soccerball "
                        "and Obj have them",
                        read->text(), file_and_line(*read)));
}

void warn_about_shape(LoadedScene& loaded, const Draw& draw, const Mesh& mesh, const glsl::Program& shaders) {
    if (const auto mismatch = primitive_mismatch(shaders, mesh.primitive))
        loaded.diagnostics.warning("primitive-mismatch"_code, draw.where,
                                   fmt::format("this shape is not drawn: {}", *mismatch));
    else
        warn_about_tangents(loaded, draw, mesh);

    const auto* obj = std::get_if<shape::Obj>(&draw.shape);
    const bool users_shader = loaded.scene.programs[draw.program].files[Stage::vertex].has_value();
    if (obj != nullptr && mesh[Attribute::tex_coord].components == 0 && users_shader &&
        !obj->options.materials && shaders.reads_tex_coords)
        loaded.diagnostics.warning("no-texture-coordinates"_code, obj->file.where,
                                   fmt::format("'{}' {}, but {} reads them; s and t are 0", obj->file.name,
                                               lack_of_tex_coords(*obj),
                                               file_and_line(*shaders.reads_tex_coords)));
}

void refuse_unequal_targets(LoadedScene& loaded, const Pass& pass) {
    if (std::ranges::any_of(pass.targets,
                            [&](std::size_t one) { return loaded.scene.textures[one].fits_picture; }))
        return; // Each frame tells.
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
        const Draw& draw = loaded.scene.draws[i];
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

/// On a later turn of a loop, a place that has had its warning gets no other.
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

/// `last` is the one that was looked at before, if any.
void warn_about_units(LoadedScene& loaded, const Draw& draw, const Draw* last) {
    if (last != nullptr && last->program == draw.program && last->pass == draw.pass &&
        last->motion.uniform_shift == draw.motion.uniform_shift && last->images_named == draw.images_named)
        return;
    const std::size_t known = loaded.diagnostics.all().size();
    warn_about_samplers(loaded, draw, *loaded.shaders[draw.program]);
    warn_about_images(loaded, draw);
    if (draw.motion.uniform_shift != 0 && loaded.diagnostics.all().size() > known)
        drop_later_warnings(loaded.diagnostics, known);
}

} // namespace

void warn_about_draws(LoadedScene& loaded) {
    limit_drawn_vertices(loaded);
    const Draw* last = nullptr;
    for (std::size_t i = 0; i < loaded.meshes.size(); ++i) {
        const Draw& draw = loaded.scene.draws[i];
        const auto& shaders = loaded.shaders[draw.program];
        if (!shaders || shaders->failed)
            continue;
        if (shaders->source.target == glsl::Target::es && (last == nullptr || last->pass != draw.pass))
            refuse_unequal_targets(loaded, loaded.scene.passes[draw.pass]);
        warn_about_units(loaded, draw, std::exchange(last, &draw));
        if (loaded.meshes[i])
            warn_about_shape(loaded, draw, *loaded.meshes[i], *shaders);
    }
    for (const Dispatch& dispatch : loaded.scene.computing.dispatches) {
        if (const auto& shaders = loaded.shaders[dispatch.like.program]; shaders && !shaders->failed)
            warn_about_units(loaded, dispatch.like, std::exchange(last, &dispatch.like));
    }
}

} // namespace glibview

// Explains a hidden shape: one that would show if it were drawn alone. It may be occluded by another shape,
// cleared, blended away, or left in a texture that nothing reads.

#include "debug/explain/invisible_draw.hpp"
#include "debug/inspect/pixel_owner.hpp"
#include "debug/inspect/probe_labels.hpp"
#include "load/uniforms/samplers.hpp"
#include "render/command_fixes.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

InvisibleDrawCause hidden(const scene::Draw& drawn, Location where, std::string description,
                          std::vector<Fix> fixes = {}) {
    InvisibleDrawCause cause{InvisibleDrawCause::PipelineStep::display, "hidden"_code, std::move(where),
                             std::move(description)};
    if (cause.where.offset != drawn.where.offset)
        cause.related.push_back(shape_place(drawn));
    cause.fixes = std::move(fixes);
    return cause;
}

std::vector<Fix> move_clear_above(const scene::step::Clear& clear, const scene::Draw& drawn) {
    const Location command = render::whole_command(clear.where);
    // In a loop, a Clear that is written above the shape also comes after it.
    if (!command.file || command.offset < drawn.where.offset)
        return {};
    Fix fix = line_insertion_above(drawn.where, command.text());
    fix.title = fmt::format("Move '{}' above the shape", command.text());
    fix.edits.push_back({command, ""});
    return {std::move(fix)};
}

/// Rewrites the command that last set some state, if one did.
std::vector<Fix> rewrite_state(scene::TextSpan span, const scene::Draw& drawn, std::string text) {
    return span.length > 0 ? render::rewrite_command(location_or_draw(span, drawn), std::move(text))
                           : std::vector<Fix>();
}

/// The first Clear that follows the draw on its surface, or null.
const scene::step::Clear* later_clear(const scene::Scene& scene, std::size_t draw) {
    bool is_drawn = false;
    for (const scene::Pass& pass : scene.passes) {
        if (pass.targets != scene.passes[scene.draws[draw].pass].targets) {
            if (is_drawn && surface_of(scene, draw)) // A shader may have read the texture by now.
                return nullptr;
            continue;
        }
        for (const scene::Step& step : pass.steps) {
            const auto* shape = std::get_if<scene::step::DrawShape>(&step);
            is_drawn = is_drawn || (shape != nullptr && shape->draw == draw);
            if (const auto* clear = std::get_if<scene::step::Clear>(&step);
                is_drawn && clear != nullptr && clear->of_color)
                return clear;
        }
    }
    return nullptr;
}

bool is_ever_read(const load::LoadedScene& loaded, const scene::Pass& pass) {
    for (std::size_t program = 0; program < loaded.shaders.size(); ++program) {
        if (!loaded.shaders[program])
            continue;
        for (const load::SamplerBinding& sampler : load::samplers_of(loaded, program)) {
            const auto is_on_its_unit = [&](std::size_t texture) {
                return loaded.scene.textures[texture].unit == sampler.unit;
            };
            if (sampler.uniform->type.array_size != 0 || std::ranges::any_of(pass.targets, is_on_its_unit))
                return true;
        }
    }
    return false;
}

bool has_window_draws(const scene::Scene& scene) {
    return std::ranges::any_of(
        scene.draws, [&](const scene::Draw& draw) { return scene.passes[draw.pass].targets.empty(); });
}

} // namespace

std::optional<InvisibleDrawCause> diagnose_hidden_draw(Inspector& inspector, const render::FrameParams& frame,
                                                       std::size_t draw, const DrawCoverage& coverage) {
    const load::LoadedScene& loaded = *inspector.gpu().loaded;
    const scene::Scene& scene = loaded.scene;
    const scene::Draw& drawn = scene.draws[draw];
    const Surface surface = surface_of(scene, draw);
    if (const scene::step::Clear* clear = later_clear(scene, draw))
        return hidden(
            drawn, clear->where,
            fmt::format(
                "the shape of line {} is drawn, and then wiped by this command; clear before you draw",
                drawn.where.line()),
            move_clear_above(*clear, drawn));
    if (surface && (!is_ever_read(loaded, scene.passes[drawn.pass]) || !has_window_draws(scene))) {
        const int unit = scene.textures[*surface].unit;
        return hidden(drawn, scene.passes[drawn.pass].where,
                      has_window_draws(scene)
                          ? fmt::format("the shape of line {0} is drawn into unit {1}, which no shader "
                                        "reads; set a sampler2D to {1}",
                                        drawn.where.line(), unit)
                          : fmt::format("the shape of line {0} is drawn into unit {1}, and nothing into the "
                                        "window; go back to the window with a 'RenderToTexture' that has no "
                                        "number, and draw a shape that reads unit {1}",
                                        drawn.where.line(), unit));
    }

    std::optional<std::size_t> occluder;
    for (const glm::ivec2 pixel : coverage.sample_pixels) {
        const auto owner = find_pixel_owner(inspector, frame, surface, pixel);
        if (!owner)
            return std::nullopt;
        if (!owner->draw || scene.draws[*owner->draw].program != drawn.program) {
            occluder = occluder ? occluder : owner->draw;
            continue;
        }
        if (const scene::RasterState& raster = drawn.state.raster;
            drawn.state.blend && !surface &&
            (raster.source != scene::RasterState().source ||
             raster.destination != scene::RasterState().destination))
            return hidden(
                drawn, location_or_draw(raster.blending_set, drawn),
                fmt::format("the shape of line {} has the colour {}, but blending with gl_{} "
                            "and gl_{} leaves nothing to see; "
                            "the usual factors are gl_src_alpha and gl_one_minus_src_alpha",
                            drawn.where.line(), color_text(coverage.color, 3),
                            scene::blend_factor_names[static_cast<std::size_t>(raster.source)],
                            scene::blend_factor_names[static_cast<std::size_t>(raster.destination)]),
                rewrite_state(raster.blending_set, drawn, "glBlendFunc gl_src_alpha gl_one_minus_src_alpha"));
        const glm::vec4 background =
            frame.view.background_for(render::evaluated_scene_for(inspector.gpu(), frame).background());
        if (surface ||
            glm::distance(glm::clamp(glm::vec3(coverage.color), 0.F, 1.F), glm::vec3(background)) > 1.F / 255)
            return std::nullopt;
        return hidden(
            drawn, drawn.where,
            fmt::format(
                "this shape's colour, {}, is the same as the background's; change one of the two colours",
                color_text(coverage.color, 3)));
    }
    if (!occluder)
        return hidden(
            drawn, location_or_draw(drawn.state.raster.depth_function_set, drawn),
            fmt::format("the shape of line {} fails the depth test everywhere; the usual function is gl_less",
                        drawn.where.line()),
            rewrite_state(drawn.state.raster.depth_function_set, drawn, "DepthFunc gl_less"));
    return hidden(
        drawn, scene.draws[*occluder].where,
        fmt::format("the shape of line {} is drawn, but this one {}; move one of the shapes, or move the eye",
                    drawn.where.line(),
                    *occluder > draw ? "is then drawn over all of it"
                                     : "was drawn first, and is in front of it or at the same depth"));
}

} // namespace glibview::debug

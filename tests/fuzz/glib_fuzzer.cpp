#include "base/overloaded.hpp"
#include "scene/build_scene.hpp"
#include "scene/camera.hpp"
#include "scene/evaluated_scene.hpp"

#include <cstdlib>

namespace {

using namespace glibview;

void require(bool holds) {
    if (!holds)
        std::abort();
}

void check_draw(const scene::EvaluatedScene& evaluated, const scene::Draw& draw) {
    const scene::Scene& scene = evaluated.scene();
    require(draw.program < scene.programs.size() && draw.pass < scene.passes.size());
    scene::projection_matrix(evaluated.camera(draw.state.camera), {}, scene.window_size);
    evaluated.model(draw);
    evaluated.texture_matrix(draw);
    evaluated.color(draw);
    evaluated.line_width(draw);
    evaluated.point_size(draw);
    for (const scene::FirstOutput color : draw.dynamic.vertex_colors)
        evaluated.color(color, {});
    for (const scene::Parameter& parameter : scene.programs[draw.program].parameters)
        require(!evaluated.value(parameter, draw.program == 0 ? 0 : draw.dynamic.uniform_offset).empty());
}

void check_step(const scene::EvaluatedScene& evaluated, const scene::Step& any) {
    const scene::Scene& scene = evaluated.scene();
    const auto check_counters = [&](const scene::step::Counters& counters) {
        require(counters.first >= 0 && counters.first <= counters.last &&
                4 * static_cast<std::size_t>(counters.last) <
                    scene.compute.buffers.at(counters.buffer).bytes);
    };
    std::visit(
        Overloaded{
            [&](const scene::step::DrawShape& shape) { check_draw(evaluated, scene.draws.at(shape.draw)); },
            [&](const scene::step::RunDispatch& run) {
                check_draw(evaluated, scene.compute.dispatches.at(run.dispatch).draw_context);
            },
            [&](const scene::step::Clear& clear) { evaluated.color(clear.changing_color, {}); },
            [&](const scene::step::FillTexture& fill) { evaluated.color(fill.changing_color, {}); },
            [&](const scene::step::FillIntegers& fill) {
                require(scene.textures.at(fill.texture).holds_integers());
            },
            [&](const scene::step::SetCounters& set) { check_counters(set.counters); },
            [&](const scene::step::PrintCounters& print) { check_counters(print.counters); },
            [](const scene::step::SwapBuffers& /*swap*/) {},
        },
        any);
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    Diagnostics diagnostics;
    const scene::Scene scene =
        scene::build_scene(make_source("fuzz.glib", std::string(data, data + size)), diagnostics);
    to_string(diagnostics);
    scene::projection_matrix(scene.camera, {}, scene.window_size);
    for (const scene::SceneProgram& program : scene.programs) {
        for (const scene::Parameter& parameter : program.parameters)
            require(!scene.value_at(parameter, 1.5).empty());
    }

    // Another frame, with every other Variable moved, to a value that may be of the wrong size.
    scene::Values values;
    for (std::size_t i = 0; i < scene.variables().size(); i += 2)
        values[scene::variable_key(scene.variables()[i].name)] = {-3};
    const scene::EvaluatedScene evaluated(scene, 1.5, values);
    for (const scene::Pass& pass : scene.passes) {
        for (const scene::Step& step : pass.steps)
            check_step(evaluated, step);
    }
    return 0;
}

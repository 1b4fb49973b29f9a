// Fragments that were run, and left nothing to see.

#include "glsl/semantics/fragment_outputs.hpp"
#include "render/explain/witnesses.hpp"
#include "render/inspect/probe_words.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

/// Those that a shape covers, and their colours before blending.
struct Pixels {
    std::vector<glm::ivec2> places;
    std::vector<glm::vec4> colors;

    /// A few, spread over the shape, the first from its middle.
    std::vector<glm::ivec2> samples() const {
        std::vector<glm::ivec2> chosen;
        for (const double share : {0.503, 0.13, 0.31, 0.69, 0.87}) {
            if (!places.empty())
                chosen.push_back(
                    places[static_cast<std::size_t>(share * static_cast<double>(places.size()))]);
        }
        return chosen;
    }
};

Pixels draw_pixels(const Suspect& suspect, const BoundProgram& program, Waived waived = Waived::nothing) {
    const glm::vec4 untouched(-12345.678F);
    const glm::ivec2 size = suspect.target.size;
    suspect.inspector.color.bind_for_output(0);
    glClearBufferfv(GL_COLOR, 0, &untouched.x);
    draw_alone(suspect.gpu(), suspect.frame, suspect.draw, program, suspect.target, waived);
    std::vector<glm::vec4> all(static_cast<std::size_t>(size.x) * size.y);
    glReadPixels(0, 0, size.x, size.y, GL_RGBA, GL_FLOAT, all.data());
    Pixels pixels;
    for (std::size_t i = 0; i < all.size(); ++i) {
        if (all[i].r != untouched.r) {
            pixels.places.emplace_back(i % size.x, i / size.x);
            pixels.colors.push_back(all[i]);
        }
    }
    return pixels;
}

std::vector<glsl::Witness> witnesses_at(const Suspect& suspect, const FollowedShape* shape,
                                        const Pixels& pixels) {
    std::vector<glsl::Witness> runs;
    for (const glm::ivec2 pixel : pixels.samples())
        runs.push_back(witness_at(suspect, shape, pixel));
    return runs;
}

Loss explain_discards(const Suspect& suspect, const FollowedShape* shape, const Pixels& outline) {
    std::vector<glsl::Witness> runs = witnesses_at(suspect, shape, outline);
    const glsl::Shader& shader = *runs[0].shader;
    Loss loss{Loss::Step::discard, "all-discarded"_code, shader.where(0),
              fmt::format("all of its {} pixels are discarded", outline.places.size())};
    const auto discard_in = [](const glsl::Witness& run) {
        const auto event = run.recall(glsl::Question::discard(), glsl::end_of_run);
        return event ? event->site : glsl::none;
    };
    const glsl::Index statement = discard_in(runs[0]);
    if (statement == glsl::none)
        return loss;
    const bool has_others =
        std::erase_if(runs, [&](const glsl::Witness& run) { return discard_in(run) != statement; }) > 0;
    const std::string guard = glsl::describe_guard(runs, statement);
    loss.where = shader.where(shader.statements[statement].tokens);
    loss.deciding_uniform = glsl::deciding_uniform(shader, statement);
    loss.fact += fmt::format(", {}here{}", has_others ? "some " : "",
                             guard.empty() ? ", with no 'if' to stop it"
                                           : fmt::format(", since {}; change the condition", guard));
    return loss;
}

std::optional<Loss> explain_colors(const Suspect& suspect, const FollowedShape* shape, const Pixels& pixels) {
    constexpr float faintest = 1.F / 255;
    const DrawState& state = suspect.drawn().state;
    const bool alpha_hides = state.blend && state.raster.source == BlendFactor::src_alpha;
    Pixels faulty, clear, black;
    for (std::size_t i = 0; i < pixels.colors.size(); ++i) {
        const glm::vec4 color = pixels.colors[i];
        Pixels* kind = !is_finite(color)                                  ? &faulty
                       : alpha_hides && color.a < faintest                ? &clear
                       : std::max({color.r, color.g, color.b}) < faintest ? &black
                                                                          : nullptr;
        if (kind == nullptr)
            return std::nullopt;
        kind->places.push_back(pixels.places[i]);
        kind->colors.push_back(color);
    }
    const Pixels& most = *std::max({&faulty, &clear, &black}, [](const Pixels* a, const Pixels* b) {
        return a->places.size() < b->places.size();
    });
    const std::string count =
        most.places.size() == pixels.places.size()
            ? fmt::format("all of its {} pixels", most.places.size())
            : fmt::format("{} of its {} pixels", most.places.size(), pixels.places.size());
    const glm::vec4 example = most.colors[most.colors.size() / 2];
    const std::vector<glsl::Witness> runs = witnesses_at(suspect, shape, most);
    const glsl::Index output = glsl::fragment_outputs(*runs[0].shader).first;
    Loss loss{
        .step = Loss::Step::color, .where = glsl::last_write(runs[0], output), .is_black = &most != &clear};
    if (&most == &faulty) {
        loss.code = "bad-color"_code;
        loss.fact =
            fmt::format("the colour is {} at {}", glm::any(glm::isnan(example)) ? "NaN" : "infinite", count);
        loss.origin = glsl::find_origin(runs, output, glsl::all_four, glsl::Flaw::not_finite);
    } else if (&most == &clear) {
        loss.code = "transparent"_code;
        loss.fact = fmt::format(
            "alpha is {} at {}, and {}", example.a == 0 ? "0" : fmt::format("as low as {:.3g}", example.a),
            count, most.places.size() == pixels.places.size() ? "1 is opaque" : "the rest are black");
        loss.origin = glsl::find_origin(runs, output, glsl::fourth, glsl::Flaw::dark);
    } else {
        loss.code = "all-black"_code;
        loss.origin = glsl::find_origin(runs, output, glsl::first_three, glsl::Flaw::dark);
        loss.fact =
            loss.origin && !loss.origin->factor.empty()
                ? fmt::format("the colour is multiplied by '{}', which is 0 at {}", loss.origin->factor,
                              count)
                : fmt::format("the colour is {}, or close to it, at {}", color_text(example, 3), count);
    }
    if (!loss.where.file || suspect.shaders().source.is_supplied[Stage::fragment])
        loss.where = suspect.drawn().where;
    return loss;
}

/// Where the depth is written, in whichever stage decides it.
Location depth_written(const glsl::Witness& fragment) {
    const glsl::Shader& shader = *fragment.shader; // A fragment that fails the test can't be asked.
    if (const glsl::Variable* depth = shader.find_built_in("gl_FragDepth");
        depth != nullptr && depth->is_written())
        return shader.where(depth->first_write);
    Location where;
    for (const glsl::Witness& corner : fragment.feeders()) {
        if (!where.file)
            where = glsl::last_write(corner, built_in_variable(*corner.shader, "gl_Position"));
    }
    return where;
}

/// For a shape that gives no fragment, even with nothing in front of it.
std::optional<Coverage> find_stopped_by_state(const Suspect& suspect, const FollowedShape* shape) {
    const Draw& drawn = suspect.drawn();
    const RasterState& raster = drawn.state.raster;
    const BoundProgram& own = *suspect.gpu().draws[suspect.draw].program;
    const auto stopped = [&](const Pixels& pixels, Location where, std::string_view why,
                             std::string_view command_to_add) {
        Loss loss{Loss::Step::coverage, "hidden"_code, std::move(where),
                  fmt::format("the shape of line {} would cover {} pixels, but {}", drawn.where.line(),
                              pixels.places.size(), why)};
        if (loss.where.file != drawn.where.file || loss.where.offset != drawn.where.offset)
            loss.related.push_back(shape_place(drawn));
        loss.fixes.push_back(line_insertion_above(drawn.where, command_to_add));
        return Coverage{.samples = pixels.samples(), .loss = std::move(loss)};
    };
    if (const Pixels unculled = raster.culls ? draw_pixels(suspect, own, Waived::culling) : Pixels();
        !unculled.places.empty())
        return stopped(unculled, place_or_shape(raster.culling_set, drawn),
                       "all its triangles are culled; put 'CullFace off' before it, or give their vertices "
                       "in the other order",
                       "CullFace off");
    const Pixels untested = draw_pixels(suspect, own, Waived::depth_test);
    if (untested.places.empty())
        return std::nullopt;
    const Location written = depth_written(witness_at(suspect, shape, untested.samples()[0]));
    return stopped(untested,
                   written.file && !suspect.shaders().source.is_supplied[Stage::vertex] ? written
                                                                                        : drawn.where,
                   "its depth is as great as the background's, so it fails the depth test; put 'DepthFunc "
                   "gl_lequal' before it",
                   "DepthFunc gl_lequal");
}

} // namespace

Coverage examine_fragments(const Suspect& suspect, const FollowedShape* shape) {
    const GpuScene& gpu = suspect.gpu();
    const Pixels kept = draw_pixels(suspect, *gpu.draws[suspect.draw].program);
    if (!kept.places.empty()) {
        const Scene& scene = gpu.loaded->scene;
        const bool has_colors = scene.color_count(scene.passes[suspect.drawn().pass]) > 0;
        return {kept.samples(), kept.colors[kept.colors.size() / 2],
                has_colors ? explain_colors(suspect, shape, kept) : std::nullopt};
    }
    if (std::optional<Coverage> stopped = find_stopped_by_state(suspect, shape))
        return std::move(*stopped);
    if (!glsl::can_discard(suspect.shaders()))
        return {};
    const auto& white = suspect.inspector.instrumented.find(gpu, suspect.draw, glsl::Purpose::outline);
    const Pixels outline = white ? draw_pixels(suspect, white->program) : Pixels();
    if (outline.places.empty())
        return {};
    return {.samples = outline.samples(), .loss = explain_discards(suspect, shape, outline)};
}

} // namespace glibview

#include "base/text.hpp"
#include "debug/depth_stencil_readback.hpp"
#include "debug/post_transform_mesh.hpp"
#include "render/passes/picking.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::debug {
namespace {

/// Whether the traced shader gave the colour that the real one did. They can differ: recording a value can
/// stop a compiler from rearranging the arithmetic, and a hash function magnifies the last bit.
bool is_same_color(const std::vector<double>& traced, glm::vec4 drawn) {
    for (std::size_t i = 0; i < traced.size(); ++i) {
        const double own = drawn[static_cast<int>(i)];
        if (std::abs(std::clamp(traced[i], 0., 1.) - std::clamp(own, 0., 1.)) > 1. / 255)
            return false;
    }
    return true;
}

/// Replays the frame at one pixel. It finds the last draw there by picking, and in the same replay examines
/// the draw that is expected to be last.
class PixelProber {
public:
    PixelProber(Inspector& inspector, const render::FrameParams& frame, const ProbeRequest& request)
        : inspector_(inspector), gpu_(*inspector.gpu), scene_(gpu_.loaded->scene), frame_(frame),
          request_(request), picker_(gpu_.driver) {}

    Result<Probe> run(std::optional<std::size_t> expected) {
        Probe examined;
        const auto draw = [&](std::size_t index, const render::DrawTarget& target) {
            add_to_picker(index, target);
            if (index == expected)
                examined = examine(index, target);
        };
        const auto clear = [&](std::optional<glm::vec4> color) {
            picker_.restart();
            background_ = color;
            has_pending_clear_ = true;
        };
        if (const Status ran =
                replay(inspector_, frame_,
                       {request_.surface, request_.pixel, draw, clear, [&] { has_pending_clear_ = true; }});
            !ran)
            return ran.failure();

        const std::optional<std::size_t> last = picker_.last_visible_draw();
        if (!last)
            examined = {.color = background_ && !is_of_depths() ? *background_ : read_texel()};
        else if (last != expected)
            examined = {last};
        if (const Status read = render::take_driver_error(); !read)
            return read.failure();
        return examined;
    }

private:
    bool is_of_depths() const {
        return request_.surface && scene_.textures[*request_.surface].holds_depths();
    }

    void add_to_picker(std::size_t draw, const render::DrawTarget& target) {
        const render::BoundProgram* program = gpu_.draws[draw].program;
        if (request_.includes_discarded &&
            glsl::can_discard(*gpu_.loaded->shaders[scene_.draws[draw].program])) {
            if (const auto& instrumented =
                    inspector_.instrumented.find(gpu_, draw, glsl::InstrumentMode::trace)) {
                instrumented->set(glsl::keep_discarded_uniform, 1);
                program = &instrumented->program;
            }
        }
        inspector_.depth_order.bind();
        // The clear waits until here, because zink 22.3 loses a scissored clear if another framebuffer is
        // cleared before the next draw.
        if (std::exchange(has_pending_clear_, false))
            render::clear_depths();
        picker_.add_draw(draw, [&] { render::draw_shape(gpu_, frame_, draw, *program, target); });
    }

    void read(GLenum format, GLenum type, void* into) const {
        glReadPixels(request_.pixel.x, request_.pixel.y, 1, 1, format, type, into);
    }

    glm::vec4 read_texel() const {
        glm::vec4 color{0};
        const render::GpuTexture* texture =
            request_.surface ? gpu_.textures[*request_.surface].get() : nullptr;
        if (texture == nullptr)
            return color;
        if (texture->has_depths()) // Each frame clears a depth texture.
            return glm::vec4(1);
        const render::GlFramebuffer framebuffer = render::framebuffer_of(*texture);
        if (texture->has_floats()) {
            read(GL_RGBA, GL_FLOAT, &color);
            return color;
        }
        glm::u8vec4 bytes{0};
        read(GL_RGBA, GL_UNSIGNED_BYTE, &bytes);
        return glm::vec4(bytes) / 255.F;
    }

    /// The number of the shader output that goes to the inspected render target.
    GLsizei output_inspected(std::size_t draw) const {
        const std::vector<std::size_t>& targets = scene_.passes[scene_.draws[draw].pass].targets;
        if (is_of_depths())
            return 0;
        return static_cast<GLsizei>(std::ranges::find(targets, request_.surface.value_or(0)) -
                                    targets.begin());
    }

    /// The colour comes from the draw's own program, so no instrumentation can affect it.
    Probe examine(std::size_t draw, const render::DrawTarget& target) const {
        Probe probe{draw, glm::vec4(0)};
        inspector_.color.bind_for_output(static_cast<std::size_t>(output_inspected(draw)));
        glClearBufferfv(GL_COLOR, output_inspected(draw), &probe.color->x);
        draw_in_isolation(gpu_, frame_, draw, *gpu_.draws[draw].program, target);
        read(GL_RGBA, GL_FLOAT, &*probe.color);
        probe.depth = read_depth(inspector_, request_.pixel);
        if (is_of_depths())
            probe.color = glm::vec4(glm::vec3(probe.depth), 1);
        const glsl::ShaderProgram& shaders = *gpu_.loaded->shaders[scene_.draws[draw].program];
        std::ranges::copy_if(scene::all_stages, std::back_inserter(probe.stages), [&](scene::Stage stage) {
            return stage == scene::Stage::fragment ||
                   (shaders.shaders[stage] && !shaders.source.is_supplied[stage]);
        });
        if (request_.records_trace && request_.stage == scene::Stage::fragment)
            add_listing(probe, draw, target);
        else if (request_.records_trace)
            add_invocations(probe, draw, target);
        return probe;
    }

    void add_invocations(Probe& probe, std::size_t draw, const render::DrawTarget& target) const {
        if (std::ranges::count(probe.stages, request_.stage) == 0) {
            probe.problem = {
                fmt::format("this shape's Program has no {} shader", scene::stage_names[request_.stage]),
                scene_.draws[draw].where, "inspector"_code};
            return;
        }
        const auto shape = capture_stage_outputs(inspector_, frame_, draw, target);
        auto runs =
            shape ? list_invocations(*shape, request_.pixel, probe.depth, request_.stage) : shape.failure();
        if (runs)
            probe.invocations = std::move(*runs);
        else
            probe.problem = as_error(runs.failure(), "inspector"_code);
    }

    void add_listing(Probe& probe, std::size_t draw, const render::DrawTarget& target) const {
        const auto& instrumented = inspector_.instrumented.find(gpu_, draw, glsl::InstrumentMode::trace);
        if (!instrumented) {
            probe.problem = as_error(instrumented.failure(), "inspector"_code);
            return;
        }
        const glsl::AnnotatedSource& listing = probe.listing.emplace(
            glsl::annotate_source(*instrumented->plan, read_record(draw, *instrumented, target)));
        if (listing.is_discarded && request_.includes_discarded) {
            probe.color.reset();
            probe.depth = read_depth(inspector_, request_.pixel);
        } else if (listing.is_discarded ||
                   (output_inspected(draw) == 0 && !is_same_color(listing.color, *probe.color))) {
            probe.problem = {
                "while its values are recorded, the shader gives another colour here, so the values may be "
                "wrong: the shader magnifies rounding errors, or reads a variable that has no value yet",
                {},
                "inspector"_code,
                Severity::warning};
        }
    }

    std::vector<std::uint32_t> read_record(std::size_t draw, const InstrumentedProgram& instrumented,
                                           const render::DrawTarget& target) const {
        const std::size_t pages = (instrumented.plan->words + glsl::page_words - 1) / glsl::page_words;
        std::vector<std::uint32_t> record(pages * glsl::page_words);
        inspector_.trace_record.bind();
        constexpr std::array<GLuint, 4> zeros{};
        for (std::size_t output = 0; output < glsl::trace_outputs; ++output)
            glClearBufferuiv(GL_COLOR, static_cast<GLint>(output), zeros.data());
        instrumented.set(glsl::keep_discarded_uniform, request_.includes_discarded ? 1 : 0);
        for (std::size_t page = 0; page < pages; ++page) {
            instrumented.set(glsl::page_uniform, static_cast<int>(page));
            draw_in_isolation(gpu_, frame_, draw, instrumented.program, target);
            for (std::size_t output = 0; output < glsl::trace_outputs; ++output) {
                glReadBuffer(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(output));
                read(GL_RGBA_INTEGER, GL_UNSIGNED_INT, &record[page * glsl::page_words + 4 * output]);
            }
        }
        return record;
    }

    Inspector& inspector_;
    const render::GpuScene& gpu_;
    const scene::Scene& scene_;
    const render::FrameParams& frame_;
    const ProbeRequest& request_;
    render::OcclusionQueryPicker picker_;
    bool has_pending_clear_ = false;
    std::optional<glm::vec4> background_;
};

} // namespace

bool has_discard(const load::LoadedScene& loaded) {
    return std::ranges::any_of(loaded.shaders, [](const auto& shaders) {
        return shaders && !shaders->failed && glsl::can_discard(*shaders);
    });
}

Status check_inside(glm::ivec2 pixel, glm::ivec2 size) {
    const glm::ivec2 last = size - 1;
    if (pixel == glm::clamp(pixel, glm::ivec2(0), last))
        return {};
    return Failure{fmt::format("{},{} is outside the picture, which runs from 0,0 at the lower left to {},{}",
                               pixel.x, pixel.y, last.x, last.y)};
}

Result<Probe> probe_pixel(Inspector& inspector, const render::FrameParams& frame,
                          const ProbeRequest& request) {
    if (const Status inside = check_inside(request.pixel, surface_size(inspector, frame, request.surface));
        !inside)
        return inside.failure();
    for (ScratchFramebuffer* scratch : {&inspector.depth_order, &inspector.color, &inspector.trace_record}) {
        if (scratch == &inspector.trace_record && !request.records_trace)
            continue;
        if (const Status covered = scratch->ensure_size(request.pixel + 1, frame, request.surface); !covered)
            return covered.failure();
    }

    PixelProber prober(inspector, frame, request);
    auto probe = prober.run(inspector.last_probed_draw);
    if (probe && probe->draw && probe->draw != inspector.last_probed_draw) {
        inspector.last_probed_draw = probe->draw;
        probe = prober.run(probe->draw);
    }
    // A neighbour whose discard is intercepted returns early, which corrupts the derivatives of a fragment
    // that goes on. So probe again without intercepting.
    if (probe && request.includes_discarded && probe->listing && !probe->listing->is_discarded)
        return probe_pixel(inspector, frame, {request.pixel, request.surface});
    return probe;
}

} // namespace glibview::debug

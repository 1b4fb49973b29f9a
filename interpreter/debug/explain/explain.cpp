#include "debug/explain/explain.hpp"

#include "base/limits.hpp"
#include "debug/explain/blank_detection.hpp"
#include "debug/explain/candidate_fixes.hpp"
#include "debug/explain/invisible_draw.hpp"
#include "load/uniforms/auto_uniforms.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

namespace glibview::debug {
namespace {

/// Finds the Programs that add nothing to the picture, by drawing the frame without each one, and then finds
/// the cause for each of those.
class VisibilityAnalysis {
public:
    VisibilityAnalysis(Inspector& inspector, render::FrameParams frame)
        : inspector_(inspector), gpu_(inspector.gpu()), scene_(gpu_.loaded->scene), frame_(std::move(frame)) {
        frame_.samples = 1;
        frame_.view.axes = false;
        frame_.view.selected.reset();
        for (std::size_t draw = 0; draw < scene_.draws.size(); ++draw) {
            const std::size_t program = scene_.draws[draw].program;
            if (gpu_.draws[draw].program != nullptr &&
                (draws_.contains(program) || draws_.size() < limits::blank_checked_programs))
                draws_[program].push_back(draw);
        }
    }

    Result<std::vector<DiagnosticWithViewHint>> run(bool looked_empty) {
        std::vector<DiagnosticWithViewHint> diagnostics;
        if (!looked_empty && draws_.size() < 2)
            return diagnostics;
        const auto analysed = inspector_.replay.analyse_picture(frame_);
        if (!analysed)
            return analysed.failure();
        const PictureAnalysis whole = **analysed;
        is_empty_ = looked_empty && whole.content != FrameContent::detail;
        for (const auto& [program, draws] : draws_) {
            const bool shows = whole.visible_programs.contains(program) ||
                               adds_color(whole.picture, picture_of(frame_, program));
            if (auto cause =
                    !shows || whole.picture.is_one_color() ? find_cause(program, shows) : std::nullopt)
                add_diagnostic(program, std::move(*cause), diagnostics);
        }
        return status_ ? Result(std::move(diagnostics)) : status_.failure();
    }

private:
    glm::vec3 background() const { return background_of(gpu_, frame_); }

    image::Picture picture_of(const render::FrameParams& frame, std::optional<std::size_t> left_out) {
        auto picture = inspector_.replay.picture(frame, left_out);
        // Another time or view may fail where this frame doesn't, and then shows nothing.
        if (!picture && frame == frame_)
            status_ = picture.failure();
        return picture ? std::move(*picture) : image::Picture();
    }

    static bool adds_color(const image::Picture& with, const image::Picture& without) {
        for (std::size_t red = 0; red < std::min(with.rgb.size(), without.rgb.size()); red += 3) {
            if (!is_black_at(with.rgb, red) &&
                !std::equal(&with.rgb[red], &with.rgb[red] + 3, &without.rgb[red]))
                return true;
        }
        return false;
    }

    bool shows_in(const render::FrameParams& frame, std::size_t program) {
        const image::Picture with = picture_of(frame, std::nullopt);
        return adds_color(with, picture_of(frame, program));
    }

    /// Drops the cause's suggested view, unless the Program does show in that view.
    void check_suggested_view(InvisibleDrawCause& cause, std::size_t program) {
        render::FrameParams framed = frame_;
        framed.view.eye = cause.suggested_eye.value_or(frame_.view.eye);
        if (cause.suggested_eye && !shows_in(framed, program))
            cause.suggested_eye.reset();
    }

    std::optional<InvisibleDrawCause> examine(std::size_t draw, bool fills_picture) {
        const Surface surface = surface_of(scene_, draw);
        if (!inspector_.replay.color.ensure_size(surface_size(inspector_, frame_, surface), frame_, surface))
            return std::nullopt;
        std::optional<InvisibleDrawCause> inside;
        DrawCoverage coverage;
        const Status ran = inspector_.replay.run_to_draw(frame_, draw, [&](const render::DrawTarget& target) {
            const DrawReplayContext context{inspector_, frame_, draw, target};
            const auto shape = capture_stage_outputs(inspector_, frame_, draw, target);
            coverage.cause = shape ? diagnose_no_primitives(context, *shape) : std::nullopt;
            if (coverage.cause)
                return;
            inside = shape ? diagnose_eye_inside(context, *shape) : std::nullopt;
            if (!fills_picture)
                coverage = diagnose_fragments(context, shape ? &*shape : nullptr);
            if (shape && !fills_picture && coverage.sample_pixels.empty())
                coverage.cause = diagnose_no_fragments(context, *shape);
        });
        if (!ran)
            return std::nullopt;
        if (inside) {
            inside->is_black = coverage.cause && coverage.cause->is_black;
            // Where no view can be tried, it is enough that the light fails on the shape's inner side.
            const bool is_unlit = !inside->suggested_eye && inside->is_black && coverage.cause->origin &&
                                  coverage.cause->origin->kind == glsl::ValueOrigin::Kind::computed &&
                                  coverage.cause->code == "all-black"_code;
            check_suggested_view(*inside, scene_.draws[draw].program);
            if (is_unlit || (inside->suggested_eye && (fills_picture || coverage.cause)))
                return inside;
        }
        return coverage.cause || coverage.sample_pixels.empty()
                   ? coverage.cause
                   : diagnose_hidden_draw(inspector_, frame_, draw, coverage);
    }

    /// The cause for the Program's shape that got furthest down the pipeline. Nothing, if no cause is found
    /// for one of its shapes.
    std::optional<InvisibleDrawCause> find_cause(std::size_t program, bool fills_picture) {
        constexpr std::size_t max_examined_draws = 8;
        const std::vector<std::size_t>& draws = draws_.at(program);
        std::optional<InvisibleDrawCause> furthest;
        const std::size_t count = std::min(draws.size(), max_examined_draws);
        for (std::size_t i = 0; i < count; ++i) {
            std::optional<InvisibleDrawCause> cause = examine(draws[i * draws.size() / count], fills_picture);
            if (!cause && !fills_picture)
                return std::nullopt;
            if (cause && (!furthest || cause->step > furthest->step))
                furthest = std::move(cause);
        }
        if (furthest && furthest->code != "eye-inside"_code)
            check_suggested_view(*furthest, program);
        return furthest;
    }

    bool shows_at_other_times(std::size_t program) {
        return gpu_.loaded->is_animated &&
               std::ranges::any_of(std::array{0.13, 0.37, 0.71}, [&](double fraction) {
                   render::FrameParams later = frame_;
                   later.seconds += fraction * scene_.timer_period_seconds;
                   return shows_in(later, program);
               });
    }

    /// Whether the user probably wants this result, so that no message is needed.
    bool is_intended(const InvisibleDrawCause& cause) const {
        const bool stands_out = !is_empty_ || is_light(background());
        if (cause.code == "all-black"_code && stands_out) {
            using enum glsl::ValueOrigin::Kind;
            return !cause.origin || cause.origin->kind == constant || cause.origin->name == "gl_Color" ||
                   (cause.origin->kind == uniform && cause.origin->factor.empty());
        }
        // The user has moved the view away from the shape.
        return !is_empty_ && cause.step <= InvisibleDrawCause::PipelineStep::coverage &&
               cause.step >= InvisibleDrawCause::PipelineStep::view && frame_.view.eye != scene::Transform();
    }

    void offer_if_it_works(std::optional<CandidateFix> candidate, std::size_t program,
                           Diagnostic& diagnostic) {
        if (candidate && shows_in(candidate->frame, program))
            diagnostic.fixes.push_back(std::move(candidate->fix));
    }

    /// Moves the diagnostic from where the bad value has its effect to where that value arose.
    void blame_origin(const glsl::ValueOrigin& origin, std::size_t program, Diagnostic& diagnostic) {
        const Location effect = std::exchange(diagnostic.where, origin.where);
        if (effect.line() > 0 && (effect.file != origin.where.file || effect.line() != origin.where.line()))
            diagnostic.related.push_back({effect, "the value has its effect here"});

        std::string advice = origin.advice;
        if (origin.kind == glsl::ValueOrigin::Kind::uniform && !origin.name.starts_with("gl_") &&
            !load::find_reserved_uniform(origin.name)) {
            const scene::Parameter* set = scene_.programs[program].find(origin.name);
            set = set != nullptr ? set : scene_.programs[0].find(origin.name);
            advice = set != nullptr ? fmt::format("give it another value, at {}", file_and_line(set->where))
                                    : "give it a value in its Program";
            if (set != nullptr)
                diagnostic.related.push_back(
                    {set->where, fmt::format("'{}' gets its value here", origin.name)});
            offer_if_it_works(uniform_value_fix(*gpu_.loaded, frame_, program, origin.name), program,
                              diagnostic);
        }
        diagnostic.message +=
            fmt::format(". It starts here, where {}{}{}", origin.cause, advice.empty() ? "" : "; ", advice);
    }

    /// A scene that glibview has made for lone shaders is in no file, so no fix can edit it.
    void drop_fixes_of_made_scene(Diagnostic& diagnostic) const {
        if (gpu_.loaded->generated)
            std::erase_if(diagnostic.fixes,
                          [&](const Fix& fix) { return fix.edits.front().where.file == scene_.source; });
    }

    bool is_in_users_shader(const Location& where, std::size_t program) const {
        const glsl::ProgramSource& source = gpu_.loaded->shaders[program]->source;
        return std::ranges::none_of(scene::all_stages, [&](scene::Stage stage) {
            return source.is_supplied[stage] && source.stages[stage] == where.file;
        });
    }

    std::string message_opening(const InvisibleDrawCause& cause, std::size_t program) const {
        if (draws_.size() == 1 && is_empty_)
            return cause.is_black                                                   ? "only black is drawn"
                   : cause.code == "hidden"_code || cause.code == "eye-inside"_code ? "nothing shows"
                                                                                    : "nothing is drawn";
        return fmt::format("{} {}",
                           program == 0 ? "what comes before any Program"
                                        : "Program " + scene_.programs[program].label(),
                           cause.is_black ? "draws only black" : "shows nothing");
    }

    void add_diagnostic(std::size_t program, InvisibleDrawCause cause,
                        std::vector<DiagnosticWithViewHint>& diagnostics) {
        using Kind = glsl::ValueOrigin::Kind;
        const bool follows_from_earlier = !diagnostics.empty() && scene_.renders_to_texture() &&
                                          cause.origin && cause.origin->kind == Kind::texture;
        if (is_intended(cause) || follows_from_earlier)
            return;
        Diagnostic diagnostic{fmt::format("{}: {}", message_opening(cause, program), cause.description),
                              cause.where,
                              cause.code,
                              Severity::warning,
                              std::move(cause.related),
                              std::move(cause.fixes)};
        if (cause.origin && is_in_users_shader(cause.origin->where, program))
            blame_origin(*cause.origin, program, diagnostic);
        // If the picture has other things to show, moving the camera could lose those.
        if (cause.world_bounds && is_empty_)
            offer_if_it_works(look_at_fix(scene_, frame_, *cause.world_bounds), program, diagnostic);
        drop_fixes_of_made_scene(diagnostic);
        // If other things show in the picture, the user may have turned this Program off with a control.
        const std::string& uniform =
            cause.origin && cause.origin->kind == Kind::uniform ? cause.origin->name : cause.deciding_uniform;
        const bool may_be_off = scene_.programs[program].find(uniform) != nullptr ||
                                (cause.is_black && surface_of(scene_, draws_.at(program)[0]));
        const bool is_temporary = shows_at_other_times(program);
        if (is_temporary)
            diagnostic.message += ". It shows at other times";
        if (is_temporary || (may_be_off && !is_empty_))
            diagnostic.severity = Severity::note;
        diagnostics.push_back({std::move(diagnostic), cause.suggested_eye, is_empty_});
    }

    Inspector& inspector_;
    const render::GpuScene& gpu_;
    const scene::Scene& scene_;
    render::FrameParams frame_;
    /// The indices of each Program's draws.
    std::map<std::size_t, std::vector<std::size_t>> draws_;
    Status status_;
    bool is_empty_ = false;
};

} // namespace

Result<std::vector<DiagnosticWithViewHint>>
explain_picture(Inspector& inspector, const render::FrameParams& frame, bool looked_empty) {
    auto diagnostics = VisibilityAnalysis(inspector, frame).run(looked_empty);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    const Status accepted = render::take_driver_error();
    return accepted ? diagnostics : accepted.failure();
}

} // namespace glibview::debug

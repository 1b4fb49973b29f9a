#include "engine/engine.hpp"

#include "base/silence.hpp"
#include "base/threads.hpp"
#include "debug/explain/blank_detection.hpp"
#include "engine/classify_frame.hpp"
#include "engine/shader_lists.hpp"
#include "load/sceneless/stage_files.hpp"

namespace glibview::engine {
namespace {

template <class AnyRequest>
concept AboutAFrame = requires(AnyRequest request) {
    request.frame_request;
};

template <class AboutScene>
SceneId scene_named_by(const AboutScene& request) {
    if constexpr (AboutAFrame<AboutScene>)
        return request.frame_request.scene;
    else
        return request.scene;
}

scene::Values initial_values_of(const render::GpuScene& gpu, const load::LoadedScene& loaded) {
    scene::Values values;
    for (std::size_t program = 0; program < loaded.controls.size(); ++program) {
        for (const load::Control& control : loaded.controls[program]) {
            if (!control.parameter)
                values[control.key] = render::initial_value(gpu, program, control.key.uniform);
        }
    }
    return values;
}

} // namespace

Engine::Engine(const Files& files, const render::Screen* screen) : files_(files), screen_(screen) {}

Engine::~Engine() {
    progress_.cancelled = true;
}

Status Engine::check_context() const {
    return context_ && *context_ ? render::check_for_reset() : Status();
}

std::optional<std::uint64_t> Engine::memory_limit_bytes(const Request& request) {
    // Loading has limits of its own, and the memory that a scene needs is not known until it is loaded.
    if (std::holds_alternative<LoadScene>(request) || loading_.valid() || !last_loaded_)
        return std::nullopt;
    const auto* prepare = std::get_if<CompileScene>(&request);
    if (prepare != nullptr && prepare->drops_other_scenes)
        most_needed_bytes_ = 0;
    const render::FrameParams frame = std::visit(
        [&](const auto& specific) {
            if constexpr (AboutAFrame<std::decay_t<decltype(specific)>>)
                return render::FrameParams{specific.frame_request.frame.size,
                                           specific.frame_request.frame.samples};
            else
                return prepare != nullptr && prepare->first_frame
                           ? *prepare->first_frame
                           : render::FrameParams{last_loaded_->scene.window_size};
        },
        request);
    // Earlier versions of the scene, and the canvas of a larger frame, may still be held.
    const std::uint64_t held_bytes =
        prepare != nullptr && !prepare->drops_other_scenes && newest_ ? newest_->needed_bytes : 0;
    most_needed_bytes_ =
        std::max(most_needed_bytes_, held_bytes + memory_estimate_.bytes_to_draw(frame.size, frame.samples));
    return most_needed_bytes_ + limits::engine_spare_bytes;
}

Reply Engine::reply_to(const Request& request) {
    const auto reply = [&](const auto& specific) {
        auto result = answer(specific);
        return result ? Reply{std::move(*result)} : Reply{result.failure()};
    };
    try {
        Reply made = std::visit(reply, request);
        if (const Status alive = check_context(); !alive)
            return {alive.failure(), true};
        return made;
    } catch (const std::bad_alloc&) {
        return {out_of_memory_failure(), true};
    }
}

Result<LoadProgress> Engine::answer(const LoadScene& request) {
    if (!loading_.valid()) {
        if (request.bypass_cache || !loader_) {
            // The assets may be next to the instructor's solution, which an error message would quote.
            const auto is_source = [](const Path& path) {
                return is_glib_name(path) || load::stage_of_file(path) || load::stage_by_name(path);
            };
            sandboxed_ = request.sandbox
                             ? std::make_unique<archive::SandboxedFiles>(files_, *request.sandbox, is_source)
                             : nullptr;
            loader_ = std::make_unique<load::Loader>(sandboxed_ ? *sandboxed_ : files_, request.options,
                                                     sandboxed_ ? &sandboxed_->own_files() : nullptr);
        }
        progress_.fraction = 0;
        loading_ = std::async(on_a_thread_if_possible,
                              [this, path = request.path] { return loader_->load(path, progress_); });
    }
    if (!context_) // The driver starts while the files load, since each takes about as long.
        context_ = render::HeadlessContext::create(request.options.target);
    if (request.poll_timeout_seconds && loading_.wait_for(std::chrono::duration<double>(
                                            *request.poll_timeout_seconds)) == std::future_status::timeout)
        return LoadProgress{progress_.fraction};
    last_loaded_ = loading_.get();
    memory_estimate_ = estimate_memory(*last_loaded_);
    return LoadProgress{1, *last_loaded_};
}

Result<CompileResult> Engine::answer(const CompileScene& request) {
    if (!context_ || !last_loaded_)
        return Failure{"no scene has been read"};
    if (!*context_)
        return context_->failure();
    if (request.drops_other_scenes)
        newest_ = last_good_ = last_drawn_ = nullptr;

    const auto previous = last_good_ ? last_good_ : newest_;
    CompileResult compiled = compile(last_loaded_, previous ? previous->gpu.get() : nullptr);
    if (compiled.is_good && last_loaded_->with_guesses) {
        const glm::ivec2 size = last_loaded_->scene.window_size;
        const render::FrameParams usual{.size = size, .mouse_pixels = glm::vec2(size) / 2.F};
        if (auto guessed = compile_guesses_if_blank(request.first_frame.value_or(usual)))
            compiled = std::move(*guessed);
    }
    if (compiled.is_good)
        last_good_ = newest_;
    return compiled;
}

CompileResult Engine::compile(const std::shared_ptr<const load::LoadedScene>& loaded,
                              const render::GpuScene* previous) {
    CompileResult compiled{++compiled_count_, loaded->diagnostics, false, (**context_)->driver()};
    const auto gpu = render::prepare_scene(compiled.driver, loaded, previous, compiled.diagnostics);
    newest_ = std::make_shared<ResidentScene>(
        ResidentScene{compiled.id, loaded, gpu, debug::make_inspector(gpu), memory_estimate_.fixed_bytes});
    overlay_values_.reset();
    compiled.is_good = !compiled.diagnostics.has_errors() && !loaded->scene.draws.empty();
    compiled.initial_values = initial_values_of(*gpu, *loaded);
    compiled.textures = debug::list_textures(*newest_->inspector);
    compiled.has_guarded_loops = render::has_guarded_loops(*gpu);
    compiled.has_discard = debug::has_discard(*loaded);
    return compiled;
}

// One flat colour may well be meant, so guesses replace it only if they show more.
std::optional<CompileResult> Engine::compile_guesses_if_blank(const render::FrameParams& frame) {
    const std::shared_ptr<ResidentScene> plain = newest_;
    using debug::FrameContent;
    const FrameContent without_guesses = classify_frame(*plain->inspector, *plain->loaded, frame);
    if (without_guesses == FrameContent::detail)
        return std::nullopt;
    CompileResult guessed = compile(plain->loaded->with_guesses, plain->gpu.get());
    if (!guessed.is_good ||
        (without_guesses == FrameContent::one_color &&
         classify_frame(*newest_->inspector, *newest_->loaded, frame) != FrameContent::detail)) {
        newest_ = plain;
        return std::nullopt;
    }
    guessed.summary = *newest_->loaded;
    return guessed;
}

Result<std::vector<RewrittenText>> Engine::answer(const ListShaders& /*request*/) {
    if (!last_loaded_)
        return Failure{"no scene has been read"};
    return rewritten_texts(*last_loaded_);
}

template <class AboutScene>
Result<typename AboutScene::Answer> Engine::answer(const AboutScene& request) {
    for (const std::shared_ptr<ResidentScene>& scene : {newest_, last_good_, last_drawn_}) {
        if (scene == nullptr || scene->id != scene_named_by(request))
            continue;
        auto answered = answer(*scene, request);
        if (std::is_same_v<AboutScene, DrawFrame> && answered)
            last_drawn_ = scene;
        return answered;
    }
    return Failure{"the scene is no longer open"};
}

void Engine::step_render_targets(ResidentScene& scene, RenderTargetStep step) {
    if (step == RenderTargetStep::reset)
        render::reset_textures(*scene.gpu);
    else if (step == RenderTargetStep::advance)
        render::advance_textures(*scene.gpu);
}

Result<bool> Engine::draw(ResidentScene& scene, const FrameRequest& frame_request, RenderTargetStep step,
                          bool checks_program_coverage) {
    step_render_targets(scene, step);
    scene.has_drawn_frame = true;
    on_canvas_.reset();
    // With SwapBuffers, each frame is meant to leave out some of the Programs.
    const bool draws_every_program = !scene.loaded->scene.animate || scene.loaded->scene.swap_count() == 0;
    const std::size_t programs =
        checks_program_coverage && draws_every_program ? debug::programs_in_window(*scene.gpu).size() : 0;
    bool misses_a_program = false;
    if (programs > 1) {
        const auto coverage = debug::draw_with_coverage(*scene.gpu, frame_request.frame, *canvas_);
        if (!coverage)
            return coverage.failure();
        misses_a_program = coverage->size() < programs;
    } else if (const Status drawn = render::draw_scene(*scene.gpu, frame_request.frame, *canvas_); !drawn) {
        return drawn.failure();
    }
    on_canvas_ = frame_request;
    printed_ = render::printed_lines(*scene.gpu);
    return misses_a_program;
}

Status Engine::draw_on_screen(ResidentScene& scene, const DrawFrame& request) {
    step_render_targets(scene, request.step);
    on_canvas_.reset();
    Status drawn = screen_->draw(*scene.gpu, request.frame_request.frame, *canvas_);
    if (drawn)
        on_screen_ = request.frame_request;
    else if (on_screen_) // The failed frame has cleared the last good picture, but nobody has seen that yet.
        std::ignore = screen_->draw(*scene.gpu, on_screen_->frame, *canvas_);
    return drawn;
}

Result<DrawResult> Engine::answer(ResidentScene& scene, const DrawFrame& request) {
    const bool shows = request.shows_on_screen && screen_ != nullptr;
    if (shows && !request.returns_image && on_screen_ && on_screen_->scene == scene.id) {
        const Status drawn = draw_on_screen(scene, request);
        return drawn ? Result(DrawResult()) : drawn.failure();
    }
    const bool is_first = !scene.has_drawn_frame;
    // The CPU's clock is used, because WebGL cannot wait for a timer query, and llvmpipe's query times only
    // the last tile.
    const auto start = std::chrono::steady_clock::now();
    if (const auto drawn = draw(scene, request.frame_request, request.step); !drawn)
        return drawn.failure();
    if (shows) {
        screen_->show(*canvas_);
        on_screen_ = request.frame_request;
    }
    if (!request.returns_image) {
        const Status ended = render::wait_for_frame();
        return ended ? Result(DrawResult()) : ended.failure();
    }
    auto image = render::read_image(*canvas_);
    if (!image)
        return image.failure();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    const bool is_empty = debug::classify_pixels(image->data, 4, *scene.gpu, request.frame_request.frame) !=
                          debug::FrameContent::detail;
    return DrawResult{std::move(*image), is_first ? std::nullopt : std::optional(taken.count()), printed_,
                      is_empty};
}

Result<RenderResult> Engine::answer(ResidentScene& scene, const RenderFrame& request) {
    const FrameRequest& frame_request = request.frame_request;
    const bool is_drawn = request.step == RenderTargetStep::keep && on_canvas_ &&
                          on_canvas_->scene == frame_request.scene &&
                          on_canvas_->frame == frame_request.frame;
    const Result<bool> misses_a_program =
        is_drawn ? Result(false) : draw(scene, frame_request, request.step, request.checks_program_coverage);
    if (!misses_a_program)
        return misses_a_program.failure();
    if (request.keeps_values)
        overlay_values_.reset();
    auto overlay =
        debug::draw_debug_overlay(*scene.inspector, frame_request.frame, *canvas_, request.overlay);
    if (!overlay)
        return overlay.failure();
    RenderResult rendered{std::move(overlay->picture), std::move(overlay->legend), overlay->range};
    rendered.printed = printed_;
    if (const std::optional<debug::ValueMap>& map = overlay->map)
        rendered.variable = map->resolved_watch.watch;
    rendered.may_have_invisible_program = *misses_a_program;
    rendered.looks_empty = request.overlay == debug::OverlayRequest() &&
                           debug::classify_pixels(rendered.picture.rgb, 3, *scene.gpu, frame_request.frame) !=
                               debug::FrameContent::detail;
    if (request.keeps_values)
        overlay_values_ = std::move(overlay->map);
    return rendered;
}

Result<ProbeResult> Engine::answer(ResidentScene& scene, const ProbePixel& request) {
    constexpr int digits = 4;
    auto probe = debug::probe_pixel(*scene.inspector, request.frame_request.frame, request.probe);
    if (!probe)
        return probe.failure();
    return ProbeResult{std::move(*probe),
                       overlay_values_ ? debug::value_at(*overlay_values_, request.probe.pixel, digits) : ""};
}

Result<glsl::PipelineTrace> Engine::answer(ResidentScene& scene, const TracePixel& request) {
    return debug::trace_pixel(*scene.inspector, request.frame_request.frame, request.probe);
}

Result<PickResult> Engine::answer(ResidentScene& scene, const PickDraw& request) {
    return PickResult{debug::pick_draw(*scene.inspector, request.frame_request.frame, request.pixel)};
}

Result<image::Image> Engine::answer(ResidentScene& scene, const ViewTexture& request) {
    const auto canvas = render::make_canvas();
    const Status drawn = debug::draw_texture(*scene.inspector, request.view, request.size, *canvas);
    return drawn ? render::read_image(*canvas) : drawn.failure();
}

Result<std::vector<ShaderVariable>> Engine::answer(ResidentScene& scene, const ListVariables& request) {
    return variables_on(*scene.loaded, *scene.inspector, request.surface);
}

Result<std::vector<debug::VectorArrow>> Engine::answer(ResidentScene& scene, const MapArrows& request) {
    return debug::map_arrows(*scene.inspector, request.frame_request.frame, request.surface, request.selector,
                             request.space, request.spacing);
}

Result<std::vector<debug::DiagnosticWithViewHint>> Engine::answer(ResidentScene& scene,
                                                                  const ExplainFrame& request) {
    auto reasons = debug::explain_picture(*scene.inspector, request.frame_request.frame, request.looks_empty);
    if (reasons)
        std::erase_if(*reasons, [](const auto& reason) { return is_silenced(reason.diagnostic); });
    return reasons;
}

Result<CheckResult> Engine::answer(ResidentScene& scene, const CheckFrame& request) {
    auto checker = std::exchange(scene.unfinished_check, nullptr);
    if (!checker || checker->frame() != request.frame_request.frame)
        checker = std::make_shared<debug::FrameChecker>(*scene.inspector, request.frame_request.frame);
    do {
        checker->step();
    } while (!checker->is_complete() && !request.takes_one_step);
    if (!checker->is_complete())
        scene.unfinished_check = checker;

    CheckResult result{.is_complete = checker->is_complete(), .marks = checker->marks()};
    for (const Diagnostic& finding : checker->confirmed().all()) {
        const auto is_same_line = [&](const Location& place) {
            return place.line() == finding.where.line() && place.file->path() == finding.where.file->path();
        };
        if (std::ranges::none_of(request.explained, is_same_line))
            result.diagnostics.add(finding);
    }
    return result;
}

Result<Diagnostics> Engine::answer(ResidentScene& scene, const ExplainCrash& request) {
    return debug::explain_crash(*scene.inspector, request.frame_request.frame);
}

Result<std::vector<debug::PipelineStatistics>> Engine::answer(ResidentScene& scene,
                                                              const CountShapes& request) {
    return debug::collect_pipeline_statistics(*scene.inspector, request.frame_request.frame);
}

} // namespace glibview::engine

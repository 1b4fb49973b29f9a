#include "engine/engine.hpp"

#include "base/threads.hpp"
#include "engine/blank_trial.hpp"
#include "engine/shader_lists.hpp"
#include "load/sceneless/stage_files.hpp"
#include "render/explain/first_look.hpp"

namespace glibview::engine {
namespace {

template <class AnyRequest>
concept AboutAFrame = requires(AnyRequest request) {
    request.shot;
};

template <class AboutScene>
SceneId scene_named_by(const AboutScene& request) {
    if constexpr (AboutAFrame<AboutScene>)
        return request.shot.scene;
    else
        return request.scene;
}

/// Whether answering a request may draw the frame again for debugging, which overwrites the render targets.
template <class AboutScene>
bool redraws_for_debugging(const AboutScene& /*request*/) {
    return !std::is_same_v<AboutScene, DrawFrame>;
}

bool redraws_for_debugging(const PaintFrame& request) {
    return request.paint != PaintRequest();
}

Values initial_values_of(const GpuScene& gpu, const LoadedScene& loaded) {
    Values values;
    for (std::size_t program = 0; program < loaded.controls.size(); ++program) {
        for (const Control& control : loaded.controls[program]) {
            if (!control.parameter)
                values[control.key] = initial_value(gpu, program, control.key.uniform);
        }
    }
    return values;
}

} // namespace

Engine::Engine(const Files& files) : files_(files) {}

Engine::~Engine() {
    progress_.cancelled = true;
}

Status Engine::check_context() const {
    return context_ && *context_ ? check_for_reset() : Status();
}

std::optional<std::uint64_t> Engine::memory_limit_bytes(const Request& request) {
    // Loading has limits of its own, and the memory that a scene needs is not known until it is loaded.
    if (std::holds_alternative<ReadScene>(request) || loading_.valid() || !read_last_)
        return std::nullopt;
    const auto* prepare = std::get_if<PrepareScene>(&request);
    if (prepare != nullptr && prepare->forgets_others)
        most_needed_bytes_ = 0;
    const Frame frame = std::visit(
        [&](const auto& specific) {
            if constexpr (AboutAFrame<std::decay_t<decltype(specific)>>)
                return Frame{specific.shot.frame.size, specific.shot.frame.samples};
            else
                return prepare != nullptr && prepare->first_frame ? *prepare->first_frame
                                                                  : Frame{read_last_->scene.window_size};
        },
        request);
    // Earlier versions of the scene, and the canvas of a larger frame, may still be held.
    const std::uint64_t held_bytes =
        prepare != nullptr && !prepare->forgets_others && newest_ ? newest_->needed_bytes : 0;
    most_needed_bytes_ =
        std::max(most_needed_bytes_, held_bytes + need_.bytes_to_draw(frame.size, frame.samples));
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

Result<Reading> Engine::answer(const ReadScene& request) {
    if (!loading_.valid()) {
        if (request.afresh || !loader_) {
            // The assets may be next to the instructor's solution, which an error message would quote.
            const auto is_source = [](const Path& path) {
                return is_glib_name(path) || stage_of_file(path) || stage_by_name(path);
            };
            confined_ = request.confinement
                            ? std::make_unique<ConfinedFiles>(files_, *request.confinement, is_source)
                            : nullptr;
            loader_ = std::make_unique<Loader>(confined_ ? *confined_ : files_, request.options,
                                               confined_ ? &confined_->own_files() : nullptr);
        }
        progress_.fraction = 0;
        loading_ = std::async(on_a_thread_if_possible,
                              [this, path = request.path] { return loader_->load(path, progress_); });
    }
    if (!context_) // The driver starts while the files load, since each takes about as long.
        context_ = HeadlessContext::create(request.options.target);
    if (request.patience &&
        loading_.wait_for(std::chrono::duration<double>(*request.patience)) == std::future_status::timeout)
        return Reading{progress_.fraction};
    read_last_ = loading_.get();
    need_ = memory_need(*read_last_);
    return Reading{1, *read_last_};
}

Result<Prepared> Engine::answer(const PrepareScene& request) {
    if (!context_ || !read_last_)
        return Failure{"no scene has been read"};
    if (!*context_)
        return context_->failure();
    if (request.forgets_others)
        newest_ = last_good_ = nullptr;

    const auto previous = last_good_ ? last_good_ : newest_;
    Prepared compiled = prepare(read_last_, previous ? previous->gpu.get() : nullptr);
    if (compiled.is_good && read_last_->with_guesses) {
        const glm::ivec2 size = read_last_->scene.window_size;
        const Frame usual{.size = size, .mouse = glm::vec2(size) / 2.F};
        if (auto guessed = prepare_guesses_if_blank(request.first_frame.value_or(usual)))
            compiled = std::move(*guessed);
    }
    if (compiled.is_good)
        last_good_ = newest_;
    return compiled;
}

Prepared Engine::prepare(const std::shared_ptr<const LoadedScene>& loaded, const GpuScene* previous) {
    Prepared compiled{++scenes_prepared_, loaded->diagnostics, false, (**context_)->driver()};
    const auto gpu = prepare_scene(compiled.driver, loaded, previous, compiled.diagnostics);
    newest_ = std::make_shared<OpenScene>(
        OpenScene{compiled.id, loaded, gpu, make_inspector(gpu), need_.fixed_bytes});
    painted_values_.reset();
    compiled.is_good = !compiled.diagnostics.has_errors() && !loaded->scene.draws.empty();
    compiled.initial_values = initial_values_of(*gpu, *loaded);
    compiled.textures = list_textures(*newest_->inspector);
    compiled.has_guarded_loops = has_guarded_loops(*gpu);
    compiled.has_discard = has_discard(*loaded);
    return compiled;
}

// One flat colour may well be meant, so guesses replace it only if they show more.
std::optional<Prepared> Engine::prepare_guesses_if_blank(const Frame& frame) {
    const std::shared_ptr<OpenScene> plain = newest_;
    const Showing without_guesses = try_showing(*plain->gpu, *plain->loaded, frame);
    if (without_guesses == Showing::detail)
        return std::nullopt;
    Prepared guessed = prepare(plain->loaded->with_guesses, plain->gpu.get());
    if (!guessed.is_good || (without_guesses == Showing::one_color &&
                             try_showing(*newest_->gpu, *newest_->loaded, frame) != Showing::detail)) {
        newest_ = plain;
        return std::nullopt;
    }
    guessed.summary = *newest_->loaded;
    return guessed;
}

Result<std::vector<RewrittenText>> Engine::answer(const ListShaders& /*request*/) {
    if (!read_last_)
        return Failure{"no scene has been read"};
    return rewritten_texts(*read_last_);
}

template <class AboutScene>
Result<typename AboutScene::Answer> Engine::answer(const AboutScene& request) {
    for (OpenScene* scene : {newest_.get(), last_good_.get()}) {
        if (scene == nullptr || scene->id != scene_named_by(request))
            continue;
        auto answered = answer(*scene, request);
        scene->was_examined = scene->was_examined || redraws_for_debugging(request);
        return answered;
    }
    return Failure{"the scene is no longer open"};
}

void Engine::take_step(OpenScene& scene, TextureStep step) {
    if (step == TextureStep::reset)
        reset_textures(*scene.gpu);
    if (step != TextureStep::advance)
        return;
    // Debug redraws overwrite the render targets. Redraw the last real frame before advancing, or feedback
    // effects are corrupted.
    const Scene& description = scene.loaded->scene;
    if (scene.was_examined && scene.drawn_last &&
        (description.renders_to_texture() || !description.computing.commands.empty()))
        std::ignore = draw_scene(*scene.gpu, *scene.drawn_last, *canvas_);
    advance_textures(*scene.gpu);
    scene.drawn_last.reset();
}

Result<bool> Engine::draw(OpenScene& scene, const Shot& frame_request, TextureStep step,
                          bool checks_program_coverage) {
    take_step(scene, step);
    scene.drawn_last = frame_request.frame;
    scene.was_examined = false;
    on_canvas_.reset();
    // With SwapBuffers, each frame is meant to leave out some of the Programs.
    const bool draws_every_program = !scene.loaded->scene.animate || scene.loaded->scene.swap_count() == 0;
    const std::size_t programs =
        checks_program_coverage && draws_every_program ? programs_in_window(*scene.gpu).size() : 0;
    bool misses_a_program = false;
    if (programs > 1) {
        const auto coverage = draw_and_sight(*scene.gpu, frame_request.frame, *canvas_);
        if (!coverage)
            return coverage.failure();
        misses_a_program = coverage->size() < programs;
    } else if (const Status drawn = draw_scene(*scene.gpu, frame_request.frame, *canvas_); !drawn) {
        return drawn.failure();
    }
    on_canvas_ = frame_request;
    printed_ = printed_lines(*scene.gpu);
    return misses_a_program;
}

Result<Drawn> Engine::answer(OpenScene& scene, const DrawFrame& request) {
    const bool is_first = !scene.drawn_last;
    // The CPU's clock is used, because WebGL cannot wait for a timer query, and llvmpipe's query times only
    // the last tile.
    const auto start = std::chrono::steady_clock::now();
    if (const auto drawn = draw(scene, request.shot, request.step); !drawn)
        return drawn.failure();
    if (!request.returns_image) {
        const Status ended = wait_for_frame();
        return ended ? Result(Drawn()) : ended.failure();
    }
    auto image = read_image(*canvas_);
    if (!image)
        return image.failure();
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    const bool is_empty = looks_empty(image->data, 4, *scene.gpu, request.shot.frame);
    return Drawn{std::move(*image), is_first ? std::nullopt : std::optional(taken.count()), printed_,
                 is_empty};
}

Result<Painted> Engine::answer(OpenScene& scene, const PaintFrame& request) {
    const Shot& frame_request = request.shot;
    const bool is_drawn = request.step == TextureStep::keep && on_canvas_ &&
                          on_canvas_->scene == frame_request.scene &&
                          on_canvas_->frame == frame_request.frame;
    const Result<bool> misses_a_program =
        is_drawn ? Result(false) : draw(scene, frame_request, request.step, request.watches_programs);
    if (!misses_a_program)
        return misses_a_program.failure();
    if (request.keeps_values)
        painted_values_.reset();
    auto overlay = paint(*scene.inspector, frame_request.frame, *canvas_, request.paint);
    if (!overlay)
        return overlay.failure();
    Painted rendered{std::move(overlay->picture), std::move(overlay->legend), overlay->range};
    rendered.printed = printed_;
    if (const std::optional<ValueMap>& map = overlay->map)
        rendered.variable = map->chosen.watch;
    rendered.lacks_a_program = *misses_a_program;
    rendered.looks_empty = request.paint == PaintRequest() &&
                           looks_empty(rendered.picture.rgb, 3, *scene.gpu, frame_request.frame);
    if (request.keeps_values)
        painted_values_ = std::move(overlay->map);
    return rendered;
}

Result<Probed> Engine::answer(OpenScene& scene, const ProbePixel& request) {
    constexpr int digits = 4;
    auto probe = probe_pixel(*scene.inspector, request.shot.frame, request.probe);
    if (!probe)
        return probe.failure();
    return Probed{std::move(*probe),
                  painted_values_ ? value_at(*painted_values_, request.probe.pixel, digits) : ""};
}

Result<Picked> Engine::answer(OpenScene& scene, const PickDraw& request) {
    return Picked{pick_draw(*scene.gpu, request.shot.frame, request.pixel)};
}

Result<Image> Engine::answer(OpenScene& scene, const ViewTexture& request) {
    const auto canvas = make_canvas();
    const Status drawn = draw_texture(*scene.inspector, request.view, request.size, *canvas);
    return drawn ? read_image(*canvas) : drawn.failure();
}

Result<std::vector<ShaderVariable>> Engine::answer(OpenScene& scene, const ListVariables& request) {
    return variables_on(*scene.loaded, *scene.inspector, request.surface);
}

Result<std::vector<Arrow>> Engine::answer(OpenScene& scene, const MapArrows& request) {
    return map_arrows(*scene.inspector, request.shot.frame, request.surface, request.choice, request.space,
                      request.spacing);
}

Result<std::vector<Reason>> Engine::answer(OpenScene& scene, const ExplainFrame& request) {
    return explain_picture(*scene.inspector, request.shot.frame, request.looks_empty);
}

Result<Diagnostics> Engine::answer(OpenScene& scene, const ExplainCrash& request) {
    return explain_crash(*scene.inspector, request.shot.frame);
}

Result<std::vector<ShapeCounts>> Engine::answer(OpenScene& scene, const CountShapes& request) {
    return count_shapes(*scene.inspector, request.shot.frame);
}

} // namespace glibview::engine

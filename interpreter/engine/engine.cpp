#include "engine/engine.hpp"

#include "base/threads.hpp"
#include "engine/blank_trial.hpp"
#include "engine/shader_lists.hpp"
#include "load/sceneless/stage_files.hpp"
#include "render/explain/first_look.hpp"

namespace glibview::engine {
namespace {

template <class AboutScene>
SceneId scene_named_by(const AboutScene& request) {
    if constexpr (requires { request.shot; })
        return request.shot.scene;
    else
        return request.scene;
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
    // Reading has limits of its own, and what it needs is not known until it ends.
    if (std::holds_alternative<ReadScene>(request) || loading_.valid() || !read_last_)
        return std::nullopt;
    const auto* prepare = std::get_if<PrepareScene>(&request);
    if (prepare != nullptr && prepare->forgets_others)
        most_needed_bytes_ = 0;
    const Frame frame = std::visit(
        [&](const auto& particular) {
            if constexpr (requires { particular.shot; })
                return Frame{particular.shot.frame.size, particular.shot.frame.samples};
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
    const auto reply = [&](const auto& particular) {
        auto result = answer(particular);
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
            // The assets may lie beside the instructor's solution, which an error would quote.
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
    if (!context_) // Starting the driver takes about as long as reading an ordinary scene.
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
    Prepared prepared = prepare(read_last_, previous ? previous->gpu.get() : nullptr);
    if (prepared.is_good && read_last_->with_guesses) {
        const glm::ivec2 size = read_last_->scene.window_size;
        const Frame usual{.size = size, .mouse = glm::vec2(size) / 2.F};
        if (auto guessed = prepare_guesses_if_blank(request.first_frame.value_or(usual)))
            prepared = std::move(*guessed);
    }
    if (prepared.is_good)
        last_good_ = newest_;
    return prepared;
}

Prepared Engine::prepare(const std::shared_ptr<const LoadedScene>& loaded, const GpuScene* previous) {
    Prepared prepared{++scenes_prepared_, loaded->diagnostics, false, (**context_)->driver()};
    const auto gpu = prepare_scene(prepared.driver, loaded, previous, prepared.diagnostics);
    newest_ = std::make_shared<OpenScene>(
        OpenScene{prepared.id, loaded, gpu, make_inspector(gpu), need_.fixed_bytes});
    painted_values_.reset();
    prepared.is_good = !prepared.diagnostics.has_errors() && !loaded->scene.draws.empty();
    prepared.initial_values = initial_values_of(*gpu, *loaded);
    prepared.textures = list_textures(*newest_->inspector);
    prepared.has_guarded_loops = has_guarded_loops(*gpu);
    prepared.has_discard = has_discard(*loaded);
    return prepared;
}

// One flat colour may well be meant, so guesses replace it only if they show more.
std::optional<Prepared> Engine::prepare_guesses_if_blank(const Frame& frame) {
    const std::shared_ptr<OpenScene> plain = newest_;
    const Showing unaided = try_showing(*plain->gpu, *plain->loaded, frame);
    if (unaided == Showing::detail)
        return std::nullopt;
    Prepared guessed = prepare(plain->loaded->with_guesses, plain->gpu.get());
    if (!guessed.is_good || (unaided == Showing::one_color &&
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
        if constexpr (std::is_same_v<AboutScene, PaintFrame>)
            scene->was_examined = scene->was_examined || request.paint != PaintRequest();
        else if constexpr (!std::is_same_v<AboutScene, DrawFrame>)
            scene->was_examined = true;
        return answered;
    }
    return Failure{"the scene is no longer open"};
}

void Engine::take_step(OpenScene& scene, TextureStep step) {
    if (step == TextureStep::reset)
        reset_textures(*scene.gpu);
    if (step != TextureStep::advance)
        return;
    // An animation goes on from what its last frame left, and not from a trial's leavings.
    const Scene& written = scene.loaded->scene;
    if (scene.was_examined && scene.drawn_last &&
        (written.renders_to_texture() || !written.computing.commands.empty()))
        std::ignore = draw_scene(*scene.gpu, *scene.drawn_last, *canvas_);
    advance_textures(*scene.gpu);
    scene.drawn_last.reset();
}

Result<bool> Engine::draw(OpenScene& scene, const Shot& shot, TextureStep step, bool watches_programs) {
    take_step(scene, step);
    scene.drawn_last = shot.frame;
    scene.was_examined = false;
    on_canvas_.reset();
    // With SwapBuffers, a frame is meant to lack some.
    const bool has_all = !scene.loaded->scene.animate || scene.loaded->scene.swap_count() == 0;
    const std::size_t programs = watches_programs && has_all ? programs_in_window(*scene.gpu).size() : 0;
    bool lacks_one = false;
    if (programs > 1) {
        const auto seen = draw_and_sight(*scene.gpu, shot.frame, *canvas_);
        if (!seen)
            return seen.failure();
        lacks_one = seen->size() < programs;
    } else if (const Status drawn = draw_scene(*scene.gpu, shot.frame, *canvas_); !drawn) {
        return drawn.failure();
    }
    on_canvas_ = shot;
    printed_ = printed_lines(*scene.gpu);
    return lacks_one;
}

Result<Drawn> Engine::answer(OpenScene& scene, const DrawFrame& request) {
    const bool is_first = !scene.drawn_last;
    // Not a timer query: WebGL has none to wait for, and llvmpipe's times only its last tile.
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
    const Shot& shot = request.shot;
    const bool is_drawn = request.step == TextureStep::keep && on_canvas_ &&
                          on_canvas_->scene == shot.scene && on_canvas_->frame == shot.frame;
    const Result<bool> lacks_a_program =
        is_drawn ? Result(false) : draw(scene, shot, request.step, request.watches_programs);
    if (!lacks_a_program)
        return lacks_a_program.failure();
    if (request.keeps_values)
        painted_values_.reset();
    auto painting = paint(*scene.inspector, shot.frame, *canvas_, request.paint);
    if (!painting)
        return painting.failure();
    Painted painted{std::move(painting->picture), std::move(painting->legend), painting->range};
    painted.printed = printed_;
    if (const std::optional<ValueMap>& map = painting->map)
        painted.variable = map->chosen.watch;
    painted.lacks_a_program = *lacks_a_program;
    painted.looks_empty =
        request.paint == PaintRequest() && looks_empty(painted.picture.rgb, 3, *scene.gpu, shot.frame);
    if (request.keeps_values)
        painted_values_ = std::move(painting->map);
    return painted;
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

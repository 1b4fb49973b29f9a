#include "ui/document.hpp"

#include "load/settings.hpp"
#include "scene/camera.hpp"

#include <algorithm>

namespace glibview::ui {
namespace {

void apply_settings(Document& document) {
    std::erase_if(document.settings, [&](const std::string& setting) {
        const auto values = parse_settings(*document.loaded, std::span(&setting, 1));
        if (!values) {
            document.problems.warning({}, values.error());
            return document.loaded_is_good;
        }
        for (const auto& [key, value] : *values)
            document.frame.values[key] = value;
        return true;
    });
}

void adopt(Document& document, std::shared_ptr<const LoadedScene> loaded, std::shared_ptr<GpuScene> gpu) {
    document.objects.follow(loaded, document.frame.view);
    choose_handle(document, document.navigation.handle);
    document.saved_text.reset();
    document.loaded = std::move(loaded);
    document.gpu = std::move(gpu);
    document.loaded_is_good = document.stale || !document.problems.has_errors();
    document.drawn.reset();
    document.history.reconcile(*document.loaded, document.frame.values);
    apply_settings(document);
    for (const std::string& message : document.loaded->scene.messages) {
        if (document.messages_seen.insert(message).second)
            document.messages.push_back(message);
    }
}

/// Nothing of the example's is a picture, a value or a message of the user's own scene.
void forget_fallback(Document& document) {
    document.fallback.reset();
    document.last_good.reset();
    document.last_good_gpu.reset();
    document.frame.values.clear();
    document.messages.clear();
}

} // namespace

Document::Document(Path file, std::optional<Path> example, const LoadOptions& options,
                   std::function<void()> wake)
    : path(std::move(file)), fallback(std::move(example)), loader(path, fallback, options, std::move(wake)),
      canvas(make_canvas()) {
    frame.view.axes = true;
}

bool take_reload(Document& document, const Driver& driver) {
    auto loaded = document.loader.take();
    if (!loaded)
        return false;
    if (document.fallback && loaded->path != *document.fallback)
        forget_fallback(document);
    if (!document.fallback)
        document.path = loaded->path;
    document.newest = loaded;
    document.problems = loaded->diagnostics;
    const auto& previous = document.last_good ? document.last_good_gpu : document.gpu;
    auto gpu = prepare_scene(driver, loaded, previous.get(), document.problems);
    if (!document.problems.has_errors() && !loaded->scene.draws.empty()) {
        document.last_good = loaded;
        document.last_good_gpu = gpu;
    }
    document.stale = document.problems.has_errors() && document.last_good;
    if (!document.stale)
        adopt(document, std::move(loaded), std::move(gpu));
    else if (document.loaded != document.last_good)
        adopt(document, document.last_good, document.last_good_gpu);
    return true;
}

bool is_animating(const Document& document) {
    return document.loaded && document.loaded->moves && document.clock.playing();
}

void refresh_picture(Document& document) {
    document.frame.seconds = document.clock.seconds();
    document.frame.mouse = document.pointer.value_or(glm::vec2(document.frame.size) / 2.0F);
    const bool is_same = document.drawn == document.frame;
    // Drivers finish compiling during the first frame, so its time says little. A second is worth a short
    // wait.
    constexpr double short_milliseconds = 250;
    if (is_same &&
        !(document.drawn_only_once && frame_milliseconds(*document.canvas).value_or(0) < short_milliseconds))
        return;
    document.drawn_only_once = !document.drawn;
    if (document.drawn && !is_same && is_animating(document))
        advance_textures(*document.gpu);
    document.draw_status = draw_scene(*document.gpu, document.frame, *document.canvas);
    document.drawn = document.frame;
    ++document.pictures_drawn;
}

Value current_value(const Document& document, std::size_t program, const Control& control) {
    if (const auto users = document.frame.values.find(control.key); users != document.frame.values.end())
        return users->second;
    if (!control.parameter)
        return initial_value(*document.gpu, program, control.key.uniform);
    const Scene& scene = document.loaded->scene;
    return scene.value_at(scene.programs[program].parameters[*control.parameter], document.clock.seconds());
}

bool has_set_values(const Document& document) {
    const auto is_set = [&](const Control& control) { return document.frame.values.contains(control.key); };
    return document.loaded &&
           std::ranges::any_of(document.loaded->programs, [&](const LoadedProgram& program) {
               return std::ranges::any_of(program.controls, is_set);
           });
}

void step_clock(Document& document, int frames) {
    document.clock.step(frames);
    if (frames > 0)
        advance_textures(*document.gpu);
}

void rewind_clock(Document& document) {
    document.clock.set(0);
    reset_textures(*document.gpu);
    document.drawn.reset();
}

void choose_handle(Document& document, Handle handle) {
    document.navigation.handle = handle;
    if (handle != Handle::object)
        document.frame.view.selected.reset();
}

void frame_scene(Document& document) {
    const LoadedScene& loaded = *document.loaded;
    if (loaded.bounds.empty())
        return;
    View& view = document.frame.view;
    view.global = {};
    view.eye = framing(loaded.scene.camera, view, loaded.bounds);
    document.navigation.pivot = loaded.bounds.centre();
}

void reset_view(Document& document) {
    View& view = document.frame.view;
    view = {.axes = view.axes};
    document.navigation = {};
}

} // namespace glibview::ui

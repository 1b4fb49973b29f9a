#include "debug/checks/edit_trial.hpp"

#include "base/text.hpp"
#include "glsl/semantics/shader.hpp"
#include "render/gpu_scene.hpp"
#include "scene/build_scene.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

/// Gives a scene the numbers that its .glib has after the edits. The rest stays as loading has left it.
/// Returns false if the edits change more than numbers.
bool edit_numbers(load::LoadedScene& loaded, std::span<const TextEdit> edits) {
    scene::Scene& scene = loaded.scene;
    if (std::ranges::none_of(edits, [&](const TextEdit& edit) { return edit.where.file == scene.source; }))
        return true;
    Diagnostics diagnostics;
    const scene::Scene edited = scene::build_scene(
        make_source(scene.source->path(), edited_text(*scene.source, edits)), diagnostics, loaded.settings);
    if (diagnostics.has_errors() || edited.draws.size() != scene.draws.size() ||
        edited.programs.size() != scene.programs.size())
        return false;
    scene.draws = edited.draws;
    scene.passes = edited.passes;
    scene.expressions = edited.expressions;
    scene.background = edited.background;
    scene.camera.field_of_view_degrees = edited.camera.field_of_view_degrees;
    scene.camera.clipping = edited.camera.clipping;
    for (std::size_t i = 0; i < scene.programs.size(); ++i) {
        for (scene::Parameter& parameter : scene.programs[i].parameters) {
            const scene::Parameter* written = edited.programs[i].find(parameter.name);
            if (written != nullptr && parameter.where.file == scene.source)
                parameter = *written;
        }
    }
    return true;
}

/// Whether a shader reads gl_FragCoord without the picture's size, so that a smaller picture shows something
/// else.
bool counts_pixels(const std::shared_ptr<const glsl::ShaderProgram>& shaders) {
    const glsl::Shader* fragment = shaders ? shaders->shaders[scene::Stage::fragment].get() : nullptr;
    const auto is_resolution = [](const glsl::Variable& variable) {
        return variable.is_read() && lower_case(variable.name).find("resolution") != std::string::npos;
    };
    return fragment != nullptr && fragment->find_built_in("gl_FragCoord") != nullptr &&
           std::ranges::none_of(fragment->variables, is_resolution);
}

} // namespace

bool PictureChange::is_visible(double least_share) const {
    constexpr int fewest_pixels = 6;
    return changed_pixels >= fewest_pixels && share() >= least_share;
}

std::string PictureChange::share_text() const {
    return share() < 0.01 ? "under 1% of the drawn pixels"
                          : fmt::format("{:.0f}% of the drawn pixels", 100 * share());
}

EditTrial::EditTrial(const render::GpuScene& gpu, render::FrameParams frame)
    : gpu_(gpu), frame_(std::move(frame)) {
    // The size is the same for every frame of one shape, so that a verdict doesn't depend on --size.
    constexpr float side_pixels = 160;
    const float scale = std::ranges::any_of(gpu.loaded->shaders, counts_pixels)
                            ? 1
                            : side_pixels / static_cast<float>(std::max(frame_.size.x, frame_.size.y));
    frame_.size = glm::max(glm::ivec2(glm::round(glm::vec2(frame_.size) * scale)), 1);
    frame_.mouse_pixels *= scale;
    frame_.samples = 1;
    frame_.pixel_ratio = 1;
    frame_.view.axes = frame_.view.wireframe = false;
    frame_.view.selected.reset();
}

std::shared_ptr<render::GpuScene> EditTrial::compile(std::span<const TextEdit> edits) const {
    auto loaded = std::make_shared<load::LoadedScene>(*gpu_.loaded);
    if (!edit_numbers(*loaded, edits))
        return nullptr;
    std::map<const glsl::ShaderProgram*, std::shared_ptr<const glsl::ShaderProgram>> versions;
    Diagnostics diagnostics;
    for (std::shared_ptr<const glsl::ShaderProgram>& shaders : loaded->shaders) {
        const auto is_in_shaders = [&](const TextEdit& edit) {
            return std::ranges::count(shaders->files, edit.where.file) > 0;
        };
        if (!shaders || std::ranges::none_of(edits, is_in_shaders))
            continue;
        auto& edited = versions[shaders.get()];
        if (!edited)
            edited =
                std::make_shared<glsl::ShaderProgram>(glsl::analyse_edited(*shaders, edits, diagnostics));
        shaders = edited;
    }
    const auto version = render::prepare_scene(gpu_.driver, std::move(loaded), &gpu_, diagnostics);
    return diagnostics.has_errors() ? nullptr : version;
}

std::optional<image::Picture> EditTrial::draw(render::GpuScene& version, View view) const {
    render::FrameParams frame = frame_;
    if (view == View::turned) {
        // The Eye transformation changes eye coordinates, as another LookAt would.
        frame.view.eye.rotation = glm::quat(glm::radians(glm::vec3(25, 35, 0))) * frame.view.eye.rotation;
    }
    if (!render::draw_scene(version, frame, *canvas_))
        return std::nullopt;
    auto picture = render::read_picture(*canvas_);
    return picture ? std::optional(std::move(*picture)) : std::nullopt;
}

PictureChange EditTrial::compare(render::GpuScene& edited, View view) {
    if (!unedited_pictures_.contains(view)) {
        const auto unedited = compile({});
        unedited_pictures_[view] = unedited ? draw(*unedited, view) : std::nullopt;
    }
    const std::optional<image::Picture>& before = unedited_pictures_[view];
    const std::optional<image::Picture> after = before ? draw(edited, view) : std::nullopt;
    return before && after ? compare(*before, *after) : PictureChange();
}

PictureChange EditTrial::compare(const image::Picture& before, const image::Picture& after) const {
    constexpr float visible_step = 8 / 255.F;
    const auto differ = [&](glm::vec3 a, glm::vec3 b) {
        return glm::any(glm::greaterThan(glm::abs(a - b), glm::vec3(visible_step)));
    };
    const glm::vec3 background =
        frame_.view.background_for(render::evaluated_scene_for(gpu_, frame_).background());
    PictureChange change{.mask = {frame_.size, std::vector<std::uint8_t>(before.rgb.size() / 3)}};
    for (std::size_t i = 0; i < before.rgb.size(); i += 3) {
        const glm::vec3 old_color = glm::vec3(before.rgb[i], before.rgb[i + 1], before.rgb[i + 2]) / 255.F;
        const glm::vec3 new_color = glm::vec3(after.rgb[i], after.rgb[i + 1], after.rgb[i + 2]) / 255.F;
        const bool is_changed = differ(old_color, new_color);
        const glm::ivec2 from_top = change.mask.pixel_at(i / 3);
        change.mask.is_set[(frame_.size.y - 1 - from_top.y) * frame_.size.x + from_top.x] =
            is_changed ? 1 : 0;
        change.changed_pixels += is_changed ? 1 : 0;
        change.drawn_pixels += is_changed || differ(old_color, background) ? 1 : 0;
        change.brightening += glm::dot(new_color - old_color, glm::vec3(1));
    }
    return change;
}

} // namespace glibview::debug

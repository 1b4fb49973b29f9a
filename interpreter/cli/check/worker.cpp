#include "cli/check/worker.hpp"

#include "cli/check/emit_glsl.hpp"
#include "cli/check/result_json.hpp"
#include "cli/open_scene.hpp"
#include "image/thumbnail.hpp"
#include "load/value_text.hpp"

#include <algorithm>
#include <cstdlib>
#include <thread>

namespace glibview {
namespace {

/// If the process that waits for us is killed, nothing else would end a stall.
void end_process_after(double seconds) {
    std::thread([seconds] {
        std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
        std::_Exit(EXIT_FAILURE);
    }).detach();
}

std::vector<CheckedParameter> checked_parameters(const LoadedScene& loaded, const Frame& frame) {
    std::vector<CheckedParameter> checked;
    for (std::size_t i = 0; i < loaded.programs.size(); ++i) {
        const Program& program = loaded.scene.programs[i];
        for (const Control& control : loaded.programs[i].controls) {
            if (!control.parameter)
                continue;
            const Parameter& parameter = program.parameters[*control.parameter];
            const auto set = frame.values.find(control.key);
            const Value value =
                set != frame.values.end() ? set->second : loaded.scene.value_at(parameter, frame.seconds);
            const bool declared = control.type.base != glsl::BaseType::unknown;
            checked.push_back({program.label(), parameter.name, declared ? to_string(control.type) : "",
                               parameter.form, value, format_value(value, control.type), parameter.min,
                               parameter.max, !parameter.keys.empty()});
        }
    }
    return checked;
}

bool is_one_color(const Picture& picture) {
    return std::equal(picture.rgb.begin() + 3, picture.rgb.end(), picture.rgb.begin());
}

void check_drawing(OpenScene& open, bool with_picture, SceneResult& result) {
    Status drawn = catch_up(open);
    if (drawn)
        drawn = draw_scene(*open.gpu, open.frame, *open.canvas);
    const Result<Picture> picture = drawn ? read_picture(*open.canvas) : drawn.failure();
    if (!picture) {
        result.add({Severity::error, {}, picture.error()});
        return;
    }
    result.blank = is_one_color(*picture);
    constexpr int thumbnail_side = 450;
    if (with_picture)
        result.picture = jpeg_data_url(shrunk_to_fit(*picture, thumbnail_side));
}

/// The first line end parts it from whatever the driver may have printed.
void hand_back(const SceneResult& result) {
    write_text(stdout, "\n" + encode_result(result) + "\n");
}

} // namespace

ExitCode run_check_worker(const CheckOptions& options) {
    constexpr double seconds_of_grace = 10;
    end_process_after(options.timeout_seconds + seconds_of_grace);

    SceneResult result{.scene = {options.paths.front()}};
    OpenScene open = open_scene(result.scene.path, options.common);
    if (!options.glsl_folder.empty())
        emit_glsl(*open.loaded, options.glsl_folder, open.diagnostics);
    result.opening = open.status;
    for (const Diagnostic& diagnostic : open.diagnostics.all())
        result.add(diagnostic);
    result.parameters = checked_parameters(*open.loaded, open.frame);
    hand_back(result);

    // Even with errors: whoever grades the scene wants to see what is left of it.
    if (open.gpu) {
        check_drawing(open, options.with_picture, result);
        hand_back(result);
    }
    return ExitCode::success;
}

} // namespace glibview

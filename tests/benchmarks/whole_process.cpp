// The real program, from its start to its end.

#include "measure.hpp"
#include "window_load.hpp"
#include "workload.hpp"

#include <fmt/format.h>

namespace glibview::bench {
namespace {

Command rendering(const Path& scene, int side = 900) {
    return {GLIBVIEW_PROGRAM,
            "render",
            scene,
            "-o",
            workspace() / "ours.png",
            fmt::format("--size={0}x{0}", side)};
}

Command bare_rendering(const Path& model) {
    return {GLIBVIEW_BASELINE,         model, workspace() / "bare.vert",
            workspace() / "bare.frag", "900", workspace() / "bare.png"};
}

void report_ratios(benchmark::State& state, const std::pair<Cost, Cost>& costs) {
    const auto& [ours, base] = costs;
    state.SetLabel(fmt::format("time x{:.2f} ({:.0f} / {:.0f} ms), memory x{:.2f} ({:.0f} / {:.0f} MB)",
                               ours.milliseconds / base.milliseconds, ours.milliseconds, base.milliseconds,
                               ours.peak_megabytes / base.peak_megabytes, ours.peak_megabytes,
                               base.peak_megabytes));
}

void oval_against_baseline(benchmark::State& state) {
    report_ratios(state, compare(state, rendering(test::project_file("scenes/oval.glib")),
                                 bare_rendering(sphere_model(2 * 49 * 49))));
}

void million_triangles_against_baseline(benchmark::State& state) {
    report_ratios(state, compare(state, rendering(scene_with("triangles", 1'000'000)),
                                 bare_rendering(sphere_model(1'000'000))));
}

/// One shader, on the noise and on a texture of one texel.
void noise_against_none(benchmark::State& state) {
    workspace().write("noise.frag", "#version 330 compatibility\nin vec2 vST;\nuniform sampler3D Noise3;\n"
                                    "void main() { gl_FragColor = texture(Noise3, vec3(vST, 0.)); }");
    const std::string shapes = "Fragment noise.frag\nProgram Noisy\nSphere 1 50 50\n";
    const auto [with, without] =
        compare(state, rendering(oval_scene("noise.glib", shapes), 64),
                rendering(oval_scene("plain.glib", shapes + "Texture3D 3 1 1 1"), 64));
    state.SetLabel(fmt::format("{:+.1f} ms ({:.0f} / {:.0f} ms)", with.milliseconds - without.milliseconds,
                               with.milliseconds, without.milliseconds));
}

void ten_times_the(benchmark::State& state, const char* things, int count) {
    report_ratios(state, compare(state, rendering(scene_with(things, 10 * count), 64),
                                 rendering(scene_with(things, count), 64)));
}

void check_ten_times_the_variables(benchmark::State& state) {
    const auto command = [](int count) {
        return Command{GLIBVIEW_PROGRAM, "check", "--json", "--size=64x64", scene_with("variables", count)};
    };
    const auto [large, small] = compare(state, command(20'000), command(2'000));
    state.SetLabel(fmt::format("time x{:.1f} ({:.0f} / {:.0f} ms)", large.milliseconds / small.milliseconds,
                               large.milliseconds, small.milliseconds));
}

/// With no settings or unsaved values, the user's or an earlier run's.
Command fresh_window(const std::string& program) {
    const Path home = workspace() / "home";
    std::filesystem::remove_all(home);
    for (const char* variable : {"XDG_CONFIG_HOME", "XDG_STATE_HOME"})
        setenv(variable, home.c_str(), 1);
    return {program, test::project_file("scenes/oval.glib")};
}

void still_window(benchmark::State& state) {
    while (state.KeepRunning())
        state.SetLabel(fmt::format("{:.3f}% of a core", 100 * idle_share(fresh_window(GLIBVIEW_PROGRAM))));
}

/// Another build of glibview to compare with. Without one, the benchmark is skipped.
std::optional<std::string> earlier_program(benchmark::State& state) {
    if (const char* program = std::getenv("GLIBVIEW_EARLIER"); program != nullptr && *program != '\0')
        return program;
    while (state.KeepRunning())
        state.SetLabel("skipped: set GLIBVIEW_EARLIER to the path of an earlier glibview");
    return std::nullopt;
}

/// `command` writes only in the workspace's folder "written".
void report_speedup(benchmark::State& state, const Command& command, const std::string& earlier) {
    Command earlier_command = command;
    earlier_command[0] = earlier;
    const auto [ours, base] = compare(state, command, earlier_command, [] {
        std::filesystem::remove_all(workspace() / "written");
        std::filesystem::create_directory(workspace() / "written");
    });
    state.SetLabel(
        fmt::format("{:.2f} times as fast ({:.0f} / {:.0f} ms), memory x{:.2f} ({:.0f} / {:.0f} MB)",
                    base.milliseconds / ours.milliseconds, ours.milliseconds, base.milliseconds,
                    ours.peak_megabytes / base.peak_megabytes, ours.peak_megabytes, base.peak_megabytes));
}

void rubric_against_plain_check(benchmark::State& state) {
    const Command plain{GLIBVIEW_PROGRAM, "check", folder_of_scenes(100), "--submissions"};
    Command scoring = plain;
    scoring.insert(scoring.end(), {"--rubric", test::project_file("scenes/assignments/dots/rubric.toml")});
    report_ratios(state, compare(state, scoring, plain));
}

void check_against_earlier(benchmark::State& state) {
    if (const auto earlier = earlier_program(state))
        report_speedup(state, {GLIBVIEW_PROGRAM, "check", folder_of_scenes(100)}, *earlier);
}

void video_against_earlier(benchmark::State& state, const char* name) {
    if (const auto earlier = earlier_program(state))
        report_speedup(state,
                       {GLIBVIEW_PROGRAM, "render", test::project_file("scenes/oval.glib"), "--orbit",
                        "--duration=4", "--size=900x900", "-o", workspace() / "written" / name},
                       *earlier);
}

/// The medians of a measure of this program's window and of the earlier one's, taken by turns.
std::pair<double, double> compare_windows(benchmark::State& state, double (*measure)(const Command&),
                                          const std::string& earlier) {
    std::vector<double> ours;
    std::vector<double> base;
    while (state.KeepRunning()) {
        ours.push_back(measure(fresh_window(GLIBVIEW_PROGRAM)));
        base.push_back(measure(fresh_window(earlier)));
    }
    return {median(ours), median(base)};
}

void frame_rate_against_earlier(benchmark::State& state) {
    if (const auto earlier = earlier_program(state)) {
        const auto [ours, base] = compare_windows(state, dragged_frame_rate, *earlier);
        state.SetLabel(fmt::format("x{:.2f} ({:.1f} / {:.1f} frames a second)", ours / base, ours, base));
    }
}

void still_window_against_earlier(benchmark::State& state) {
    if (const auto earlier = earlier_program(state)) {
        const auto [ours, base] = compare_windows(state, idle_share, *earlier);
        state.SetLabel(
            fmt::format("x{:.2f} ({:.3f}% / {:.3f}% of a core)", ours / base, 100 * ours, 100 * base));
    }
}

BENCHMARK(oval_against_baseline)->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(noise_against_none)->Iterations(21)->Unit(benchmark::kMillisecond);
BENCHMARK(million_triangles_against_baseline)->Iterations(5)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, lines, "lines", 50'000)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, shapes, "shapes", 5'000)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, spheres, "spheres", 10'000)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, uniforms, "uniforms", 100)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, statements, "statements", 1'000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(ten_times_the, triangles, "triangles", 100'000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);
BENCHMARK(check_ten_times_the_variables)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(rubric_against_plain_check)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(still_window)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK(check_against_earlier)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(video_against_earlier, png, "frame-%04d.png")->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(video_against_earlier, mp4, "orbit.mp4")->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(frame_rate_against_earlier)->Iterations(3)->Unit(benchmark::kMillisecond);
BENCHMARK(still_window_against_earlier)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace glibview::bench

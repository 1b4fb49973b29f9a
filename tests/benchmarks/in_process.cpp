// What the window does for a save and for a slider, with the driver's share told apart from ours.

#include "load/loader.hpp"
#include "measure.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "system/disk.hpp"
#include "workload.hpp"

#include <fmt/format.h>
#include <glad/gl.h>

#include <random>

namespace glibview::bench {
namespace {

/// A million triangles and a cube map, drawn once.
struct HeavyScene {
    HeavyScene() {
        const Path face = test::project_file("scenes/lake-px.jpg");
        path = oval_scene(
            "heavy.glib",
            fmt::format("CubeMap 6 \"{0}\" \"{0}\" \"{0}\" \"{0}\" \"{0}\" \"{0}\"\nFragment saved.frag\n"
                        "Program Heavy uCube 6 uA <0 0 1>\nObj \"{1}\"",
                        to_utf8(face), to_utf8(sphere_model(1'000'000))));
        save_shader();
        prepare(loader.load(path));
        draw();
    }

    /// A text that the driver's cache can't have.
    static void save_shader() {
        workspace().write("saved.frag",
                          fmt::format("#version 330 compatibility\nin vec3 vNormal;\nuniform samplerCube "
                                      "uCube;\nuniform float uA;\n"
                                      "void main() {{ gl_FragColor = texture(uCube, vNormal) + uA * .{}; }}",
                                      std::random_device()()));
    }

    void prepare(const std::shared_ptr<const load::LoadedScene>& loaded) {
        Diagnostics diagnostics = loaded->diagnostics;
        gpu = render::prepare_scene(context->driver(), loaded, gpu.get(), diagnostics);
        if (diagnostics.has_errors())
            throw std::runtime_error(to_string(diagnostics));
    }

    void draw() const {
        if (const Status drawn = render::draw_scene(*gpu, frame, *canvas); !drawn)
            throw std::runtime_error(drawn.error());
        glFinish();
    }

    std::unique_ptr<render::HeadlessContext> context = *render::HeadlessContext::create();
    Path path;
    load::Loader loader{system::disk(), {}};
    std::shared_ptr<render::GpuScene> gpu;
    std::shared_ptr<render::Canvas> canvas = render::make_canvas();
    render::FrameParams frame{.size = {900, 900}};
};

void shader_saved(benchmark::State& state) {
    HeavyScene scene;
    std::vector<double> loading;
    std::vector<double> preparing;
    std::vector<double> drawing;
    while (state.KeepRunning()) {
        HeavyScene::save_shader();
        std::shared_ptr<const load::LoadedScene> loaded;
        loading.push_back(milliseconds_of([&] { loaded = scene.loader.load(scene.path); }));
        preparing.push_back(milliseconds_of([&] { scene.prepare(loaded); }));
        drawing.push_back(milliseconds_of([&] { scene.draw(); }));
    }
    state.SetLabel(fmt::format("load {:.1f} ms, rewrite and compile {:.1f} ms, frame {:.0f} ms",
                               median(loading), median(preparing), median(drawing)));
}

void slider_moved(benchmark::State& state) {
    HeavyScene scene;
    // With nothing to clear or draw, what is left is our own work and the driver's bookkeeping.
    glClear = [](GLbitfield) {};
    glDrawElements = [](GLenum, GLsizei, GLenum, const void*) {};
    std::vector<double> frames;
    while (state.KeepRunning()) {
        scene.frame.values[{"Heavy", 1, "uA"}] = {static_cast<double>(frames.size()) / 1000};
        frames.push_back(milliseconds_of([&] { scene.draw(); }));
    }
    state.SetLabel(fmt::format("{:.3f} ms a frame", median(frames)));
}

/// With the start of the process and the driver's work left out, which would hide a slow stretch of ours.
void loading_ten_times_the(benchmark::State& state, const char* things, int count) {
    const auto load = [](const Path& scene) {
        const auto loaded = load::Loader(system::disk(), {}).load(scene);
        for (const auto& shaders : loaded->shaders) {
            if (shaders)
                benchmark::DoNotOptimize(glsl::rewrite(*shaders, {}));
        }
    };
    const Path small = scene_with(things, count);
    const Path large = scene_with(things, 10 * count);
    std::vector<double> smalls;
    std::vector<double> larges;
    while (state.KeepRunning()) {
        smalls.push_back(milliseconds_of([&] { load(small); }));
        larges.push_back(milliseconds_of([&] { load(large); }));
    }
    state.SetLabel(fmt::format("time x{:.1f} ({:.1f} / {:.1f} ms)", median(larges) / median(smalls),
                               median(larges), median(smalls)));
}

BENCHMARK(shader_saved)->Iterations(11)->Unit(benchmark::kMillisecond);
BENCHMARK(slider_moved)->Iterations(1000)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, lines, "lines", 50'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, shapes, "shapes", 5'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, spheres, "spheres", 10'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, uniforms, "uniforms", 1'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, statements, "statements", 5'000)
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(loading_ten_times_the, triangles, "triangles", 100'000)
    ->Iterations(3)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace glibview::bench

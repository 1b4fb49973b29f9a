#pragma once

#include "app/application.hpp"
#include "app/host.hpp"
#include "engine/client/local_engine.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::app {

/// A host whose engine, watcher and clock do something only when the test lets them.
class TestHost final : public Host {
public:
    double now_seconds() const override { return now; }
    std::unique_ptr<engine::EngineClient> start_engine() override {
        if (start_other_engine)
            return start_other_engine();
        return std::make_unique<engine::LocalEngine>(
            system::disk(), [] {}, [this](std::function<void()> task) { tasks.push_back(std::move(task)); });
    }
    std::unique_ptr<system::FileWatcher> make_file_watcher() override {
        return std::make_unique<Watcher>(has_change);
    }
    Status open_in_editor(const FilePlace& place) override {
        edited.push_back(fmt::format("{}:{}", to_utf8(place.file.filename()), place.line));
        return {};
    }
    Status open_in_viewer(const Path& /*file*/) override { return {}; }
    void record_step(const tuning::Step& step) override { steps.push_back(step); }

    /// Two engines that live at once can't share the test's thread, since each has its own OpenGL context.
    std::function<std::unique_ptr<engine::EngineClient>()> start_other_engine;
    double now = 100;
    bool has_change = false;
    std::vector<std::function<void()>> tasks;
    std::vector<std::string> edited;
    std::vector<tuning::Step> steps;

private:
    struct Watcher final : system::FileWatcher {
        explicit Watcher(bool& flag) : changed(flag) {}
        void watch(std::map<Path, FileStamp> /*stamps*/) override {}
        bool take_change() override { return std::exchange(changed, false); }

        bool& changed;
    };
};

/// The application with no window. Its scene is a square in the middle half of the picture, which a slider
/// takes from red to green.
class App : public testing::Test {
protected:
    static constexpr int side = 40;
    static inline const scene::ParameterKey mix_key{"P", 1, "uMix"};
    static inline const SliderId mix{SliderKind::uniform, mix_key};
    static constexpr glm::ivec3 red{255, 0, 0}, green{0, 255, 0};

    App() {
        write_scene("uMix <0 0 1>");
        write_shader("vec3 color = vec3(1. - uMix, uMix, 0.);");
    }

    void write_scene(std::string_view uniforms, std::string_view more = "") {
        folder.write(
            "a.glib",
            fmt::format(
                "Ortho -2 2 -2 2\nLookAt 0 0 3  0 0 0  0 1 0\nFragment a.frag\nProgram P {}\n{}\nQuadXY\n",
                uniforms, more));
        host.has_change = true;
    }
    /// `body`, which is line 3, must declare `color`.
    void write_shader(std::string_view body, std::string_view declarations = "") {
        folder.write(
            "a.frag",
            fmt::format(
                "uniform float uMix; {}\nvoid main() {{\n{}\ngl_FragColor = vec4(color, 1. + uMix);\n}}\n",
                declarations, body));
        host.has_change = true;
    }

    void open(StartOptions options = {}) {
        options.scene = options.scene.value_or(folder / "a.glib");
        options.seconds = 0;
        options.view = scene::View();
        host.has_change = false;
        application.open(std::move(options));
        send(command::Resize{{side, side}});
    }

    /// Runs frames until the engine has nothing more to do.
    void settle() {
        for (int quiet_frames = 0; quiet_frames < 3; ++quiet_frames) {
            application.poll();
            application.begin_frame();
            application.end_frame();
            for (const auto& task : std::exchange(host.tasks, {})) {
                task();
                quiet_frames = 0;
            }
        }
        models = application.view_models();
    }
    void send(const Command& sent) {
        application.send(sent);
        settle();
    }
    void run(Action action) { send(command::Run{action}); }
    /// Lets enough time pass to end a series of nudges.
    void pause() {
        host.now += 1;
        settle();
    }

    const ControlModel& control(std::size_t index = 0) const {
        return models.controls.programs.at(0).controls.at(index);
    }
    std::string toast() const { return models.notices.toast.value_or(ToastModel()).text; }
    glm::ivec3 color_at(int x = side / 2, int y = side / 2) const {
        const Pictures pictures = application.pictures();
        const image::Image& image = pictures.overlay ? *pictures.overlay : *pictures.scene;
        const std::uint8_t* pixel = &image.data.at(4 * static_cast<std::size_t>(y * image.size.x + x));
        return {pixel[0], pixel[1], pixel[2]};
    }
    static Command choice(const Menu& menu, std::string_view label) {
        const auto item = std::ranges::find(menu.items, label, &MenuItem::label);
        if (item == menu.items.end())
            throw std::out_of_range("the menu lacks " + std::string(label));
        return item->command;
    }

    test::ScratchFolder folder;
    test::ScratchFolder state;
    TestHost host;
    Application application{host, {.unsaved_folder = state.path()}};
    ViewModels models;
};

} // namespace glibview::app

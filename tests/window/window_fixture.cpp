#include "window/window_fixture.hpp"

#include <fmt/format.h>

namespace glibview::test {

Window::Window() {
    folder.write("square.glib", square_scene);
    folder.write("square.vert", "#version 330 compatibility\n"
                                "void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }\n");
    paint("vec3(1. - uMix, uMix, 0.)");
}

void Window::TearDown() {
    if (!program)
        return;
    EXPECT_EQ(program->result().state, system::ProcessState::running) << program->result().description;
    if (HasFailure()) {
        ADD_FAILURE() << "glibview said: " << program->result().errors;
        return;
    }
    quit();
}

void Window::quit() {
    press("ctrl+q");
    const system::ProcessResult end = program->finish(std::chrono::seconds(90));
    EXPECT_TRUE(end.succeeded()) << end.description << end.errors;
    program.reset();
}

void Window::start(const std::vector<std::string>& arguments) {
    if (!desktop)
        desktop.emplace();
    system::ProcessSpec process_spec{launcher, environment, folder.path()};
    process_spec.arguments.emplace_back(GLIBVIEW_PROGRAM);
    process_spec.arguments.insert(process_spec.arguments.end(), arguments.begin(), arguments.end());
    process_spec.environment.merge(desktop->environment());
    program.emplace(process_spec);
    desktop->wait_for(ui::colors::panel, plenty);
}

void Window::paint(std::string_view color, std::string_view declarations) const {
    folder.write("square.frag", fmt::format("#version 330 compatibility\n"
                                            "uniform float uMix; {}\n"
                                            "void main() {{\n"
                                            "    gl_FragColor = vec4({}, 1. + uMix);\n"
                                            "}}\n",
                                            declarations, color));
}

testing::AssertionResult Window::title_becomes(const std::string& expected) const {
    std::string title;
    if (eventually(
            [&] { return (title = desktop->xdotool("search --class glibview getwindowname")) == expected; }))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the title is '" << title << "'";
}

testing::AssertionResult Window::errors_mention(std::string_view text) {
    return testing::AssertionResult(
        eventually([&] { return program->result().errors.find(text) != std::string::npos; }));
}

testing::AssertionResult Window::disappears(Rgb color) const {
    return testing::AssertionResult(eventually([&] { return desktop->find(color).count == 0; }));
}

void Window::open_form(std::string_view keys) const {
    const int before = desktop->find(ui::colors::chosen).count;
    press(keys);
    desktop->wait_for(ui::colors::chosen,
                      before + 300); // The colour of buttons, and of the field's selected text.
}

void Window::confirm_replacing() const {
    desktop->wait_for(ui::colors::warning);
    const Patch dialog = desktop->wait_for(ui::colors::chosen);
    desktop->click({dialog.min.x + 45, dialog.max.y - 30});
}

std::set<std::string> Window::file_names() const {
    std::set<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(folder.path()))
        names.insert(to_utf8(entry.path().filename()));
    return names;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    return std::string(text).replace(text.find(from), from.size(), to);
}

} // namespace glibview::test

#pragma once

#include "ui/widgets/colors.hpp"
#include "window/desktop.hpp"

#include <gtest/gtest.h>

#include <set>

namespace glibview::test {

constexpr Rgb red = 0xFF0000, green = 0x00FF00, blue = 0x0000FF, yellow = 0xFFFF00, magenta = 0xFF00FF;

/// Enough pixels of one colour to be a scene's, and not a widget's.
constexpr int plenty = 5000;

/// A square whose slider takes it from red to green. Its bytes are untidy on purpose.
constexpr std::string_view square_scene = "##OpenGL GLIB\r\n"
                                          "Ortho -2 2 -2 2\r\n"
                                          "LookAt 0 0 3  0 0 0  0 1 0\r\n"
                                          "Vertex\tsquare.vert   # caf\xC3\xA9\r\n"
                                          "Fragment square.frag\r\n"
                                          "Program Square  \\\r\n"
                                          "\tuMix <0.  0.0,  1.>\r\n"
                                          "\r\n"
                                          "QuadXY";

/// The real glibview on a desktop of its own, in a folder that holds square.glib and its shaders.
class Window : public testing::Test {
protected:
    Window();
    void TearDown() override;

    /// Starts glibview in `folder`, and waits for its first frame.
    void start(const std::vector<std::string>& arguments = {"square.glib"});

    /// Quits as the user would, and expects a clean exit. Every test ends with this.
    void quit();

    /// Writes square.frag: `color` is a vec3, and may use uMix.
    void paint(std::string_view color, std::string_view declarations = "") const;

    testing::AssertionResult title_becomes(const std::string& expected) const;
    testing::AssertionResult errors_mention(std::string_view text);
    testing::AssertionResult disappears(Rgb color) const;

    /// The knob of the only slider in the panel.
    Patch knob() const { return desktop->wait_for(ui::colors::knob, 20); }
    void press(std::string_view keys) const { desktop->xdotool("key " + std::string(keys)); }
    /// Presses keys that open a dialog or a screen with a text field, and waits until that field is ready.
    void open_form(std::string_view keys) const;

    /// Waits for the hardcopy form to ask, and presses Replace.
    void confirm_replacing() const;
    std::set<std::string> file_names() const;

    ScratchFolder folder;
    std::vector<std::string> launcher; ///< A command that is given glibview's own to run.
    std::optional<Desktop> desktop;    ///< Made by start(), unless the test has made one.
    std::map<std::string, std::optional<std::string>> environment;
    std::optional<system::ChildProcess> program;
};

/// `text` with its first `from` replaced.
std::string replaced(std::string_view text, std::string_view from, std::string_view to);

} // namespace glibview::test

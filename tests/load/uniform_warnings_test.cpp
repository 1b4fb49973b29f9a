#include "base/memory_files.hpp"
#include "load/loader.hpp"
#include "support/messages.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

struct UniformCase {
    std::string_view declarations;
    std::string_view color;
    std::string_view values;
    std::string_view says;
};

TEST(UniformWarnings, NameTheUniformAndWhatToDo) {
    const std::vector<UniformCase> cases{
        {"uniform float uKa;", "uKa", "",
         "2:15: warning: 'uKa' is used but never given a value, so it is 0; add 'uKa <0 .5 1>' to Program P"},
        {"uniform float uTol;", "uTol", "uTole 1",
         "3:11: warning: 'uTole' is set, but no shader of Program P declares it; did you mean 'uTol'?\n"
         "2:15: warning: 'uTol' is used but never given a value, so it is 0; Program P sets 'uTole': did you "
         "mean that?"},
        {"uniform float timer;", "timer", "",
         "2:15: warning: 'timer' is used but never given a value, so it is 0; did you mean 'Timer', which "
         "glibview sets?"},
        {"struct Light { float power, unread; }; uniform Light uLight;", "uLight.power", "",
         "2:54: warning: 'uLight.power' is used but never given a value, so it is 0; add 'uLight.power <0 .5 "
         "1>' "
         "to Program P"},
        {"", "1.", "Sphere 1",
         "3:11: warning: 'Sphere' is set, but no shader of Program P declares it; if it is a command, remove "
         "the '\\' before it"},
        {"uniform vec4 uColor;", "uColor", "uColor <0 1 2>",
         "3:11: warning: 'uColor' has the type vec4, but its value has 1 number and is ignored; write it "
         "like "
         "'uColor {1 1 1 1}'"},
        {"uniform int uSteps;", "uSteps", "uSteps 2.5",
         "3:11: warning: 'uSteps' has the type int, so 2.5 becomes 2"},

        {"uniform float uKa = .1;", "uKa", "", ""},
        {"uniform float uKa;", "1.", "", ""},
        {"uniform float uKa;", "1.", "uKa <0 .1 1>", ""},
        {"uniform float uKa; float unused() { return uKa; }", "1.", "", ""},
        {"uniform float uKa; float unread = uKa;", "1.", "", ""},
        {"uniform float Timer; uniform mat4 uModelViewMatrix;", "Timer * uModelViewMatrix[0]", "", ""},
        {"uniform vec3 uColor;", "uColor, 1.", "uColor {1 1 1 1}", ""},
    };
    for (const UniformCase& row : cases) {
        MemoryFiles files;
        files.write("a.frag", fmt::format("#version 120\n{}\nvoid main() {{ gl_FragColor = vec4({}); }}",
                                          row.declarations, row.color));
        files.write("a.glib", fmt::format("LookAt 0 0 3  0 0 0  0 1 0\nFragment a.frag\nProgram P {}\nBox",
                                          row.values));
        EXPECT_EQ(messages(load::Loader(files, {}).load("a.glib")->diagnostics), row.says)
            << row.declarations;
    }
}

} // namespace
} // namespace glibview::test

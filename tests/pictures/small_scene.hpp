#pragma once

#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::test {

/// Matches a pixel whose channels are each within 3 of 255 of this colour.
MATCHER_P3(IsColor, r, g, b, "") {
    *result_listener << fmt::format("which is {} {} {}", arg.r, arg.g, arg.b);
    return color_distance(arg, as_bytes(glm::vec3(r, g, b))) <= 3;
}

/// Draws scenes of a few lines, 100 pixels a side, on black.
class SmallScene : public testing::Test {
protected:
    /// The commands for a camera with which x and y from -1 to 1 fill the picture.
    static std::string front() { return "Ortho -1 1 -1 1\nLookAt 0 0 3  0 0 0  0 1 0\n"; }

    /// The commands for a Program that paints with `color`, which may use st, normal and tint (gl_Color).
    /// Uniforms' values may follow.
    std::string program_showing(std::string_view color, std::string_view declarations = "") {
        const std::string name = fmt::format("paint{}", ++programs_);
        folder.write("a.vert", "#version 330 compatibility\nout vec2 st;\nout vec3 normal;\nout vec4 tint;\n"
                               "void main() { st = gl_MultiTexCoord0.st; normal = gl_Normal; tint = "
                               "gl_Color; gl_Position = ftransform(); }");
        folder.write(
            name + ".frag",
            fmt::format("#version 330 compatibility\nin vec2 st;\nin vec3 normal;\nin vec4 tint;\n{}\n"
                        "void main() {{ gl_FragColor = {}; }}",
                        declarations, color));
        return fmt::format("Vertex a.vert\nFragment {0}.frag\nProgram {0} ", name);
    }

    Pixels draw(const std::string& scene, std::vector<std::string> options = {}) const {
        options.insert(options.begin(), "--size=100x100");
        return render(folder.write("a.glib", "Background 0 0 0\n" + scene), options);
    }

    ScratchFolder folder;

private:
    int programs_ = 0;
};

} // namespace glibview::test

// GLSL defines no result for any of these shaders. Lowering gives the one that their author plainly meant.

#include "small_scene.hpp"

namespace glibview::test::undefined_results {
namespace {

class UndefinedResults : public SmallScene {
protected:
    /// The colour of a quad. The uniform `k` is -0.5, so that no compiler can work the colour out beforehand.
    glm::ivec3 color_of(std::string_view color, std::string_view declarations = "") {
        return draw(front() +
                    program_showing(fmt::format("vec4({}, 1.)", color),
                                    fmt::format("uniform float k; {}", declarations)) +
                    "k -.5\nQuadXY")
            .at(50, 50);
    }
};

TEST_F(UndefinedResults, AWholePowerOfANegativeNumberHasItsSign) {
    EXPECT_THAT(color_of("pow(k, 2.), pow(k, 6), .5 + pow(k, 3.)"), IsColor(0.25, 0.0156, 0.375));
    EXPECT_THAT(color_of("pow(vec2(k, .9), vec2(n + 1.)) * -1., pow(k, 0.)", "const float n = 4.;"),
                IsColor(0.031, 0, 1));
    EXPECT_THAT(color_of("pow(4. * k, -2.), pow(k + .5, 0.), 0."), IsColor(0.25, 1, 0));
}

TEST_F(UndefinedResults, SmoothstepFallsIfItsEdgesAreReversedAndStepsIfTheyAreEqual) {
    EXPECT_THAT(color_of("smoothstep(0., k, vec3(-.125, -1., 1.))"), IsColor(0.156, 1, 0));
    EXPECT_THAT(color_of("smoothstep(vec3(k), vec3(-.5), vec3(-.6, -.5, -.4))"), IsColor(0, 1, 1));
}

TEST_F(UndefinedResults, AnIndexOutOfRangeTakesTheNearestElement) {
    EXPECT_THAT(color_of("shades[int(-20. * k)], shades[int(20. * k)], vec2(.1, .6)[int(-8. * k)]",
                         "const float shades[3] = float[](.2, .5, .8);"),
                IsColor(0.8, 0.2, 0.6));
}

TEST_F(UndefinedResults, WhatWasNeverWrittenIsZero) {
    EXPECT_THAT(color_of("twice(), unfinished(), .5 + partly()",
                         "void add(out float sum) { sum += .25; }\n"
                         "float twice() { float sum = .5; add(sum); add(sum); return sum; }\n"
                         "float unfinished() { if (k > 0.) return 1.; }\n"
                         "struct Pair { float a[2]; };\n"
                         "float partly() { Pair p; if (k > 0.) p.a[1] = .5; return p.a[1]; }"),
                IsColor(0.25, 0, 0.5));
}

TEST_F(UndefinedResults, AnOutputThatOnePathSkipsIsZeroThere) {
    folder.write("b.vert", "#version 330 compatibility\nuniform float k; out float vRed;\n"
                           "void main() { if (k > 0.) vRed = 1.; gl_Position = ftransform(); }");
    folder.write("b.frag",
                 "#version 330 compatibility\nuniform float k; in float vRed;\n"
                 "void main() { if (k > 0.) gl_FragDepth = 1.; gl_FragColor = vec4(vRed, .5, 0., 1.); }");
    const std::string scene = front() + "Vertex b.vert\nFragment b.frag\nProgram B k -.5\nQuadXY 0 1\n";
    EXPECT_THAT(draw(scene).at(50, 50), IsColor(0, 0.5, 0));
    // The depth is still the quad's own, so a nearer one covers it.
    EXPECT_THAT(draw(scene + program_showing("vec4(1.)") + "\nQuadXY .5 1").at(50, 50), IsColor(1, 1, 1));
}

} // namespace
} // namespace glibview::test::undefined_results

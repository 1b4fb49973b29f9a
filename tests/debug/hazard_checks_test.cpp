// Runs shaders whose results GLSL leaves undefined, and follows the advice that they get.

#include "debug/checks/frame_checker.hpp"
#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "support/program.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::test::hazard_checks {
namespace {

using testing::HasSubstr;

class HazardChecks : public testing::Test {
protected:
    void SetUp() override {
        auto made =
            render::HeadlessContext::create(is_es_run() ? glsl::TargetApi::es : glsl::TargetApi::desktop);
        ASSERT_TRUE(made) << made.error();
        context = std::move(*made);
        write_scene("");
        write_vertex("");
        write_fragment("x = vLift;");
    }

    /// The quad fills a picture of 40 x 40 pixels, and has 3 x 3 vertices.
    void write_scene(std::string_view commands) {
        folder.write("a.glib",
                     fmt::format("Ortho -1 1 -1 1\nLookAt 0 0 3  0 0 0  0 1 0\nTexture2D 5 builtin:picture\n"
                                 "{}\nVertex a.vert\nFragment a.frag\nProgram P uZero <0 0 1> uImage 5\n"
                                 "QuadXY 0 1 2 2\n",
                                 commands));
    }

    /// The statements are on line 3.
    void write_vertex(std::string_view statements) {
        folder.write(
            "a.vert",
            fmt::format("#version 330 compatibility\nout vec2 vST; out float vLift; void main() {{ "
                        "vST = gl_MultiTexCoord0.st; vLift = .5; gl_Position = ftransform();\n{}\n}}",
                        statements));
    }

    /// The functions are on line 3, and the statements on line 4. `s` goes from -1 to 1, and `n` from -4
    /// to 3.
    void write_fragment(std::string_view statements, std::string_view functions = "") {
        folder.write(
            "a.frag",
            fmt::format("#version 400 compatibility\nin vec2 vST; in float vLift; uniform float uZero; "
                        "uniform sampler2D uImage;\n{}\nvoid main() {{ float s = 2. * vST.s - 1., x = 0.; "
                        "int n = int(8. * vST.s) - 4; {}\ngl_FragColor = vec4(x, vST.t, uZero, 1.); }}",
                        functions, statements));
    }

    /// The messages about the frame, and not those that loading gives.
    std::vector<Diagnostic> check() {
        const auto loaded =
            load::Loader(system::disk(), {.target = context->driver().target}).load(folder / "a.glib");
        Diagnostics compiled = loaded->diagnostics;
        const auto inspector =
            debug::make_inspector(render::prepare_scene(context->driver(), loaded, nullptr, compiled));
        EXPECT_FALSE(compiled.has_errors()) << to_string(compiled);
        debug::FrameChecker checker(*inspector, {.size = {40, 40}});
        while (!checker.is_complete())
            checker.step();
        marks = checker.marks();
        return checker.confirmed().all();
    }

    /// Expects one message, which starts with `start` and has `text`. Its fix, if it has one, must remove it.
    void expect_message(std::string_view start, std::string_view text) {
        SCOPED_TRACE(text);
        const std::vector<Diagnostic> found = check();
        ASSERT_EQ(found.size(), 1) << (found.empty() ? "" : to_string(found.back()));
        const Diagnostic& message = found[0];
        EXPECT_EQ(fmt::format("{}:{} {} {}", to_utf8(message.where.file->path().filename()),
                              message.where.line(), message.severity == Severity::note ? "note" : "warning",
                              message.code.name),
                  start);
        EXPECT_THAT(message.message, HasSubstr(text));
        if (message.fixes.empty())
            return;
        const std::string fixed = edited_text(*message.where.file, message.fixes[0].edits);
        folder.write(to_utf8(message.where.file->path().filename()), fixed);
        EXPECT_THAT(check(), testing::IsEmpty()) << fixed;
    }

    std::unique_ptr<render::HeadlessContext> context;
    std::vector<debug::MarkedPixels> marks;
    ScratchFolder folder;
};

TEST_F(HazardChecks, NameACallThatIsOutsideItsDomain) {
    for (const auto& [statements, text] : std::initializer_list<std::pair<const char*, const char*>>{
             {"x = pow(s, 1.5);", "pow() is given a negative base at 800 pixels, as in pow(-0."},
             {"x = pow(max(s, 0.), uZero);",
              "a base of 0 and an exponent that is not positive at 800 pixels"},
             {"x = sqrt(vec2(.5, min(s, -.25) + .5)).y;", "sqrt() is given a negative number at 400 pixels"},
             {"x = 1. + log(s);", "log() is given a number that is not positive"},
             {"x = acos(2. * s) / 3.;", "write 'clamp(2. * s, -1., 1.)'"},
             {"x = atan(uZero, max(s, 0.));", "atan() is given two zeros"},
             {"x = normalize(vec2(max(s, 0.))).x;",
              "normalize() is given a vector of length 0 at 800 pixels"},
             {"x = clamp(0., 1., s);", "write 'clamp(s, 0., 1.)'"},
             {"x = uZero; x /= max(s, 0.);", "'/=' is given 0 and 0 at 800 pixels"},
             {"x = mod(s, uZero);", "mod() is given a divisor of 0"},
             {"x = float(12 / abs(n)) * .05;", "'/' is given a divisor of 0 at 200 pixels, as in 12 / 0"},
             {"x = float(n % 3) * .4;", "'%' is given a negative number"},
             {"x = float(1 << n) * .1;", "'<<' is given a shift"},
             {"x = inverse(mat2(max(s, 0.)))[0].x * .1;",
              "inverse() is given a matrix whose determinant is 0"},
             {"x = texelFetch(uImage, ivec2(n, 1), 0).r;",
              "texelFetch() is given a place outside its texture"}}) {
        write_fragment(statements);
        expect_message("a.frag:4 warning undefined-result", text);
    }
}

TEST_F(HazardChecks, GiveANoteForWhatLoweringMadeSafe) {
    write_fragment("x = pow(s, 2.) + pow(s, 4);");
    expect_message("a.frag:4 note undefined-result", "write 'abs(s)'");
    write_fragment("x = pow(s, 3.) + .5;");
    expect_message("a.frag:4 note undefined-result", "glibview gives the one that you mean");
    write_fragment("x = smoothstep(.5, uZero, s);");
    expect_message("a.frag:4 note undefined-result", "smoothstep() is given a first edge that is above");
    write_fragment("x = shades[n + 4];", "const float shades[7] = float[](.1, .2, .3, .4, .5, .6, .7);");
    expect_message("a.frag:4 note index-out-of-range", "this index is 7 at 200 pixels");
    write_fragment("x = side(s);", "float side(float s) { if (s > 0.) return .5; }");
    expect_message("a.frag:3 note missing-return", "'side' can end without a 'return'");
    write_fragment("side(s, x);", "void side(float s, out float y) { if (s > 0.) y = .5; }");
    expect_message("a.frag:3 note unset-output", "'y' is not always written");
}

TEST_F(HazardChecks, NameAValueThatIsReadBeforeItIsWritten) {
    write_fragment("vec2 v; v.x = .5; if (s > 0.) v.y = .2; x = v.x + v.y;");
    expect_message("a.frag:4 warning unset-variable", "(it affects 50% of the drawn pixels)");
    write_fragment("float w[3]; for (int i = 0; i < 2; i++) w[i] = .2; x = w[n & 1] + w[2 - (n & 1)];");
    expect_message("a.frag:4 warning unset-variable", "'w' is sometimes read");
    write_fragment("add(x);", "void add(out float sum) { sum += .3; }");
    expect_message("a.frag:3 warning unset-variable", "write 'inout'");
}

TEST_F(HazardChecks, SayNothingIfTheResultIsNeverUsed) {
    for (const char* statements :
         {"float root = sqrt(s); x = s > 0. ? root : 0.;", "float square = pow(s, 2.);",
          "x = min(1. / max(s, 0.), .5);", "x = smoothstep(.1 - uZero, .1 + uZero, s);",
          "float y; if (s > 0.) y = s; if (s > .5) x = y;", "if (s > vST.t) x = texture(uImage, vST).r;",
          "if (uZero < 1.) x = texture(uImage, 2. * vST).r;",
          "if (s > vST.t) discard; if (uZero < 1.) x = fwidth(s * s);"}) {
        write_fragment(statements);
        EXPECT_THAT(check(), testing::IsEmpty()) << statements;
    }
}

TEST_F(HazardChecks, ALookupInABranchMattersOnlyWithMipmaps) {
    const std::string_view lookup = "if (s > vST.t) x = texture(uImage, 2. * vST).r;";
    write_fragment(lookup);
    expect_message("a.frag:4 warning derivative-in-branch", "to choose a mipmap");
    write_fragment(lookup);
    write_scene("Linear");
    EXPECT_THAT(check(), testing::IsEmpty());
}

TEST_F(HazardChecks, LookInsideEarlierStages) {
    write_vertex("vLift = gl_Vertex.x / length(gl_Vertex.xy);");
    expect_message("a.vert:3 warning undefined-result", "'/' is given 0 and 0 at 1 vertex");
    folder.write("a.vert", "#version 330 compatibility\nvoid main() { gl_Position = ftransform(); }");
    folder.write(
        "a.geom",
        "#version 330 compatibility\nlayout(triangles) in; layout(triangle_strip, max_vertices = 3) out;\n"
        "out vec2 vST; out float vLift; void main() {\nvLift = .5;\nfor (int i = 0; i < 3; i++) { "
        "gl_Position = gl_in[i].gl_Position; vST = gl_Position.xy; EmitVertex(); } }");
    write_scene("Geometry a.geom");
    expect_message("a.geom:4 warning unset-output", "'vLift' is not written again after EmitVertex()");
}

TEST_F(HazardChecks, FollowAnInfinityBackAndMarkItsPixels) {
    write_fragment("x = .01 * brightness(s);", "float brightness(float s) { return 1. / max(s + .5, 0.); }");
    expect_message("a.frag:3 warning bad-color", "at 400 pixels. It starts here");
    ASSERT_EQ(marks.size(), 1);
    EXPECT_EQ(marks[0].mask.count(), 400);
    EXPECT_TRUE(marks[0].mask.covers({9, 0}, {40, 40}));
    EXPECT_FALSE(marks[0].mask.covers({10, 0}, {40, 40}));
}

} // namespace
} // namespace glibview::test::hazard_checks

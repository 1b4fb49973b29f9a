// Each test puts one mistake into a scene that works, and applies the fix that glibview offers for it.

#include "debug/explain/explain.hpp"
#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "support/program.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

namespace glibview::test::fixes {
namespace {

using testing::IsEmpty;

class Fixes : public testing::Test {
protected:
    void SetUp() override {
        auto made = render::HeadlessContext::create();
        ASSERT_TRUE(made) << made.error();
        context = std::move(*made);
        folder.write("a.glib", R"(Perspective 60
LookAt 0 0 3  0 0 0  0 1 0 # The camera.
Vertex a.vert
Fragment a.frag
Program P  uAlpha <0 1 1>  uTint {1 .5 0}
QuadXY 0 1 1 1
)");
        folder.write("a.vert", R"(#version 330 compatibility
void main() {
    gl_Position = gl_ModelViewProjectionMatrix * vec4(gl_Vertex.xyz, 1.);
}
)");
        folder.write("a.frag", R"(#version 330 compatibility
uniform float uAlpha;
uniform vec3 uTint;
void main() {
    vec3 color = uTint;
    gl_FragColor = vec4(color, uAlpha);
}
)");
    }

    void change(const std::string& file, std::string_view from, std::string_view to) const {
        std::string text = folder.read(file);
        folder.write(file, text.replace(text.find(from), from.size(), to));
    }

    /// The diagnostics from compiling the scene, and then those that explain its picture.
    std::vector<Diagnostic> diagnose(const std::string& scene = "a.glib") {
        const std::shared_ptr<const load::LoadedScene> loaded =
            load::Loader(system::disk(), {}).load(folder / scene);
        EXPECT_FALSE(loaded->diagnostics.has_errors()) << to_string(loaded->diagnostics);
        Diagnostics found;
        const auto gpu = render::prepare_scene(context->driver(), loaded, nullptr, found);
        const auto reasons = debug::explain_picture(*debug::make_inspector(gpu), frame, true);
        EXPECT_TRUE(reasons);
        for (const debug::DiagnosticWithViewHint& reason :
             reasons ? *reasons : std::vector<debug::DiagnosticWithViewHint>())
            found.add(reason.diagnostic);
        const auto canvas = render::make_canvas();
        EXPECT_TRUE(render::draw_scene(*gpu, frame, *canvas));
        is_one_color = render::read_picture(*canvas)->is_one_color();
        return found.all();
    }

    /// Applies the first fix of the only diagnostic, and expects a picture with no diagnostic.
    void expect_fix(std::string_view code, std::string_view title, const std::vector<int>& related_lines) {
        const std::vector<Diagnostic> found = diagnose();
        ASSERT_EQ(found.size(), 1);
        SCOPED_TRACE(to_string(found[0]));
        EXPECT_EQ(found[0].code.name, code);
        std::vector<int> lines;
        for (const RelatedPlace& place : found[0].related)
            lines.push_back(place.where.line());
        EXPECT_EQ(lines, related_lines);
        ASSERT_FALSE(found[0].fixes.empty());
        const Fix& fix = found[0].fixes[0];
        EXPECT_EQ(fix.title, title);

        const SourceFile& file = *fix.edits.at(0).where.file;
        folder.write(to_utf8(file.path().filename()), edited_text(file, fix.edits));
        EXPECT_THAT(diagnose(), IsEmpty()) << folder.read("a.glib");
        EXPECT_FALSE(is_one_color);
    }

    void expect_no_fix(std::string_view code, const std::string& scene = "a.glib") {
        const std::vector<Diagnostic> found = diagnose(scene);
        ASSERT_EQ(found.size(), 1);
        EXPECT_EQ(found[0].code.name, code);
        EXPECT_THAT(found[0].fixes, IsEmpty());
    }

    ScratchFolder folder;
    std::unique_ptr<render::HeadlessContext> context;
    render::FrameParams frame{{32, 32}};
    bool is_one_color = false;
};

TEST_F(Fixes, AimTheCameraAtAShapeThatIsOutOfView) {
    change("a.glib", "QuadXY", "Translate -40 0 0\nQuadXY");
    expect_fix("out-of-view", "Write 'LookAt -40 0 2.2  -40 0 0  0 1 0'", {});
    EXPECT_THAT(folder.read("a.glib"), testing::HasSubstr("0 1 0 # The camera.\n"));
}

TEST_F(Fixes, MoveTheEyeOutOfAShape) {
    change("a.glib", "QuadXY 0 1 1 1", "Box 24 24 8");
    expect_fix("eye-inside", "Write 'LookAt 0 0 26.4  0 0 0  0 1 0'", {});
}

TEST_F(Fixes, KeepALookAtThatHasAnExpression) {
    change("a.glib", "LookAt 0 0 3", "LookAt 0 0 $(1 + 2)");
    change("a.glib", "QuadXY", "Translate -40 0 0\nQuadXY");
    expect_no_fix("out-of-view");
}

TEST_F(Fixes, ChangeASlidersValue) {
    change("a.glib", "<0 1 1>", "<0 0 .5>");
    expect_fix("transparent", "Set 'uAlpha' to 0.5", {5});
}

TEST_F(Fixes, ChangeAColourThatAVariableGives) {
    change("a.glib", "uTint {1 .5 0}", "");
    change("a.glib", "Vertex", "Variable uTint {0 0 0}\nVertex");
    expect_fix("all-black", "Set 'uTint' to 1", {6, 3});
}

TEST_F(Fixes, GiveAUniformItsFirstValue) {
    change("a.glib", "uTint {1 .5 0}", "");
    expect_fix("all-black", "Add 'uTint [1 1 1]'", {6});
}

TEST_F(Fixes, OfferNoValueThatWouldNotHelp) {
    change("a.glib", "<0 1 1>", "<-1 0 0>");
    expect_no_fix("transparent");
}

TEST_F(Fixes, OfferNoValueWhileAControlOverridesTheFile) {
    frame.values[{"P", 1, "uAlpha"}] = {0};
    expect_no_fix("transparent");
}

TEST_F(Fixes, GiveAPointAWOfOne) {
    change("a.vert", "xyz, 1.", "xyz, 0.0");
    expect_fix("bad-position", "Write '1.'", {});
}

TEST_F(Fixes, LetTheFarthestDepthPass) {
    change("a.frag", "vec3 color", "gl_FragDepth = 1.; vec3 color");
    expect_fix("hidden", "Add 'DepthFunc gl_lequal'", {6});
}

TEST_F(Fixes, RestoreTheDepthFunction) {
    change("a.glib", "QuadXY", "DepthFunc gl_greater\nQuadXY");
    expect_fix("hidden", "Write 'DepthFunc gl_less'", {7});
}

TEST_F(Fixes, RestoreTheBlendFactors) {
    change("a.glib", "QuadXY", "glBlendFunc gl_zero gl_one\nQuadXY");
    expect_fix("hidden", "Write 'glBlendFunc gl_src_alpha gl_one_minus_src_alpha'", {7});
}

TEST_F(Fixes, TurnCullingOff) {
    change("a.glib", "QuadXY", "CullFace back\nQuadXY");
    expect_fix("hidden", "Add 'CullFace off'", {7});
}

TEST_F(Fixes, MoveAClearAboveTheShape) {
    change("a.glib", "1 1 1\n", "1 1 1\nClear\n");
    expect_fix("hidden", "Move 'Clear' above the shape", {6});
}

TEST_F(Fixes, RaiseMaxVertices) {
    folder.write("a.geom", R"(#version 330 compatibility
layout(triangles) in;
layout(triangle_strip, max_vertices = 2) out;
void main() {
    gl_Position = gl_in[0].gl_Position; EmitVertex();
    gl_Position = gl_in[1].gl_Position; EmitVertex();
    gl_Position = gl_in[2].gl_Position; EmitVertex();
}
)");
    change("a.glib", "Fragment", "Geometry a.geom\nFragment");
    expect_fix("nothing-emitted", "Write 'max_vertices = 3'", {});
}

TEST_F(Fixes, NeverEditTheSceneThatIsMadeForLoneShaders) {
    folder.write("a.frag",
                 "#version 330 compatibility\nvoid main() { gl_FragDepth = 1.; gl_FragColor = vec4(1.); }");
    expect_no_fix("hidden", "a.frag");
}

TEST_F(Fixes, AddOrEnlargeABuffer) {
    if (!has_compute())
        GTEST_SKIP() << "it needs OpenGL 4.3";
    folder.write("a.frag", R"(#version 430 compatibility
layout(binding = 2) buffer B { vec4 a[4]; };
uniform float uAlpha; uniform vec3 uTint;
void main() { gl_FragColor = vec4(uTint + a[3].rgb, uAlpha); }
)");
    expect_fix("no-buffer", "Add 'Buffer 2 64'", {});
    change("a.glib", "Buffer 2 64", "Buffer 2 16");
    expect_fix("no-buffer", "Write 'Buffer 2 64'", {2});
}

} // namespace
} // namespace glibview::test::fixes

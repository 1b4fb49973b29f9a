#include "debug/explain/explain.hpp"
#include "debug/inspect/debug_overlay.hpp"
#include "debug/inspect/texture_view.hpp"
#include "debug/inspector_state.hpp"
#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

namespace glibview::test::inspecting {
namespace {

class Inspecting : public testing::Test {
protected:
    void open(const Path& path) {
        auto made = render::HeadlessContext::create(target);
        ASSERT_TRUE(made) << made.error();
        context = std::move(*made);
        const std::shared_ptr<const load::LoadedScene> loaded =
            load::Loader(system::disk(), {.target = target}).load(path);
        Diagnostics problems = loaded->diagnostics;
        gpu = render::prepare_scene(context->driver(), loaded, nullptr, problems);
        ASSERT_FALSE(problems.has_errors()) << to_string(problems);
        canvas = render::make_canvas();
        inspector = debug::make_inspector(gpu);
    }

    /// Each frame adds 10 to the red of unit 5, which the window shows.
    void open_feedback() {
        folder.write("pass.vert", "#version 330 compatibility\nout vec2 vST;\n"
                                  "void main() { vST = gl_MultiTexCoord0.st; gl_Position = gl_Vertex; }");
        folder.write(
            "add.frag",
            "#version 330 compatibility\nin vec2 vST; uniform sampler2D uFrom; uniform float uMore;\n"
            "void main() { float level = texture(uFrom, vST).r + uMore / 255.;\n"
            "gl_FragColor = vec4(level, 0., 0., 1.); }");
        open(folder.write("feedback.glib",
                          "LookAt 0 0 3 0 0 0 0 1 0\nTexture2D 6 4 4\nTexture2D 5 4 4\n"
                          "Vertex pass.vert\nFragment add.frag\n"
                          "RenderToTexture 6\nProgram Add uFrom 5 uMore 10\nQuadXY\n"
                          "RenderToTexture 5\nProgram Keep uFrom 6 uMore 0\nQuadXY\n"
                          "RenderToTexture\nProgram Show uFrom 5 uMore 0\nQuadXY\nAnimate\n"));
    }

    image::Picture draw() {
        EXPECT_TRUE(render::draw_scene(*gpu, frame, *canvas));
        return *render::read_picture(*canvas);
    }

    glsl::TargetApi target = is_es_run() ? glsl::TargetApi::es : glsl::TargetApi::desktop;
    ScratchFolder folder;
    std::unique_ptr<render::HeadlessContext> context;
    std::shared_ptr<render::GpuScene> gpu;
    std::shared_ptr<render::Canvas> canvas;
    std::shared_ptr<debug::Inspector> inspector;
    render::FrameParams frame{{32, 32}};
};

TEST_F(Inspecting, NeverAdvancesAFeedbackTexture) {
    ASSERT_NO_FATAL_FAILURE(open_feedback());
    for (int level = 10; level <= 40; level += 10) {
        EXPECT_EQ(draw().rgb[0], level);
        for (const debug::Surface& surface : {debug::Surface(), debug::Surface(0), debug::Surface(1)}) {
            const auto probe = debug::probe_pixel(*inspector, frame, {{1, 1}, surface});
            ASSERT_TRUE(probe) << probe.error();
            EXPECT_NEAR(probe->color.value_or(glm::vec4(0)).r * 255, level, 0.01);
            EXPECT_TRUE(debug::draw_debug_overlay(*inspector, frame, *canvas,
                                                  {surface, glsl::WatchSelector{"level"}}));
            EXPECT_TRUE(debug::draw_debug_overlay(*inspector, frame, *canvas,
                                                  {.surface = surface, .marks_nan_and_infinity = true}));
        }
        render::advance_textures(*gpu);
    }
}

TEST_F(Inspecting, ExplainingAndCountingNeverAdvanceAFeedbackTexture) {
    ASSERT_NO_FATAL_FAILURE(open_feedback());
    for (int level = 10; level <= 30; level += 10) {
        EXPECT_EQ(draw().rgb[0], level);
        EXPECT_TRUE(debug::explain_picture(*inspector, frame, true));
        EXPECT_TRUE(debug::collect_pipeline_statistics(*inspector, frame));
        render::advance_textures(*gpu);
    }
}

TEST_F(Inspecting, AnExperimentWithOtherValuesLeavesTheRenderTargetsAlone) {
    ASSERT_NO_FATAL_FAILURE(open_feedback());
    render::FrameParams other = frame;
    other.values[gpu->loaded->scene.programs[1].key("uMore")] = {100};
    for (int level = 10; level <= 30; level += 10) {
        EXPECT_EQ(draw().rgb[0], level);
        EXPECT_EQ(inspector->replay.picture(other)->rgb[0], level + 90);
        render::advance_textures(*gpu);
    }
}

TEST_F(Inspecting, ArrowsStartAtTheVerticesThatCanBeSeen) {
    folder.write("a.vert", "#version 330 compatibility\nvoid main() { vec3 way = vec3(gl_Vertex.x, 0., 0.); "
                           "gl_Position = ftransform(); }");
    folder.write("a.frag", "#version 330 compatibility\nvoid main() { gl_FragColor = vec4(1.); }");
    // The second square hides the first one's top corners, and its own are out of view.
    ASSERT_NO_FATAL_FAILURE(open(
        folder.write("a.glib", "Ortho -2 2 -2 2\nLookAt 0 0 9 0 0 0 0 1 0\nVertex a.vert\nFragment a.frag\n"
                               "Program A\nQuadXY 0 1 1 1\nTranslate 0 3 0\nQuadXY 2 3 1 1\n")));
    const auto arrows = debug::map_arrows(*inspector, frame, {}, {"way"}, debug::CoordinateSpace::eye, 4);
    ASSERT_TRUE(arrows) << arrows.error();
    std::vector<std::array<long, 4>> ends;
    for (const debug::VectorArrow& arrow : *arrows)
        ends.push_back({std::lround(arrow.from.x), std::lround(arrow.from.y), std::lround(arrow.to.x),
                        std::lround(arrow.to.y)});
    EXPECT_THAT(ends,
                testing::UnorderedElementsAre(std::array{8L, 8L, 4L, 8L}, std::array{24L, 8L, 28L, 8L}));
}

TEST_F(Inspecting, SeesTheExactBitsThatThePictureWasMadeFrom) {
    folder.write(
        "a.vert",
        "varying vec2 vST;\nvoid main() { vST = gl_MultiTexCoord0.st; gl_Position = ftransform(); }");
    folder.write("a.frag",
                 "#version 330 compatibility\nin vec2 vST;\n"
                 "void main() { gl_FragColor = vec4(vec2(floatBitsToUint(vST) & 15u) / 15., 0., 1.); }");
    ASSERT_NO_FATAL_FAILURE(open(folder.write(
        "a.glib", "LookAt .1 .2 1 0 0 0 0 1 0\nVertex a.vert\nFragment a.frag\nProgram A\nQuadXY 0 3\n")));
    frame.size = {37, 37};
    const image::Picture picture = draw();
    for (int i = 0; i < 37; ++i) {
        const auto probe = debug::probe_pixel(*inspector, frame, {{i, i}});
        ASSERT_TRUE(probe && probe->draw);
        EXPECT_NEAR(probe->color.value_or(glm::vec4(0)).g * 255, picture.rgb[3 * (37 * (36 - i) + i) + 1], 1)
            << i;
    }
}

TEST_F(Inspecting, LeavesTheNextPictureAsItWouldHaveBeen) {
    ASSERT_NO_FATAL_FAILURE(open(project_file("scenes/transparency.glib")));
    const image::Picture before = draw();
    EXPECT_TRUE(debug::probe_pixel(*inspector, frame, {{16, 16}}));
    EXPECT_TRUE(debug::draw_debug_overlay(*inspector, frame, *canvas, {.marks_nan_and_infinity = true}));
    EXPECT_EQ(draw().rgb, before.rgb);
}

TEST_F(Inspecting, FailsAProbeIfTheGpuIsReset) {
    ASSERT_NO_FATAL_FAILURE(open(folder.write("a.glib", "QuadXY\n")));
    // A software driver can't be reset, so the driver's answer is imitated.
    glad_glReadPixels = [](GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*) {
        GLAD_GL_ARB_robustness = 1;
        glad_glGetGraphicsResetStatusARB = [] {
            glad_glGetGraphicsResetStatusARB = [] { return GLenum{GL_NO_ERROR}; };
            return GLenum{GL_GUILTY_CONTEXT_RESET_ARB};
        };
    };
    const auto probe = debug::probe_pixel(*inspector, frame, {{16, 16}});
    ASSERT_FALSE(probe);
    EXPECT_THAT(probe.error(), testing::HasSubstr("reset the graphics card"));
}

TEST_F(Inspecting, FollowsASliderWithOneProgram) {
    ASSERT_NO_FATAL_FAILURE(open(project_file("scenes/oval.glib")));
    const auto program = [&] {
        return inspector->instrumented.find(*gpu, 0, {glsl::InstrumentMode::last_values})->program.linked;
    };
    const auto first = program();
    for (const double diameter : {0.125, 0.25}) {
        frame.values[gpu->loaded->scene.programs[1].key("uAd")] = {diameter};
        const auto probe = debug::probe_pixel(*inspector, frame, {{16, 16}});
        ASSERT_TRUE(probe && probe->listing);
        EXPECT_THAT(
            probe->listing.value_or(glsl::AnnotatedSource()).files.at(0).lines.at(3).values.at(0).numbers,
            testing::ElementsAre(diameter));
    }
    EXPECT_EQ(program(), first);
}

TEST_F(Inspecting, ListsTexturesByUnitAndShowsThem) {
    ASSERT_NO_FATAL_FAILURE(open_feedback());
    draw();
    const std::vector<debug::TextureEntry> textures = debug::list_textures(*inspector);
    ASSERT_EQ(textures.size(), 2);
    EXPECT_EQ(textures[0].unit, 5);
    EXPECT_TRUE(textures[0].is_target);
    EXPECT_THAT(textures[0].samplers, testing::ElementsAre("uFrom"));

    ASSERT_TRUE(debug::draw_texture(*inspector, {textures[0].texture}, {1, 1}, *canvas));
    EXPECT_THAT(render::read_picture(*canvas)->rgb, testing::ElementsAre(10, 0, 0));
    ASSERT_TRUE(debug::draw_texture(*inspector, {textures[0].texture, 3}, {1, 1}, *canvas));
    EXPECT_THAT(render::read_picture(*canvas)->rgb, testing::ElementsAre(255, 255, 255));
}

} // namespace
} // namespace glibview::test::inspecting

#include "load/loader.hpp"
#include "render/gl/gl_object.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/program.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

namespace glibview::test::drivers {
namespace {

using testing::HasSubstr;

class Drawing : public testing::Test {
protected:
    void SetUp() override {
        auto made = render::HeadlessContext::create(target);
        ASSERT_TRUE(made) << made.error();
        context = std::move(*made);
        driver = context->driver();
    }

    void open(const std::string& shapes) {
        const Path path =
            folder.write("a.glib", "Ortho -1 1 -1 1\nLookAt 0 0 2 0 0 0 0 1 0\nBackground 0 0 0\n"
                                   "Lighting off\n" +
                                       shapes);
        const std::shared_ptr<const load::LoadedScene> loaded =
            load::Loader(system::disk(), {.target = target}).load(path);
        Diagnostics problems = loaded->diagnostics;
        gpu = render::prepare_scene(driver, loaded, nullptr, problems);
        EXPECT_FALSE(problems.has_errors()) << to_string(problems);
    }

    glsl::TargetApi target = is_es_run() ? glsl::TargetApi::es : glsl::TargetApi::desktop;
    ScratchFolder folder;
    std::unique_ptr<render::HeadlessContext> context;
    render::Driver driver;
    std::shared_ptr<render::GpuScene> gpu;
    std::shared_ptr<render::Canvas> canvas = render::make_canvas();
    render::FrameParams frame{{64, 64}};
};

class Density : public Drawing {
protected:
    int lit_pixels(float density) {
        frame.pixel_ratio = density;
        EXPECT_TRUE(render::draw_scene(*gpu, frame, *canvas));
        return static_cast<int>(std::ranges::count(render::read_picture(*canvas)->rgb, 255) / 3);
    }
};

TEST_F(Density, ScalesPoints) {
    open("PointSmooth off\nPointSize 4\nglBegin gl_points\nglVertex 0 0\nglEnd");
    EXPECT_EQ(lit_pixels(1), 4 * 4);
    EXPECT_EQ(lit_pixels(1.5), 6 * 6);
    EXPECT_EQ(lit_pixels(2), 8 * 8);
}

TEST_F(Density, ScalesLinesEvenWhereTheDriverHasOnlyThinOnes) {
    // With a limit of 4, the driver draws the first line and copies make the second.
    for (const float widest : {driver.max_line_width_pixels, 4.F, 1.F}) {
        driver.max_line_width_pixels = std::min(driver.max_line_width_pixels, widest);
        for (const std::string ends : {"-2 -.4\nglVertex 2 .5", "-.4 -2\nglVertex .5 2"}) {
            open("LineWidth 3\nglBegin gl_lines\nglVertex " + ends + "\nglEnd");
            EXPECT_NEAR(lit_pixels(1), 3 * 64, 4) << widest << " " << ends;
            EXPECT_NEAR(lit_pixels(2), 6 * 64, 8) << widest << " " << ends;
        }
    }
}

TEST_F(Density, ScalesTheAxesAndAWireframeButNoSurface) {
    driver.max_line_width_pixels = 1;
    open("QuadXY 0 .5 1 1");
    EXPECT_EQ(lit_pixels(2), 32 * 32);
    frame.view.wireframe = true;
    EXPECT_GT(lit_pixels(2), 1.7 * lit_pixels(1));
    open("");
    frame.view.axes = true;
    EXPECT_GT(lit_pixels(2), 1.7 * lit_pixels(1));
}

using DriverCapabilities = Drawing;

TEST_F(DriverCapabilities, MatchWhatTheDriverTellsTheTests) {
    EXPECT_EQ(driver.has.compute, has_compute());
#ifdef __linux__
    EXPECT_EQ(driver.is_llvmpipe, draws_in_software());
#endif
}

using StrictDriver = Drawing;

TEST_F(StrictDriver, IsAskedForNoSamplerAsADouble) {
    static int sampler_queries = 0;
    static int all_queries = 0;
    sampler_queries = all_queries = 0;
    glad_glGetUniformdv = [](GLuint program, GLint location, GLdouble*) {
        sampler_queries += location == glGetUniformLocation(program, "uMaps[0]") ||
                                   location == glGetUniformLocation(program, "uMaps[1]")
                               ? 1
                               : 0;
        ++all_queries;
    };
    folder.write("a.vert", "#version 330\nin vec4 aVertex;\nvoid main() { gl_Position = aVertex; }\n");
    folder.write("a.frag",
                 "#version 330\nuniform sampler2D uMaps[2];\nuniform float uLevel = .5;\nout vec4 color;\n"
                 "void main() { color = uLevel * texture(uMaps[1], vec2(0)); }\n");
    open("Vertex a.vert\nFragment a.frag\nProgram P\nQuadXY");
    EXPECT_EQ(sampler_queries, 0);
    EXPECT_EQ(all_queries > 0, target == glsl::TargetApi::desktop); // uLevel is read that way.
}

/// The guards of a driver that never cuts a loop by itself, with a budget that llvmpipe would allow.
class LoopBudget : public Drawing {
protected:
    Status draw_iterations(int count) {
        folder.write("a.frag",
                     "uniform int n; void main() { float x = 0.; while (x < float(n)) x += gl_FragCoord.w;\n"
                     "gl_FragColor = vec4(1., x / float(n), 0., 1.); }");
        open("Fragment a.frag\nProgram P n " + std::to_string(count) + "\nQuadXY");
        return render::draw_scene(*gpu, frame, *canvas);
    }
};

TEST_F(LoopBudget, EndsALoopWithOrWithoutStorageBuffers) {
    driver.is_llvmpipe = false;
    driver.max_loop_iterations = 1000;
    for (const bool has_buffers : {driver.has.compute, false}) {
        driver.has.compute = has_buffers;
        EXPECT_TRUE(draw_iterations(990)) << has_buffers;
        const Status drawn = draw_iterations(1010);
        ASSERT_FALSE(drawn) << has_buffers;
        EXPECT_EQ(drawn.failure().code, "endless-loop"_code);
        EXPECT_THAT(drawn.error(), HasSubstr("after about 1000 iterations"));
    }
}

/// Software can't be reset, so the driver's answer is imitated: once, as the specification allows.
class Reset : public Drawing {
protected:
    static void reset_while_reading() {
        glad_glReadPixels = [](GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void*) {
            GLAD_GL_ARB_robustness = 1;
            glad_glGetGraphicsResetStatusARB = [] {
                glad_glGetGraphicsResetStatusARB = [] { return GLenum{GL_NO_ERROR}; };
                return GLenum{GL_GUILTY_CONTEXT_RESET_ARB};
            };
        };
    }
};

TEST_F(Reset, FailsThePictureAndAllThatFollow) {
    open("QuadXY");
    reset_while_reading();
    ASSERT_TRUE(render::draw_scene(*gpu, frame, *canvas));
    const Result<image::Picture> picture = render::read_picture(*canvas);
    ASSERT_FALSE(picture);
    EXPECT_THAT(picture.error(), HasSubstr("reset the graphics card"));
    frame.size *= 2;
    EXPECT_THAT(render::draw_scene(*gpu, frame, *canvas).error(), HasSubstr("reset the graphics card"));
}

TEST_F(Reset, IsAskedForOfLlvmpipe) {
    if (!driver.name.starts_with("llvmpipe"))
        GTEST_SKIP() << "other drivers may have no way to report one";
    EXPECT_EQ(render::gl_integer(GL_RESET_NOTIFICATION_STRATEGY_ARB), GL_LOSE_CONTEXT_ON_RESET_ARB);
}

TEST(EglDevices, ACardComesFirstUnlessSoftwareIsAskedFor) {
    const auto order = [](std::string_view always_software) {
        std::string kinds;
        for (const render::EglDevice& device :
             render::devices_to_try({{nullptr, true}, {nullptr, false}}, always_software))
            kinds += device.is_software ? " software" : " card";
        return kinds;
    };
    for (const char* no : {"", "0", "false"})
        EXPECT_EQ(order(no), " card software") << no;
    for (const char* yes : {"1", "true", "YES"})
        EXPECT_EQ(order(yes), " software") << yes;
}

} // namespace
} // namespace glibview::test::drivers

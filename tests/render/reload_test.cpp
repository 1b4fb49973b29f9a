#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <glad/gl.h>
#include <gtest/gtest.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace glibview::test {
namespace {

/// OpenGL can't list its objects, but their names are small numbers.
int living_gl_objects() {
    int count = 0;
    for (GLuint name = 1; name < 20'000; ++name) {
        for (const auto is_object : {glIsBuffer, glIsTexture, glIsProgram, glIsShader, glIsFramebuffer,
                                     glIsRenderbuffer, glIsVertexArray, glIsQuery})
            count += is_object(name);
    }
    return count;
}

/// The memory in use, or 0 where that can't be measured.
/// Under AddressSanitizer, the sanitizer finds the leaks.
std::size_t heap_bytes() {
#ifdef __GLIBC__
    return mallinfo2().uordblks;
#else
    return 0;
#endif
}

class Reloading : public testing::Test {
protected:
    void SetUp() override {
        auto created = render::HeadlessContext::create();
        ASSERT_TRUE(created) << created.error();
        context_ = std::move(*created);
        canvas_ = render::make_canvas();
    }

    /// Odd versions are broken, in the shader or in the scene. As in the window, the last good one stays.
    void reload(int version) {
        const bool broken = version % 2 == 1;
        folder_.write("a.frag",
                      fmt::format("uniform sampler2D uIn;\nuniform float uA;\n"
                                  "void main() {{ gl_FragColor = uA * texture2D(uIn, vec2({}.)){} }}",
                                  version % 8, version % 4 == 1 ? " + ;" : ";"));
        folder_.write("a.obj", fmt::format("v 0 0 0\nv 1 0 0\nv 0 {} 0\nf 1 2 3\n", version + 1));
        const auto loaded = loader_.load(folder_.write(
            "a.glib",
            fmt::format(
                "LookAt 0 0 3  0 0 0  0 1 0\nTexture2D 6 16 16\nRenderToTexture 6\nClear\nRenderToTexture\n"
                "Fragment a.frag\nProgram P uIn 6 uA <0 1 2>\nSphere {} 20 20\n{} a.obj",
                version + 1, version % 4 == 3 ? "Ojb" : "Obj")));
        Diagnostics diagnostics = loaded->diagnostics;
        auto next = render::prepare_scene(context_->driver(), loaded, gpu_.get(), diagnostics);
        ASSERT_EQ(diagnostics.has_errors(), broken) << to_string(diagnostics);
        if (!broken)
            gpu_ = std::move(next);
        ASSERT_TRUE(render::draw_scene(*gpu_, {.size = {16, 16}, .view = {.axes = true}}, *canvas_));
        glFinish();
    }

    Status draw_with(double value) {
        return render::draw_scene(*gpu_, {.size = {16, 16}, .values = {{{"P", 1, "uA"}, {value}}}}, *canvas_);
    }

    void close_scene() {
        gpu_.reset();
        canvas_.reset();
    }

private:
    std::unique_ptr<render::HeadlessContext> context_;
    ScratchFolder folder_;
    load::Loader loader_{system::disk(), {}};
    std::shared_ptr<render::GpuScene> gpu_;
    std::shared_ptr<render::Canvas> canvas_;
};

TEST_F(Reloading, ASliderNeitherCompilesNorUploads) {
    reload(0);
    // The next context loads these again.
    glLinkProgram = [](GLuint) { ADD_FAILURE() << "linked"; };
    glBufferData = [](GLenum, GLsizeiptr, const void*, GLenum) { ADD_FAILURE() << "uploaded a mesh"; };
    glGenTextures = [](GLsizei, GLuint*) { ADD_FAILURE() << "made a texture"; };
    EXPECT_TRUE(draw_with(0.25));
    EXPECT_TRUE(draw_with(0.5));
}

TEST_F(Reloading, FiveHundredTimesLeaksNothing) {
    constexpr int warming = 100;
    for (int version = 0; version < warming; ++version)
        ASSERT_NO_FATAL_FAILURE(reload(version));
    const int objects = living_gl_objects();
    const std::size_t bytes = heap_bytes();

    for (int version = warming; version < warming + 500; ++version)
        ASSERT_NO_FATAL_FAILURE(reload(version));
    EXPECT_EQ(living_gl_objects(), objects);
    // One leaked sphere a reload would be 10 MB.
    EXPECT_LT(heap_bytes(), bytes + 1'000'000);
    close_scene();
    EXPECT_EQ(living_gl_objects(), 0);
}

} // namespace
} // namespace glibview::test

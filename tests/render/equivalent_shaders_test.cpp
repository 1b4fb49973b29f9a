#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <glad/gl.h>
#include <gtest/gtest.h>

#include <algorithm>

// A shader that no compatibility profile runs must draw the same picture as the legal shader
// that it stands for.
namespace glibview::test {
namespace {

class EquivalentShaders : public testing::Test {
protected:
    void SetUp() override {
        auto created = render::HeadlessContext::create();
        ASSERT_TRUE(created) << created.error();
        context_ = std::move(*created);
    }

    std::vector<std::uint8_t> draw(std::string_view vertex, std::string_view fragment,
                                   std::string_view commands = "") {
        constexpr int side = 32;
        folder_.write("a.vert", vertex);
        folder_.write("a.frag", fragment);
        const auto loaded =
            load::Loader(system::disk(), {})
                .load(folder_.write(
                    "a.glib",
                    fmt::format(
                        "LookAt 1 1 3  0 0 0  0 1 0\nBackground 0 0 0\nColor .9 .6 .3\n"
                        "RGBA32F 7 2 2\nClearRGBA32F 7 .2 .4 .6 1\n{}\n"
                        "Vertex a.vert\nFragment a.frag\nProgram P uScale .25 uImage 7\nSphere 1 12 12",
                        commands)));
        Diagnostics diagnostics = loaded->diagnostics;
        const auto gpu = render::prepare_scene(context_->driver(), loaded, nullptr, diagnostics);
        EXPECT_FALSE(diagnostics.has_errors()) << to_string(diagnostics);
        const auto canvas = render::make_canvas();
        EXPECT_TRUE(render::draw_scene(*gpu, {.size = {side, side}}, *canvas));
        std::vector<std::uint8_t> pixels = render::read_picture(*canvas)->rgb;
        EXPECT_GT(std::ranges::count_if(pixels, [](int level) { return level > 20; }), side * side / 4);
        return pixels;
    }

private:
    std::unique_ptr<render::HeadlessContext> context_;
    ScratchFolder folder_;
};

TEST_F(EquivalentShaders, ModernNamesAreFedAsTheBuiltInsAre) {
    const std::string fragment = "varying vec3 v; uniform sampler2D uImage;"
                                 "void main() { gl_FragColor = vec4(v * texture2D(uImage, v.st).rgb, 1.); }";
    const auto legacy = draw(R"(varying vec3 v;
        void main() {
            v = gl_NormalMatrix * gl_Normal + gl_Color.rgb * gl_MultiTexCoord0.s;
            gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; })",
                             fragment);
    const std::string modern_main = R"(out vec3 v;
        void main() {
            v = uNormalMatrix * aNormal + aColor.rgb * aTexCoord0.s;
            gl_Position = uModelViewProjectionMatrix * vec4(aVertex.xyz, 1.); })";
    EXPECT_EQ(draw(modern_main, fragment, "GSTAP"), legacy);
    EXPECT_EQ(draw(R"(#version 420 core
        in vec3 aVertex, aNormal; in vec4 aColor; in vec2 aTexCoord0;
        uniform mat4 uModelViewProjectionMatrix; uniform mat3 uNormalMatrix;)" +
                       modern_main,
                   R"(#version 420 core
        in vec3 v; out vec3 color; layout(binding = 7) uniform sampler2D uBound;
        void main() { color = v * texture(uBound, v.st).rgb; })"),
              legacy);
}

TEST_F(EquivalentShaders, ToleratedCodeMeansWhatItsWarningsSayToWrite) {
    const auto tolerated = draw(R"(out vec2 st;
        void main() { gl_Vertex.x += .25; st = gl_MultiTexCoord0; gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; })",
                                R"(in vec2 st; in float unwritten; out float unused;
        uniform float uScale;
        const float k = uScale * 2.;
        const vec2 shift = {0., .25};
        float one() { return 1; }
        void main() {
            float sum, half = k;
            st += shift;
            sum += unwritten + one();
            gl_FragColor.rgb = vec3(pow(st, 2.), st == 0 ? 0. : half * sum); })");
    EXPECT_EQ(tolerated, draw(R"(varying vec2 st;
        void main() {
            st = gl_MultiTexCoord0.st;
            gl_Position = gl_ModelViewProjectionMatrix * (gl_Vertex + vec4(.25, 0., 0., 0.)); })",
                              R"(varying vec2 st;
        void main() { gl_FragColor = vec4(pow(st + vec2(0., .25), vec2(2.)), .5, 1.); })"));
}

TEST_F(EquivalentShaders, AnOlderVersionKeepsItsConversions) {
    const std::string vertex = "void main() { gl_Position = ftransform(); }";
    const auto expected = draw(vertex, "void main() { gl_FragColor = vec4(.5, .25, .5, 1.); }");
    EXPECT_EQ(draw(vertex, R"(#version 120
        void main() { int i = -1; float r = abs(i) / 2; gl_FragColor = vec4(r, (max(i, 1) / 4), r, 1.); })"),
              expected);
    EXPECT_EQ(draw(vertex, R"(#version 330 compatibility
        float half_of(uint k) { return 0.; }
        float half_of(float k) { return k / 2.; }
        void main() { gl_FragColor = vec4(half_of(1), .25, .5 + half_of(1u), 1.); })"),
              expected);
}

} // namespace
} // namespace glibview::test

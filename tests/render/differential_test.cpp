#ifdef __linux__

#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <glad/egl.h>
#include <glad/gl.h>
#include <glm/gtc/matrix_transform.hpp>
#include <gtest/gtest.h>

#include <algorithm>

// Each program is drawn twice: by glibview, rewritten; and as it is, by OpenGL 1 calls on the driver's
// compatibility profile.
namespace glibview::test::differential {
namespace {

constexpr int side = 48;
using Bytes = std::vector<std::uint8_t>;

struct Corner {
    glm::vec3 position;
    glm::vec3 normal;
    glm::vec2 st;
};

const std::array<Corner, 6> corners{{{{-1, -1, 0}, {0, 0, 1}, {0, 0}},
                                     {{1, -1, .5}, {.6, 0, .8}, {1, 0}},
                                     {{.9, 1, 0}, {0, .6, .8}, {1, 1}},
                                     {{-1.1, -.8, -.5}, {-.6, 0, .8}, {0, .25}},
                                     {{.7, 1.1, 0}, {0, 0, 1}, {.75, 1}},
                                     {{-1, 1, .25}, {0, -.8, .6}, {0, 1}}}};

/// The texels of a texture of 2 by 2.
constexpr std::string_view texels = "\xFF\x20\x20\xFF\x20\xFF\x20\xFF\x20\x20\xFF\xFF\xE0\xE0\x40\xFF";

struct LegacyProgram {
    std::string name;
    scene::PerStage<std::string> stages;
    bool flat = false;
};

void PrintTo(const LegacyProgram& program, std::ostream* stream) {
    *stream << program.name;
}

Bytes draw_rewritten(const render::Driver& driver, const LegacyProgram& program) {
    const ScratchFolder folder;
    std::string model;
    for (const auto& [p, n, st] : corners)
        model += fmt::format("v {} {} {}\nvn {} {} {}\nvt {} {}\n", p.x, p.y, p.z, n.x, n.y, n.z, st.s, st.t);
    folder.write("a.obj", model + "f 1/1/1 2/2/2 3/3/3\nf 4/4/4 5/5/5 6/6/6\n");
    folder.write("a.tex", std::string("\2\0\0\0\2\0\0\0", 8).append(texels));

    std::string scene = "Perspective 50\nLookAt 1 .5 3.5  0 0 0  0 1 0\nBackground 0 0 0\n"
                        "NoMipmap\nTexture2D 0 a.tex\nColor .9 .6 .3\n"
                        "TextureMatrix\nRotate 20 0 0 1\nModelViewMatrix\n"
                        "Translate .1 0 .4\nRotate 20 1 1 0\nScale 1 .8 1.2\n";
    constexpr scene::PerStage<std::string_view> commands{
        {"Vertex", "TessControl", "TessEvaluation", "Geometry", "Fragment"}};
    for (const scene::Stage stage : scene::all_stages) {
        if (program.stages[stage].empty())
            continue;
        folder.write(commands[stage], program.stages[stage]);
        scene += fmt::format("{0} {0}\n", commands[stage]);
    }
    scene += fmt::format("Program P\n{}\n{} a.obj\n", program.flat ? "Flat" : "Smooth",
                         program.stages[scene::Stage::tess_evaluation].empty() ? "Obj" : "ObjPatch");

    const auto loaded = load::Loader(system::disk(), {}).load(folder.write("a.glib", scene));
    Diagnostics diagnostics = loaded->diagnostics;
    const auto gpu = render::prepare_scene(driver, loaded, nullptr, diagnostics);
    EXPECT_EQ(to_string(diagnostics), "");
    const auto canvas = render::make_canvas();
    EXPECT_TRUE(render::draw_scene(*gpu, {.size = {side, side}}, *canvas));
    const Result<image::Image> image = render::read_image(*canvas);
    Bytes pixels;
    for (std::size_t texel = 0; texel < image->data.size(); texel += 4)
        pixels.insert(pixels.end(), &image->data[texel], &image->data[texel + 3]);
    return pixels;
}

/// glad is generated for the core profile, which lacks these names and functions.
enum LegacyName : GLenum {
    light_model_ambient = 0x0B53,
    ambient = 0x1200,
    diffuse = 0x1201,
    specular = 0x1202,
    position = 0x1203,
    shininess = 0x1601,
    model_view = 0x1700,
    projection = 0x1701,
    flat_shading = 0x1D00,
    light_0 = 0x4000,
};

template <class... Arguments>
void legacy(const char* function, Arguments... arguments) {
    reinterpret_cast<void (*)(Arguments...)>(eglGetProcAddress(function))(arguments...);
}

void set_legacy_state() {
    const auto load = [](GLenum mode, const glm::mat4& matrix) {
        legacy("glMatrixMode", mode);
        legacy("glLoadMatrixf", &matrix);
    };
    const glm::vec4 origin(0, 0, 0, 1);
    const glm::vec4 color(.9, .6, .3, 1);
    const glm::vec4 gloss(.7, .7, .7, 1);
    const glm::vec4 room(.3, .3, .3, 1);
    load(projection, glm::perspective(glm::radians(50.F), 1.F, .1F, 1000.F));
    load(GL_TEXTURE, glm::mat4(1));
    legacy("glRotatef", 20.F, 0.F, 0.F, 1.F);
    load(model_view, glm::lookAt(glm::vec3(1, .5, 3.5), glm::vec3(0), glm::vec3(0, 1, 0)));
    legacy("glLightfv", light_0, position, &origin);
    legacy("glTranslatef", .1F, 0.F, .4F);
    legacy("glRotatef", 20.F, 1.F, 1.F, 0.F);
    legacy("glScalef", 1.F, .8F, 1.2F);
    legacy("glLightModelfv", light_model_ambient, &room);
    legacy("glMaterialfv", GL_FRONT_AND_BACK, ambient, &color);
    legacy("glMaterialfv", GL_FRONT_AND_BACK, diffuse, &color);
    legacy("glMaterialfv", GL_FRONT_AND_BACK, specular, &gloss);
    legacy("glMaterialf", GL_FRONT_AND_BACK, shininess, 8.F);
    legacy("glColor4fv", &color);

    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 2, 2, 0, GL_RGBA, GL_UNSIGNED_BYTE, texels.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
}

void use_unchanged(const LegacyProgram& program) {
    constexpr scene::PerStage<GLenum> kinds{{GL_VERTEX_SHADER, GL_TESS_CONTROL_SHADER,
                                             GL_TESS_EVALUATION_SHADER, GL_GEOMETRY_SHADER,
                                             GL_FRAGMENT_SHADER}};
    const GLuint linked = glCreateProgram();
    for (const scene::Stage stage : scene::all_stages) {
        if (program.stages[stage].empty())
            continue;
        const GLuint shader = glCreateShader(kinds[stage]);
        const char* text = program.stages[stage].c_str();
        glShaderSource(shader, 1, &text, nullptr);
        glCompileShader(shader);
        glAttachShader(linked, shader);
    }
    glLinkProgram(linked);
    glUseProgram(linked);
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR}) << "the compatibility profile refuses the program";
}

/// Every OpenGL object that this makes is deleted with the context.
Bytes draw_natively(const LegacyProgram& program) {
    GLuint framebuffer = 0;
    glGenFramebuffers(1, &framebuffer);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    for (const bool is_depth : {false, true}) {
        GLuint buffer = 0;
        glGenRenderbuffers(1, &buffer);
        glBindRenderbuffer(GL_RENDERBUFFER, buffer);
        glRenderbufferStorage(GL_RENDERBUFFER, is_depth ? GL_DEPTH_COMPONENT24 : GL_RGBA8, side, side);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, is_depth ? GL_DEPTH_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffer);
    }
    glViewport(0, 0, side, side);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    set_legacy_state();
    use_unchanged(program);
    if (program.flat)
        legacy("glShadeModel", flat_shading);
    legacy("glBegin", program.stages[scene::Stage::tess_evaluation].empty() ? GL_TRIANGLES : GL_PATCHES);
    for (const Corner& corner : corners) {
        legacy("glNormal3fv", &corner.normal);
        legacy("glTexCoord2fv", &corner.st);
        legacy("glVertex3fv", &corner.position);
    }
    legacy("glEnd");
    Bytes pixels(3 * side * side);
    glReadPixels(0, 0, side, side, GL_RGB, GL_UNSIGNED_BYTE, pixels.data());
    return pixels;
}

LegacyProgram two_stages(std::string name, const std::string& vertex, const std::string& fragment,
                         bool flat = false) {
    return {std::move(name), {{vertex, "", "", "", fragment}}, flat};
}

constexpr const char* show_color = "void main() { gl_FragColor = gl_Color; }";

std::vector<LegacyProgram> two_stage_programs() {
    const std::string overflowing = R"(void main() {
        gl_FrontColor = vec4(3. * gl_Normal.xy, gl_Color.b, .8);
        gl_Position = ftransform(); })";
    return {
        two_stages("ClampedColors", overflowing, show_color),
        two_stages("FlatColors", overflowing, show_color, true),
        two_stages("Matrices", R"(varying vec4 v;
            void main() {
                v = gl_ModelViewMatrixInverse * gl_ModelViewMatrixTranspose * gl_Vertex * .1
                  + gl_ModelViewMatrixInverseTranspose * vec4(gl_Normal, 0.) + gl_ProjectionMatrixTranspose * gl_Color;
                gl_Position = gl_ProjectionMatrix * gl_ModelViewMatrix * gl_Vertex; })",
                   R"(varying vec4 v;
            void main() {
                vec4 w = gl_ProjectionMatrixInverse * v + gl_ModelViewProjectionMatrixInverse[0]
                       + gl_TextureMatrixInverse[0] * v + gl_TextureMatrix[1][2];
                gl_FragColor = vec4(.5 + .5 * sin(w.xyz), 1.); })"),
        two_stages("LightAndMaterial", R"(varying vec3 n, eye;
            void main() {
                n = gl_NormalMatrix * gl_Normal;
                eye = (gl_ModelViewMatrix * gl_Vertex).xyz;
                gl_Position = ftransform(); })",
                   R"(varying vec3 n, eye;
            void main() {
                vec3 l = normalize(gl_LightSource[0].position.xyz - eye);
                float shine = pow(abs(dot(normalize(n), l)), gl_FrontMaterial.shininess * .1);
                vec4 color = gl_FrontLightModelProduct.sceneColor + gl_LightSource[1].diffuse
                    + .5 * abs(dot(n, l)) * gl_FrontLightProduct[0].diffuse * gl_LightModel.ambient
                    + shine * gl_FrontMaterial.specular * gl_LightSource[0].specular * gl_BackMaterial.diffuse;
                gl_FragData[0] = vec4(color.rgb, 1.); })"),
        two_stages("TexturesAndVaryings", R"(void main() {
                gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
                gl_TexCoord[2] = gl_MultiTexCoord0 + vec4(0., 0., 0., 1.);
                gl_FrontSecondaryColor = gl_Vertex;
                gl_FogFragCoord = gl_Normal.z;
                gl_Position = ftransform(); })",
                   R"(uniform sampler2D texture;
            void main() {
                gl_FragColor = .5 * texture2D(texture, gl_TexCoord[0].st) * gl_FogFragCoord
                    + .3 * texture2DProj(texture, gl_TexCoord[2]) + .2 * gl_SecondaryColor;
                gl_FragColor.a = 1.; })"),
        two_stages("MacrosGlobalsAndOldNames", R"(#version 120
            #define EYE(v) (gl_ModelViewMatrix * v)
            uniform float uLift = .3;
            vec4 lifted = gl_Vertex + vec4(0., uLift, 0., 0.), eye = EYE(lifted);
            varying vec3 sample;
            void main() { sample = eye.xyz; gl_Position = gl_ProjectionMatrix * eye; })",
                   R"(#version 120
            varying vec3 sample;
            float round(float x) { return x * x; }
            void main() {
            #if __VERSION__ == 120
                float smooth = round(sample.x);
            #else
                float smooth = 0.;
            #endif
                gl_FragColor = vec4(smooth, abs(sample.y), .5, 1.);
                if (sample.y > 0.) return;
                gl_FragColor.b = 1.; })"),
    };
}

std::vector<LegacyProgram> longer_programs() {
    const std::string passing = R"(#version 150 compatibility
        void main() { gl_FrontColor = gl_Color; gl_TexCoord[1] = gl_MultiTexCoord0; gl_Position = gl_Vertex; })";
    return {
        {"Geometry",
         {{passing, "", "", R"(#version 150 compatibility
            layout(triangles) in;
            layout(triangle_strip, max_vertices = 3) out;
            void main() {
                for (int i = 0; i < 3; i++) {
                    gl_FrontColor = gl_in[i].gl_FrontColor + gl_in[i].gl_TexCoord[1] * .1;
                    gl_Position = gl_ModelViewProjectionMatrix * (gl_in[i].gl_Position * vec4(.8, 1., 1., 1.));
                    EmitVertex();
                } })",
           show_color}}},
        {"Tessellation",
         {{passing, R"(#version 400 compatibility
            layout(vertices = 3) out;
            #define ID gl_InvocationID
            void main() {
                gl_out[ID].gl_Position = gl_in[ID].gl_Position;
                gl_out[ID].gl_TexCoord[1] = gl_in[ID].gl_TexCoord[1] * gl_in[ID].gl_FrontColor;
                gl_TessLevelInner[0] = gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = 3.; })",
           R"(#version 400 compatibility
            layout(triangles) in;
            #define BLEND(m) (gl_TessCoord.x * gl_in[0].m + gl_TessCoord.y * gl_in[1].m + gl_TessCoord.z * gl_in[2].m)
            void main() {
                gl_FrontColor = sqrt(BLEND(gl_TexCoord[1])) * .99;
                gl_Position = gl_ModelViewProjectionMatrix * BLEND(gl_Position); })",
           "", show_color}}},
    };
}

class Differential : public testing::TestWithParam<LegacyProgram> {};

TEST_P(Differential, DrawsTheSamePixels) {
    const auto core = render::HeadlessContext::create();
    ASSERT_TRUE(core) << core.error();
    const Bytes rewritten = draw_rewritten((*core)->driver(), GetParam());

    constexpr std::array<EGLint, 5> wanted{EGL_CONTEXT_MAJOR_VERSION, 4, EGL_CONTEXT_OPENGL_PROFILE_MASK,
                                           EGL_CONTEXT_OPENGL_COMPATIBILITY_PROFILE_BIT, EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLContext context = eglCreateContext(display, nullptr, EGL_NO_CONTEXT, wanted.data());
    if (std::getenv("MESA_GL_VERSION_OVERRIDE") != nullptr)
        GTEST_SKIP() << "this override leaves no compatibility profile";
    ASSERT_NE(context, EGL_NO_CONTEXT);
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, context);
    const Bytes native = draw_natively(GetParam());
    eglMakeCurrent(display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display, context);

    // Matrices are multiplied in another order, which can change a rounding.
    int different = 0;
    for (std::size_t i = 0; i < native.size(); ++i)
        different += std::abs(native[i] - rewritten[i]) > 1 ? 1 : 0;
    EXPECT_EQ(different, 0);
    EXPECT_GT(std::ranges::count_if(native, [](int level) { return level > 20; }), side * side / 4);
}

INSTANTIATE_TEST_SUITE_P(TwoStages, Differential, testing::ValuesIn(two_stage_programs()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(MoreStages, Differential, testing::ValuesIn(longer_programs()),
                         testing::PrintToStringParamName());

} // namespace
} // namespace glibview::test::differential

#endif

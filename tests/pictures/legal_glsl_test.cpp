// GLSL that every driver accepts, and that the rewriting must not break.
// Each shader paints green if all is well.

#include "small_scene.hpp"

namespace glibview::test {
namespace {

using testing::HasSubstr;

class LegalGlsl : public SmallScene {
protected:
    /// Draws a square with the shaders that `folder` has of those named, and keeps the messages.
    glm::ivec3 color(const std::string& stages, const std::string& uniforms = "") {
        folder.write("a.glib", fmt::format("Background 1 0 1\n{}{}\nProgram P {}\nQuadXY\n", front(), stages,
                                           uniforms));
        const system::ProcessResult run =
            run_glibview({"render", "a.glib", "-o", "a.bmp", "--size=8x8"}, folder.path());
        EXPECT_EQ(run.exit_code, 0) << run.errors;
        said = run.errors;
        return run.exit_code == 0 ? read_pixels(folder / "a.bmp").at(4, 4) : glm::ivec3(-1);
    }

    glm::ivec3 color_of(const std::string& fragment, const std::string& uniforms = "") {
        folder.write("a.frag", fragment);
        return color("Fragment a.frag", uniforms);
    }

    void expect_green(const std::string& fragment, const std::string& uniforms = "") {
        EXPECT_THAT(color_of(fragment, uniforms), IsColor(0, 1, 0)) << fragment;
        EXPECT_EQ(said, "");
    }

    std::string said;
};

TEST_F(LegalGlsl, MembersOfTwoBlocksShareAName) {
    folder.write("a.vert", R"(#version 330 compatibility
        out Data { float color; } o;
        void main() { o.color = .5; gl_Position = ftransform(); })");
    folder.write("a.geom", R"(#version 330 compatibility
        layout(triangles) in;
        layout(triangle_strip, max_vertices = 3) out;
        in Data { float color; } i[];
        out Data { vec4 color; } o;
        void main() {
            for (int k = 0; k < 3; k++) {
                o.color = vec4(0., i[k].color == .5, 0., 1.);
                gl_Position = gl_in[k].gl_Position;
                EmitVertex();
            }
        })");
    folder.write("a.frag", R"(#version 330 compatibility
        in Data { vec4 color; } i;
        void main() { gl_FragColor = i.color; })");
    EXPECT_THAT(color("Vertex a.vert\nGeometry a.geom\nFragment a.frag"), IsColor(0, 1, 0));
    EXPECT_EQ(said, "");
}

TEST_F(LegalGlsl, AStructureHidesAnother) {
    expect_green(R"(#version 330 compatibility
        struct S { float c; };
        float f() { struct S { vec3 c; }; S a = S(vec3(1.)); return a.c.x; }
        void main() { S s = S(.5); gl_FragColor = vec4(0., s.c == .5 ? f() : 0., 0., 1.); })");
}

TEST_F(LegalGlsl, ABuiltInThatTheTableLacksLeavesTheRewritingOn) {
    for (const char* built_in : {"gl_MaxVaryingVectors", "gl_MaxCombinedClipAndCullDistances"}) {
        EXPECT_THAT(color_of(fmt::format(R"(#version 410 compatibility
            #extension GL_ARB_cull_distance : enable
            void main() {{
                float sum;
                sum += .5;
            #ifdef GL_ARB_cull_distance
                gl_FragColor.rgb = vec3(sum, float({} > 0), 0.);
            #else
                gl_FragColor.rgb = vec3(sum, 1., 0.);
            #endif
            }})",
                                         built_in)),
                    IsColor(0.5, 1, 0));
        EXPECT_THAT(said, HasSubstr("'sum' is read but never given a value"));
    }
}

TEST_F(LegalGlsl, MembersOfUniformBlocksAreSet) {
    const std::string heading = "#version 330 compatibility\n";
    expect_green(heading + "uniform Light { vec4 uTint; };\nvoid main() { gl_FragColor = uTint; }",
                 "uTint {0 1 0 1}");
    for (const char* name : {"light.tint", "Light.tint"}) {
        expect_green(heading +
                         "uniform Light { vec4 tint; } light;\nvoid main() { gl_FragColor = light.tint; }",
                     fmt::format("{} {{0 1 0 1}}", name));
    }
}

TEST_F(LegalGlsl, ABlocksLayoutDoesNotChangeItsValues) {
    for (const char* layout : {"std140", "shared", "packed", "std140, row_major"}) {
        expect_green(fmt::format(R"(#version 330 compatibility
            layout({}) uniform B {{ bool on; float list[3]; mat2 turn; ivec2 pair; }};
            void main() {{
                bool right = on && list[2] == 3. && turn[0] == vec2(1., 2.) && pair == ivec2(5, 6);
                gl_FragColor = vec4(!right, right, 0., 1.);
            }})",
                                 layout),
                     "on 1 list [1 2 3] turn [1 2 3 4] pair [5 6]");
    }
}

TEST_F(LegalGlsl, TheMacrosOfEsAreDefinedThereAlone) {
    const std::string body = "\nprecision highp float;\nout vec4 c;\nvoid main() {\n#if RIGHT\n"
                             "c = vec4(0., 1., 0., 1.);\n#else\nc = vec4(1., 0., 0., 1.);\n#endif\n}";
    expect_green("#version 300 es\n#define RIGHT GL_ES && GL_FRAGMENT_PRECISION_HIGH && __VERSION__ == 300" +
                 body);
    expect_green("#version 330\n#ifdef GL_ES\n#define RIGHT 0\n#else\n#define RIGHT "
                 "GL_FRAGMENT_PRECISION_HIGH\n#endif" +
                 body);
}

TEST_F(LegalGlsl, LinesAreRenumberedAndSpliced) {
    expect_green("#version 420 compatibility\n#line 70\nconst int line = __LINE__;\nvoid main() { gl_Frag\\\n"
                 "Color = vec4(0., line == 70, 0., 1.); }");
}

TEST_F(LegalGlsl, GuardedIncludesDoNotCountTowardsTheLimit) {
    const auto times = [](int count, const std::string& line) {
        std::string text;
        for (int i = 0; i < count; ++i)
            text += line;
        return text;
    };
    folder.write("base.glsl", "#ifndef BASE\n#define BASE\nfloat one() { return 1.; }\n#endif\n");
    folder.write("mid.glsl", times(32, "#include \"base.glsl\"\n") +
                                 "#ifndef MID\n#define MID\nfloat two() { return 2. * one(); }\n#endif\n");
    expect_green(times(32, "#include \"mid.glsl\"\n") +
                 "void main() { gl_FragColor = vec4(0., two() / 2., 0., 1.); }");
}

TEST_F(LegalGlsl, OutputsAreInvariant) {
    folder.write("a.vert",
                 "#version 120\ninvariant gl_Position;\ninvariant varying float g;\nvarying float b;\n"
                 "invariant b, gl_FrontColor;\n"
                 "void main() { g = 1.; b = 0.; gl_FrontColor = vec4(0.); gl_Position = ftransform(); }");
    folder.write("a.frag",
                 "#version 120\ninvariant varying float g;\ninvariant varying float b;\ninvariant gl_Color;\n"
                 "void main() { gl_FragColor = vec4(gl_Color.r, g, b, 1.); }");
    EXPECT_THAT(color("Vertex a.vert\nFragment a.frag"), IsColor(0, 1, 0));
    EXPECT_EQ(said, "");
}

TEST_F(LegalGlsl, APragmaMakesAllOutputsInvariant) {
    folder.write("a.vert", "#version 120\n#pragma STDGL invariant(all)\nvarying float g;\n"
                           "void main() { g = 1.; gl_Position = ftransform(); }");
    folder.write("a.frag", "#version 120\ninvariant varying float g;\n"
                           "void main() { gl_FragColor = vec4(0., g, 0., 1.); }");
    EXPECT_THAT(color("Vertex a.vert\nFragment a.frag"), IsColor(0, 1, 0));
}

TEST_F(LegalGlsl, WhatOnlyTheFirstVersionAllows) {
    expect_green(R"(#version 110
        struct Outer { struct Inner { float g; } inner; };
        void main() {
            float later(float);
            Outer outer = Outer(Inner(.5));
            float later_result = later(outer.inner.g);
            float abs = abs(-later_result);
            gl_FragColor = vec4(0., abs, 0., 1.);
        }
        float later(float x) { return 2. * x; })");
}

TEST_F(LegalGlsl, AnAlphaThatIsLostOnTheWayIsOne) {
    for (const char* shader : {"void main() { vec4 c; c.rgb = vec3(1., .5, 0.); gl_FragColor = c; }",
                               "void paint(out vec4 c) { c.rgb = vec3(1., .5, 0.); }\n"
                               "void main() { paint(gl_FragColor); }"}) {
        EXPECT_THAT(color_of(shader), IsColor(1, 0.5, 0));
        EXPECT_THAT(said, HasSubstr("the alpha of 'c' is never written"));
    }
}

TEST_F(LegalGlsl, AnEmptyCubeMapTakesNan) {
    EXPECT_THAT(color_of(R"(#version 330 compatibility
        uniform samplerCube uSky;
        uniform vec3 uNowhere = vec3(0.);
        void main() { gl_FragColor = texture(uSky, normalize(uNowhere)); })",
                         "uSky 6"),
                IsColor(0, 0, 0));
    EXPECT_THAT(said, HasSubstr("'uSky' reads unit 6, which has no cube map"));
}

TEST_F(LegalGlsl, ASamplerOfAnyTypeHasATexture) {
    const std::vector<std::pair<std::string, std::string>> kinds{
        {"1D", ", 0"},      {"2D", ", 0"},      {"3D", ", 0"},        {"Cube", ", 0"},
        {"1DArray", ", 0"}, {"2DArray", ", 0"}, {"CubeArray", ", 0"}, {"2DRect", ""},
        {"Buffer", ""},     {"2DMS", ""},       {"2DMSArray", ""}};
    for (const auto& [kind, level] : kinds) {
        std::vector<std::string> types{"sampler" + kind, "isampler" + kind, "usampler" + kind};
        if (kind != "3D" && kind != "Buffer" && !kind.starts_with("2DMS"))
            types.push_back("sampler" + kind + "Shadow");
        std::string declarations;
        std::string sizes = "true";
        for (const std::string& type : types) {
            declarations += fmt::format("uniform {0} u{0};\n", type);
            sizes += fmt::format(" && int(textureSize(u{}{})) == 1", type, level);
        }
        EXPECT_THAT(
            color_of(fmt::format(
                "#version 410 compatibility\n{}void main() {{ gl_FragColor = vec4(0., {}, 0., 1.); }}",
                declarations, sizes)),
            IsColor(0, 1, 0))
            << kind;
    }
}

} // namespace
} // namespace glibview::test

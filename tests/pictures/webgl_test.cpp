// What a browser lacks is emulated, and must give the picture that the real thing gives on the same driver.

#include "small_scene.hpp"

namespace glibview::test::webgl {
namespace {

using testing::HasSubstr;

constexpr std::string_view plain_vertex = "out vec3 vP; out vec2 vST; void main() { vP = gl_Vertex.xyz; vST "
                                          "= gl_MultiTexCoord0.st; gl_Position = ftransform(); }";
constexpr std::string_view tinted_fragment = "in vec3 tint; void main() { gl_FragColor = vec4(tint, 1); }";
constexpr std::string_view square_patch =
    "NumPatchVertices 4\nglBegin gl_patches\nglVertex -.9 -.9\nglVertex .9 -.8\n"
    "glVertex .8 .9\nglVertex -.9 .7\nglEnd\n";

class WebGl : public SmallScene {
protected:
    /// Each stage that has text gets a file, and the commands that name it are returned.
    std::string program(const std::map<std::string, std::string_view>& stages) const {
        std::string commands = front();
        for (const auto& [command, text] : stages) {
            folder.write(command + ".glsl", fmt::format("#version 400 compatibility\n{}", text));
            commands += fmt::format("{0} {0}.glsl\n", command);
        }
        return commands + "Program P ";
    }

    void expect_desktops_picture(const std::string& scene, int most_wrong_pixels = 0) const {
        expect_emulated_as(draw(scene), scene, most_wrong_pixels);
    }

    void expect_emulated_as(const Pixels& real, const std::string& scene, int most_wrong_pixels) const {
        const Pixels emulated = draw(scene, {"--webgl"});
        ASSERT_FALSE(real.is_one_color());
        ASSERT_EQ(emulated.size, real.size);
        int wrong = 0;
        for (int i = 0; i < real.size.x * real.size.y; ++i)
            wrong += color_distance(real.at(i % real.size.x, i / real.size.x),
                                    emulated.at(i % real.size.x, i / real.size.x)) > 3
                         ? 1
                         : 0;
        EXPECT_LE(wrong, most_wrong_pixels) << scene;
    }

    void expect_same_from(std::string_view fragment, const std::string& rest = "\nQuadXY") const {
        expect_desktops_picture(program({{"Vertex", plain_vertex}, {"Fragment", fragment}}) + rest);
    }

    std::string refusal(const std::string& scene) const {
        folder.write("a.glib", scene);
        const system::ProcessResult result =
            run_glibview({"render", "a.glib", "-o", "a.png", "--size=100x100", "--webgl"}, folder.path());
        EXPECT_EQ(result.exit_code, 1);
        return result.errors;
    }

    std::string tessellated(std::string_view layout, std::string_view outer, std::string_view inner) const {
        const std::string control =
            fmt::format("layout(vertices = 4) out; void main() {{ gl_out[gl_InvocationID].gl_Position = "
                        "gl_in[gl_InvocationID].gl_Position; "
                        "gl_TessLevelOuter = float[]({}); gl_TessLevelInner = float[]({}); }}",
                        outer, inner);
        const std::string evaluation =
            fmt::format("layout({}) in; out vec3 at; vec4 p(int i) {{ return gl_in[i].gl_Position; }} void "
                        "main() {{ at = gl_TessCoord; "
                        "gl_Position = mix(mix(p(0), p(1), at.x), mix(p(3), p(2), at.x), at.y); }}",
                        layout);
        // Each primitive has a colour of its own, so that every edge counts.
        const std::string geometry = fmt::format(
            "layout({}) in; layout({}, max_vertices = 3) out; in vec3 at[]; out vec3 tint; void main() {{ "
            "vec3 sum = vec3(0); "
            "for (int i = 0; i < at.length(); ++i) sum += at[i]; for (int i = 0; i < at.length(); ++i) {{ "
            "tint = .6 + .4 * sin(5 * sum); gl_Position = gl_in[i].gl_Position; EmitVertex(); }} }}",
            layout.ends_with("point_mode") ? "points"
            : layout.starts_with("iso")    ? "lines"
                                           : "triangles",
            layout.ends_with("point_mode") ? "points"
            : layout.starts_with("iso")    ? "line_strip"
                                           : "triangle_strip");
        return program({{"Vertex", plain_vertex},
                        {"TessControl", control},
                        {"TessEvaluation", evaluation},
                        {"Geometry", geometry},
                        {"Fragment", "in vec3 tint; void main() { gl_FragColor = vec4(gl_FrontFacing ? tint "
                                     ": 1 - tint, 1); }"}}) +
               "\n" + std::string(square_patch);
    }
};

TEST_F(WebGl, ConvertsWhereADesktopDoes) {
    expect_same_from(
        "in vec2 vST; struct S { float a; vec2 b; }; float half_of(float x) { return x / 2; } float one() { "
        "return 1; }\n"
        "void main() { S s = S(1, ivec2(2, 3)); int i = 3; uint u = i; float list[2] = float[](i, u);\n"
        "float x = i > 2.5 ? i : .5; x += 1; \n"
        "gl_FragColor = vec4(half_of(i) / list[1] * vST.x, pow(vST.y, 2) * s.a, max(0, one() / x), 1); }");
}

TEST_F(WebGl, EvaluatesUniformsInitialisers) {
    expect_same_from("in vec2 vST; const float k = 2; struct L { vec3 c; int n; };\n"
                     "uniform L lamp = L(normalize(vec3(1, k, 3)), -2); uniform float w[] = float[](.2, .9), "
                     "given = 1, my__gain = .8;\n"
                     "uniform mat2 turn = mat2(0, 1, 1, 0); uniform bool on = true;\n"
                     "void main() { gl_FragColor = vec4(lamp.c * vec3(turn * vST, on) * -lamp.n * w[1] * "
                     "given * my__gain, 1); }",
                     "given .5\nQuadXY");
}

TEST_F(WebGl, FlattensBlocksAndLocations) {
    expect_desktops_picture(
        program({{"Vertex", "out Data { vec2 st; noperspective float even; flat int n; } data; "
                            "layout(location = 3) out float sent; "
                            "noperspective out float plain; void main() { data.st = gl_MultiTexCoord0.st; "
                            "data.even = plain = data.st.x; "
                            "data.n = 2; sent = .5; gl_Position = ftransform() * (1 + 3 * data.st.x); }"},
                 {"Fragment", "in Data { vec2 st; noperspective float even; flat int n; }; layout(location = "
                              "3) in float got; "
                              "noperspective in float plain; void main() { gl_FragColor = vec4(st.x, even, "
                              "plain * got * n, 1); }"}}) +
        "\nQuadXY");
}

TEST_F(WebGl, SuppliesMissingFunctions) {
    expect_same_from(
        "in vec2 vST; void main() { int n = int(vST.x * 99) - 50; uint u = uint(vST.y * 1e9);\n"
        "vec4 a = unpackUnorm4x8(bitfieldReverse(u >> 24)) + unpackSnorm4x8(packSnorm4x8(vec4(-vST, vST)));\n"
        "gl_FragColor = vec4(fma(a.w, .5, a.x * .1), bitCount(n) / 32. + bitfieldExtract(n, 1, 3) / 16., "
        "ldexp(float(bitfieldInsert(packUnorm4x8(vec4(.2, 0, 0, 0)), uint(n), 2, 3)), -7), 1); }");
}

TEST_F(WebGl, BlendsAClampedTexturesBorderIn) {
    folder.write("row.tex", std::string("\2\0\0\0\xFF\x80\0\xFF\0\x80\xFF\xFF", 12));
    expect_same_from(
        "in vec2 vST; uniform sampler1D row; vec4 at(sampler1D s, float x) { return texture(s, x); }\n"
        "void main() { gl_FragColor = vec4(at(row, 2 * vST.x - .5).rg, texelFetch(row, textureSize(row, 0) - "
        "1, 0).b, 1); }",
        "row 5\nTexture1D 5 row.tex\nClamp\nLinear\nQuadXY");
}

TEST_F(WebGl, DropsAPrimitiveWithNoPosition) {
    const std::string stages = program({{"Vertex", "void main() { gl_FrontColor = vec4(1); gl_Position = "
                                                   "vec4(.9 * normalize(gl_Vertex.xy), 0, 1); }"}});
    for (const char* primitive : {"line_strip", "triangle_strip"})
        expect_desktops_picture(
            fmt::format("{}\nglBegin gl_{}\nglVertex 0 0\nglVertex 3 1\nglVertex 1 4\nglVertex -2 -1\nglEnd",
                        stages, primitive),
            2);
}

TEST_F(WebGl, RunsAGeometryShader) {
    const auto scene_from = [&](const std::string& position) {
        const std::string geometry = "#define POSITION " + position + R"(
            layout(triangles, invocations = 2) in; layout(triangle_strip, max_vertices = 40) out;
            in Corner { vec3 p; } corner[]; out vec3 tint; uniform int strips = 3;
            void main() {
                for (int s = 0; s < strips + gl_PrimitiveIDIn % 9; ++s) {
                    for (int i = 0; i < 4; ++i) {
                        tint = abs(corner[i % 3].p) * gl_in[0].gl_FrontColor.r + .4 * gl_InvocationID;
                        vec2 aside = .05 * vec2(i & 1, i >> 1) + .011 * s - .1 * gl_InvocationID;
                        gl_Position = POSITION + vec4(aside, -.0001 * s, 0);
                        EmitVertex();
                    }
                    EndPrimitive();
                }
            })";
        return program({{"Vertex", "out Corner { vec3 p; } corner; void main() { corner.p = gl_Normal; "
                                   "gl_FrontColor = vec4(.5); gl_Position = ftransform(); }"},
                        {"Geometry", geometry},
                        {"Fragment", "in vec3 tint; void main() { gl_FragColor = vec4(gl_FrontFacing ? tint "
                                     ": vec3(1), 1); }"}}) +
               "\nRotate 20 1 2 3\nSphere .7 5 5";
    };
    const std::string scene = scene_from("gl_in[s % 3].gl_Position");
    expect_emulated_as(draw(scene), scene, 10);
}

TEST_F(WebGl, AssemblesEveryKindOfPrimitive) {
    std::string ring;
    for (int i = 0; i < 10; ++i)
        ring += fmt::format("glVertex {} {}\n", -.85 + .18 * i,
                            (i % 4 < 2 ? -.6 : .7) + .13 * (i % 2) + .011 * i);
    for (const auto& [drawn, taken] :
         std::map<std::string, std::string>{{"points", "points"},
                                            {"line_loop", "lines"},
                                            {"line_strip", "lines"},
                                            {"triangle_fan", "triangles"},
                                            {"triangle_strip", "triangles"},
                                            {"lines_adjacency", "lines_adjacency"},
                                            {"line_strip_adjacency", "lines_adjacency"},
                                            {"triangles_adjacency", "triangles_adjacency"},
                                            {"triangle_strip_adjacency", "triangles_adjacency"}}) {
        const std::string shape = fmt::format("\nglBegin gl_{}\n{}glEnd\n", drawn, ring);
        const std::string geometry =
            fmt::format("layout({}) in; layout(points, max_vertices = 6) out; out vec3 tint; void main() {{ "
                        "for (int i = 0; i < gl_in.length(); ++i) {{ "
                        "tint = gl_in[i].gl_Position.xyz * .5 + .5; gl_Position = vec4(-.91 + .2 * "
                        "gl_PrimitiveIDIn, -.91 + .2 * i, 0, 1); EmitVertex(); }} }}",
                        taken);
        expect_desktops_picture(
            program({{"Vertex", plain_vertex}, {"Geometry", geometry}, {"Fragment", tinted_fragment}}) +
            shape);
        expect_desktops_picture(front() + shape);
    }
}

TEST_F(WebGl, TessellatesInEveryWay) {
    for (const char* domain : {"triangles", "quads", "isolines"}) {
        for (const char* rest : {"equal_spacing", "fractional_even_spacing, cw", "fractional_odd_spacing"}) {
            for (const auto& [outer, inner] : {std::pair("1, 1, 1, 1", "1, 1"),
                                               {"5.5, 5.5, 5.5, 5.5", "5.5, 5.5"},
                                               {"4.2, 4.2, 4.2, 4.2", "4.2, 4.2"}})
                expect_desktops_picture(tessellated(fmt::format("{}, {}", domain, rest), outer, inner), 30);
            // With unequal levels, the specification fixes only the points, and not how they are joined.
            expect_desktops_picture(
                tessellated(fmt::format("{}, {}, point_mode", domain, rest), "2, 11.3, 4.5, 7", "6.4, 1"), 4);
        }
    }
    EXPECT_TRUE(draw(tessellated("quads", "3, 3, 0, 3", "3, 3"), {"--webgl"}).is_one_color());
}

TEST_F(WebGl, KeepsAControlShadersBarriers) {
    expect_desktops_picture(
        program(
            {{"Vertex", plain_vertex},
             {"TessControl",
              "layout(vertices = 4) out; in vec3 vP[]; out vec3 c[]; patch out float blue; float runs = 0;\n"
              "void main() { runs += 1; c[gl_InvocationID] = vP[gl_InvocationID] * .5 + .5; barrier();\n"
              "vec3 next = c[(gl_InvocationID + 1) % 4]; barrier(); c[gl_InvocationID] = next * runs; blue = "
              ".1 * gl_PatchVerticesIn;\n"
              "gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;\n"
              "gl_TessLevelOuter = float[](4, 4, 4, 4); gl_TessLevelInner = float[](4, 4); }"},
             {"TessEvaluation",
              "layout(quads) in; in vec3 c[]; patch in float blue; out vec3 tint; void main() { vec2 t = "
              "gl_TessCoord.xy;\n"
              "tint = vec3(mix(mix(c[0], c[1], t.x), mix(c[3], c[2], t.x), t.y).rg, blue);\n"
              "gl_Position = vec4(1.8 * t - .9, 0, blue > 9 ? c[7].x : gl_in[2].gl_Position.w); }"},
             {"Fragment", tinted_fragment}}) +
        "\n" + std::string(square_patch));
}

TEST_F(WebGl, NamesALoopThatDoesNotEndInAnyStage) {
    const std::string loops = "float x = 0;\nfor (int i = 0; i < 3; ++i)\n  while (x < 1) for (int j = 0; j "
                              "< int(x) + 2; ++j) x *= 2;\n";
    const std::string fragment = "void main() { " + loops + "if (x == 0) discard; gl_FragColor = vec4(x); }";
    const std::string vertex = "void main() { " + loops + "gl_Position = vec4(x); }";
    const std::string geometry =
        "layout(triangles) in; layout(points, max_vertices = 1) out; void main() { " + loops +
        "EmitVertex(); }";
    for (const auto& [stage, text] : std::map<std::string, std::string_view>{
             {"Fragment", fragment}, {"Vertex", vertex}, {"Geometry", geometry}})
        EXPECT_THAT(refusal(program({{stage, text}}) + "\nSphere"),
                    HasSubstr(stage + ".glsl:4:3: error: this loop doesn't end"));
}

TEST_F(WebGl, FindsALoopThatEndsOnAllButOnePixel) {
    EXPECT_THAT(refusal(program({{"Fragment", "void main() { float x = 1;\ndo x += distance(gl_FragCoord.xy, "
                                              "vec2(7.5)); while (x < 3); gl_FragColor = vec4(x); }"}}) +
                        "\nQuadXY"),
                HasSubstr("Fragment.glsl:3:1: error: this loop doesn't end"));
}

TEST_F(WebGl, LetsLongLoopsRun) {
    expect_same_from("in vec2 vST; uniform int n; void main() { float x = 0; for (int i = 0; i < n; ++i) x "
                     "+= vST.x / n; gl_FragColor = vec4(x, 0, 0, 1); }",
                     "n 5000\nQuadXY");
}

TEST_F(WebGl, RefusesWhatItCannotDrawAtItsPlace) {
    for (const auto& [code, message] : std::map<std::string_view, std::string_view>{
             {"void main() { dvec2 z = dvec2(1); gl_FragColor = vec4(z, z); }",
              "2:15: error: a browser can't draw this: WebGL 2 has no doubles"},
             {"uniform sampler2DRect s; void main() { gl_FragColor = texture(s, vec2(0)); }",
              "2:9: error: a browser can't draw this: WebGL 2 has no 'sampler2DRect'"},
             {"void main() { gl_FragColor = vec4(gl_PrimitiveID); }",
              "2:35: error: a browser can't draw this: WebGL 2 has no 'gl_PrimitiveID'"},
             {"void main() { gl_FragColor = vec4(findMSB(3)); }",
              "2:35: error: a browser can't draw this: WebGL 2 has no 'findMSB'"}})
        EXPECT_THAT(refusal(program({{"Fragment", code}}) + "\nQuadXY"), HasSubstr(message));
}

TEST_F(WebGl, AnErrorInAnEmulatedStageIsOnTheUsersLine) {
    EXPECT_THAT(
        refusal(program({{"Geometry",
                          "layout(triangles) in; layout(points, max_vertices = 1) out;\n"
                          "void main() {\n gl_Position = gl_in[0].gl_Position * scael; EmitVertex(); }"}}) +
                "\nQuadXY"),
        HasSubstr("Geometry.glsl:4:39: error: 'scael' undeclared"));
}

} // namespace
} // namespace glibview::test::webgl

// Compute shaders, buffers, images and atomic counters.

#include "small_scene.hpp"

namespace glibview::test {
namespace {

using testing::HasSubstr;

class ComputeScene : public SmallScene {
protected:
    /// The commands for a compute Program of one invocation a group. Uniforms' values may follow.
    std::string computing(std::string_view declarations, std::string_view statements) {
        const std::string name = fmt::format("step{}", ++steps_);
        folder.write(name + ".comp",
                     fmt::format("#version 430\nlayout(local_size_x = 1) in;\n{}\nvoid main() {{ {} }}",
                                 declarations, statements));
        return fmt::format("Compute {0}.comp\nProgram {0} ", name);
    }

    /// The commands that cover the picture with `color`.
    std::string showing(std::string_view declarations, std::string_view color, std::string_view values = "") {
        folder.write("show.frag",
                     fmt::format("#version 430\n{}\nout vec4 color;\nvoid main() {{ color = {}; }}",
                                 declarations, color));
        return fmt::format("\nFragment show.frag\nProgram Show {}\nScreenQuad\n", values);
    }

    system::ProcessResult run(const std::string& scene,
                              std::vector<std::string> arguments = {"render", "-o", "a.png"}) const {
        folder.write("a.glib", scene);
        arguments.insert(arguments.end(), {"a.glib", "--size=10x10"});
        return run_glibview(arguments, folder.path());
    }

    static constexpr const char* numbers = "layout(std430, binding = 1) buffer Numbers { float n[]; };\n";

private:
    int steps_ = 0;
};

TEST_F(ComputeScene, EachCommandSaysWhereItCannotRun) {
    const std::string scene =
        "Buffer 1 16\nR32I 5 4 4\nClearR32I 5\nImage2DRGBA 5\nAtomicCounterBuffer 1 1 0\n"
        "SetAtomicCounterBuffer 1 0 0 1\nPrintAtomicCounterBuffer 1 0 0\n" +
        computing(numbers, "n[0] = 1.;") + "\nDispatch 1\nDispatch 1\nProgram P\nScreenQuad";
    const auto expect_refusals = [&](const system::ProcessResult& result, std::string_view lead,
                                     std::string_view rest) {
        EXPECT_EQ(result.exit_code, 1);
        for (const auto& [line, name] : std::map<int, const char*>{{1, "Buffer"},
                                                                   {2, "R32I"},
                                                                   {3, "ClearR32I"},
                                                                   {4, "Image2DRGBA"},
                                                                   {5, "AtomicCounterBuffer"},
                                                                   {6, "SetAtomicCounterBuffer"},
                                                                   {7, "PrintAtomicCounterBuffer"},
                                                                   {8, "Compute"},
                                                                   {10, "Dispatch"}})
            EXPECT_THAT(result.errors, HasSubstr(fmt::format("a.glib:{}:1: error: {}{} needs OpenGL 4.3, {}",
                                                             line, lead, name, rest)));
        EXPECT_THAT(result.errors, testing::Not(testing::AnyOf(HasSubstr(".comp:"), HasSubstr("a.glib:11:"),
                                                               HasSubstr("OpenGL error"))));
    };
    if (is_es_run())
        expect_refusals(run(scene), "a browser can't draw this: ", "which is on Linux and Windows");
    else if (!has_compute())
        expect_refusals(run(scene), "", "but this graphics driver stops at 4.");
    else
        EXPECT_EQ(run(scene).errors, "");
}

class ComputeResults : public ComputeScene {
protected:
    void SetUp() override {
        if (!has_compute())
            GTEST_SKIP() << "it needs OpenGL 4.3";
    }
};

TEST_F(ComputeResults, EachDispatchSeesTheLastAndItsOwnUniforms) {
    const std::string step = computing(std::string(numbers) + "uniform float uAdd, uScale;",
                                       "n[gl_WorkGroupID.y] = uScale * n[gl_WorkGroupID.y] + uAdd;");
    const std::size_t program = step.find("Program");
    // One Compute serves every iteration. The first number becomes .1, .4 and then 1.1; the second misses the
    // first iteration.
    const std::string scene = "Variable uScale 2\nBuffer 1 12\n" + step.substr(0, program) + "For i 1 3\n" +
                              step.substr(program) + "uAdd $(i / 10)\nDispatch 1 $i\nEndFor" +
                              showing(numbers, "vec4(n[0] / 2., n[1], n[2], n.length() / 3)");
    EXPECT_THAT(draw(scene, {"--strict"}).at(50, 50), IsColor(0.55, 0.7, 0.3));
}

TEST_F(ComputeResults, TheOtherStagesStayNamed) {
    const std::string paint = program_showing("vec4(0., st, 1.)");
    EXPECT_THAT(draw(front() + paint + "\nBuffer 1 4\n" + computing(numbers, "n[0] = 1.;") +
                         "\nDispatch 1\nProgram Again\nQuadXY",
                     {"--strict"})
                    .at(50, 50),
                IsColor(0, 0.5, 0.5));
}

TEST_F(ComputeResults, ABufferLastsThroughAnAnimationButNotARedrawing) {
    const std::string scene = "Buffer 1 4\n" + computing(numbers, "n[0] += .02;") + "\nDispatch 1" +
                              showing(numbers, "vec4(n[0], 0., 0., 1.)") + "Animate";
    EXPECT_THAT(draw(scene, {"--time=.25"}).at(50, 50), IsColor(0.32, 0, 0));
    // The inspector runs the frame many times.
    EXPECT_THAT(run(scene, {"probe", "--at=5,5", "--time=.25"}).output, HasSubstr("(0.32, 0, 0, 1)"));
}

TEST_F(ComputeResults, AShaderAsTheCourseWritesItRuns) {
    folder.write(
        "a.cs",
        "#version 430 compatibility\n#extension GL_ARB_compute_shader: enable\n"
        "#extension GL_ARB_shader_storage_buffer_object: enable\n"
        "layout( std140, binding=4 ) buffer Pos { vec4 Positions[ ]; };\n"
        "layout( local_size_x = 8, local_size_y = 1, local_size_z = 1 ) in;\n"
        "uniform float Timer;\nshared float parts[gl_WorkGroupSize.x];\nshared float sum;\n"
        "uint gid = gl_GlobalInvocationID.x;\nvoid main( ) {\n"
        "parts[gl_LocalInvocationIndex] = gid; memoryBarrierShared(); barrier();\n"
        "if (gid == 8) { sum = 0; for (int i = 0; i < 8; i++) sum += parts[i]; }\n"
        "barrier();\nif (gid == 9) Positions[0] = vec4(sum / 184., Timer, gl_ModelViewMatrix[3].x, 1.);\n}");
    // 8 + 9 + ... + 15 is 92.
    EXPECT_THAT(draw("Buffer 4 16\nTranslate .2 0 0\nCompute a.cs\nProgram C\nglDispatchCompute(2, 1, 1);" +
                         showing("layout(std140, binding = 4) buffer Pos { vec4 p; };", "p"),
                     {"--strict", "--time=7"})
                    .at(50, 50),
                IsColor(0.5, 0.7, 0.2));
}

TEST_F(ComputeResults, ImagesAreBoundInFileOrder) {
    const std::string step =
        computing("layout(rgba32f, binding = 0) uniform image2D from;\nlayout(rgba32f) uniform image2D to;",
                  "ivec2 at = ivec2(gl_GlobalInvocationID);\n"
                  "imageStore(to, at, imageLoad(from, at) + vec4(.25 * vec2(at), .1, 0.));");
    const std::string scene =
        "RGBA32F 5 2 2\nRGBA32F 6 2 2\nClearRGBA32F 5 0 0 .4 1\n" + step +
        "to 40\nFor i 0 1\nImage2DRGBA 0 $(5 + i)\nImage2DRGBA 40 $(6 - i)\nDispatch 2 2\nEndFor" +
        showing("uniform sampler2D uIn;", "texture(uIn, gl_FragCoord.xy / 100.)", "uIn 5");
    const Pixels picture = draw(scene, {"--strict"});
    EXPECT_THAT(picture.at(75, 25), IsColor(0.5, 0, 0.6));
    EXPECT_THAT(picture.at(25, 75), IsColor(0, 0.5, 0.6));
}

TEST_F(ComputeResults, APicturesMipmapsFollowItsImage) {
    const std::string step =
        computing("layout(rgba8, binding = 5) writeonly uniform image2D to;",
                  "imageStore(to, ivec2(gl_GlobalInvocationID), vec4(gl_GlobalInvocationID.x, 1., 0., 1.));");
    folder.write("a.tex", std::string("\2\0\0\0\2\0\0\0", 8) + std::string(16, '\0'));
    EXPECT_THAT(draw("Texture2D 5 a.tex\nImage2DRGBA 5\n" + step + "\nDispatch 2 2" +
                         showing("uniform sampler2D uIn;", "textureLod(uIn, vec2(.1), 1.)", "uIn 5"),
                     {"--strict"})
                    .at(50, 50),
                IsColor(0.5, 1, 0));
}

TEST_F(ComputeResults, FragmentsCountThemselvesInAnImageOfIntegers) {
    folder.write(
        "count.frag",
        "#version 430\nlayout(r32i, binding = 0) uniform iimage2D counts;\nout vec4 color;\n"
        "void main() { imageAtomicAdd(counts, ivec2(gl_FragCoord.x < 25., 0), 1); color = vec4(0.); }");
    const std::string scene =
        "R32I 5 2 1\nLinear\nClearR32I 5 -500\nImage2DRGBA 0 5\nFragment count.frag\nProgram "
        "Count\nScreenQuad" +
        showing("uniform isampler2D uIn;\nlayout(r32ui, binding = 0) uniform uimage2D same;",
                "vec4(texture(uIn, vec2(.2)).r, imageLoad(same, ivec2(1, 0)).r, 0., 1e4) / 1e4", "uIn 5");
    EXPECT_THAT(draw(scene, {"--strict"}).at(50, 50), IsColor(0.7, 0.2, 0));
}

TEST_F(ComputeResults, CountersAreSetCountedAndPrinted) {
    const std::string scene =
        "AtomicCounterBuffer 7 3 0\nSetAtomicCounterBuffer 7 1 2 5\nPrintAtomicCounterBuffer 7 1 1" +
        showing("layout(binding = 0, offset = 4) uniform atomic_uint count;",
                "vec4(atomicCounterIncrement(count))") +
        "PrintAtomicCounterBuffer 7 0 2";
    const system::ProcessResult result = run(scene, {"render", "-o", "a.png", "--transparent"});
    EXPECT_EQ(result.errors, "");
    EXPECT_EQ(result.output, "buffer 7, counter 1: 5\nbuffer 7, counters 0 to 2: 0 105 5\n");
}

/// The advice of these messages is followed here, where a driver that lacks compute can skip it.
TEST_F(ComputeResults, WhatAShaderLacksIsNamedWithTheCommandThatGivesIt) {
    struct MissingResource {
        std::string declarations, statement, commands, says, fixed;
    };
    for (const MissingResource& missing : std::vector<MissingResource>{
             {"layout(binding = 2) buffer B { vec4 a; vec4 b[]; };", "b[0] = a;", "",
              "comp:3:37: warning: 'a' is on binding 2, which has no buffer; add 'Buffer 2 32' to the scene",
              "Buffer 2 32"},
             {"buffer B { vec4 a[4]; } b;", "b.a[3].x = 1.;", "Buffer 0 16",
              "comp:3 declares; write 'Buffer 0 64'", "Buffer 0 64"},
             {"layout(binding = 0, offset = 8) uniform atomic_uint c;", "atomicCounterIncrement(c);", "",
              "add 'AtomicCounterBuffer 0 3 0' to the scene", "AtomicCounterBuffer 0 3 0"},
             {"layout(rgba8, binding = 1) uniform image2D i;", "imageStore(i, ivec2(0), vec4(1.));",
              "Texture2D 5 1 1", "add 'Image2DRGBA 1 unit' above line 4 of the scene",
              "Texture2D 5 1 1\nImage2DRGBA 1 5"},
             {"layout(rgba8) uniform image2D i;", "imageStore(i, ivec2(0), vec4(1.));",
              "RGBA32F 0 1 1\nImage2DRGBA 0",
              "error: 'i' doesn't fit the texture of a.glib:1; give it the format 'rgba32f' and the type "
              "'image2D'",
              "Texture2D 0 1 1\nImage2DRGBA 0"},
             {std::string(numbers) + "layout(binding = 5) uniform isampler2D s;",
              "n[0] = texture(s, vec2(0.)).r;", "Buffer 1 4\nTexture2D 5 1 1",
              "which can't read the texture that line 2 puts on unit 5", "Buffer 1 4\nR32I 5 1 1"}}) {
        const std::string rest =
            "\n" + computing(missing.declarations, missing.statement) + "\nDispatch 1\nProgram P\nScreenQuad";
        EXPECT_THAT(run(missing.commands + rest).errors, HasSubstr(missing.says));
        EXPECT_EQ(run(missing.fixed + rest).errors, "");
    }
}

TEST_F(ComputeResults, AShadersFaultsAreExplainedAsInAnyStage) {
    const auto errors_of = [&](const std::string& shader) {
        folder.write("a.comp", "#version 430\n" + shader);
        return run("Compute a.comp\nProgram C\nDispatch 1\nProgram P\nScreenQuad").errors;
    };
    const std::string layout = "layout(local_size_x = 64) in;";
    EXPECT_THAT(errors_of("void main() {}"), HasSubstr("how large a work group is; add '" + layout + "'"));
    EXPECT_EQ(errors_of(layout + "\nvoid main() {}"), "");
    EXPECT_THAT(
        errors_of(layout + "\nvoid main() { uint i = gl_GlobalInvocationId.x; }"),
        HasSubstr(
            "a.comp:3:24: error: 'gl_GlobalInvocationId' undeclared; did you mean 'gl_GlobalInvocationID'?"));
    EXPECT_THAT(errors_of(layout + "\nout vec4 color;\nvoid main() { color = vec4(1.); }"),
                HasSubstr("a.comp:3:10: error: a compute shader has no 'in' or 'out' variables"));
    EXPECT_THAT(errors_of(layout + "\nvoid main() { vec4 v = gl_FragCoord; }"),
                HasSubstr("a compute shader doesn't have it"));
}

} // namespace
} // namespace glibview::test

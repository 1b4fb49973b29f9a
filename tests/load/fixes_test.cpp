// Checks the exact text that fixes leave. tests/advice checks the pictures that they lead to.

#include "base/memory_files.hpp"
#include "load/loader.hpp"

#include <gmock/gmock.h>

namespace glibview {
namespace {

class LoaderFixes : public testing::Test {
protected:
    LoaderFixes() {
        files.write("/plain.frag", "void main() { gl_FragColor = vec4(1.); }");
        files.write("/image.frag",
                    "uniform sampler2D uImage;\nvoid main() { gl_FragColor = texture2D(uImage, vec2(.5)); }");
        files.write("/my card.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }

    Diagnostics load(const std::string& scene) {
        files.write("/a.glib", "LookAt 0 0 9  0 0 0  0 1 0\n" + scene);
        return load::Loader(files, {}).load("/a.glib")->diagnostics;
    }

    /// The first fix of the first diagnostic must give `expected`, and that must load with no diagnostic.
    void expect_fix(const std::string& scene, const std::string& expected) {
        SCOPED_TRACE(scene);
        const Diagnostics found = load(scene);
        ASSERT_FALSE(found.all().empty());
        ASSERT_FALSE(found.all()[0].fixes.empty()) << to_string(found);
        const std::vector<TextEdit>& edits = found.all()[0].fixes[0].edits;
        const std::string text = edited_text(*edits.at(0).where.file, edits);
        EXPECT_EQ(text.substr(text.find('\n') + 1), expected);
        EXPECT_EQ(to_string(load(expected)), "");
    }

    MemoryFiles files;
};

TEST_F(LoaderFixes, CorrectArguments) {
    expect_fix("Scale 0,5\nBox", "Scale 0.5\nBox");
    expect_fix("Obj my card.obj", "Obj \"my card.obj\"");
    expect_fix("Obj \"my crad.obj\"", "Obj \"my card.obj\"");
    expect_fix("Fragment \"plian.frag#A\"\nProgram P\nBox", "Fragment \"plain.frag#A\"\nProgram P\nBox");
    expect_fix("CullFace rear\nBox", "CullFace back\nBox");
    expect_fix("Noise3D 2\nBox", "Noise3D 4\nBox");
    expect_fix("glClearDepth(.5);\nBox", "glClearDepth(1);\nBox");
    expect_fix("Variable v 1 2\nScale $v.y\nBox", "Variable v [1 2]\nScale $v.y\nBox");
}

TEST_F(LoaderFixes, CorrectExpressions) {
    expect_fix("Scale $(3 * (1 + 1)^-sin(1) + 1)\nBox", "Scale $(3 * pow((1 + 1), -sin(1)) + 1)\nBox");
    expect_fix("Scale $(sine(1))\nBox", "Scale $(sin(1))\nBox");
    expect_fix("Scale $(1 = 1)\nBox", "Scale $(1 == 1)\nBox");
    expect_fix("Scale $(1 + 1\nBox", "Scale $(1 + 1)\nBox");
    expect_fix("Scale 2*$PI\nBox", "Scale $(2*PI)\nBox");
}

TEST_F(LoaderFixes, AddAMissingLine) {
    expect_fix("For i 1 2\nBox\n", "For i 1 2\nBox\nEndFor\n");
    expect_fix("For i 1 2\r\nBox \\", "For i 1 2\r\nBox \\\r\n\r\nEndFor");
    expect_fix("CameraBegin c\nPersp 40 # wide\nBox", "CameraBegin c\nPersp 40 # wide\nCameraEnd\nBox");
    expect_fix("RenderToTexture 6\nBox", "Texture2D 6 512 512\nRenderToTexture 6\nBox");
    expect_fix("Box\nPresetView Time 1", "Box\nPreset first\nPresetView Time 1");
    expect_fix("Fragment image.frag\nProgram P\nBox",
               "Fragment image.frag\nTexture2D 5 builtin:picture\nProgram P uImage 5\nBox");
}

TEST_F(LoaderFixes, RemoveOrMoveACommand) {
    expect_fix("PopMatrix\nBox", "\nBox");
    expect_fix("EndFor\nBox", "\nBox");
    expect_fix("For i 1 2\nVariable s 1\nBox $s\nEndFor", "Variable s 1\nFor i 1 2\n\nBox $s\nEndFor");
}

TEST_F(LoaderFixes, BindAnImageAndCorrectItsDeclaration) {
    files.write(
        "/a.comp",
        "#version 430\nlayout(local_size_x = 1) in;\nlayout(rgba8, binding = 1) uniform image2D uOut;\n"
        "void main() { imageStore(uOut, ivec2(0), vec4(1.)); }");
    expect_fix("Box\nTexture2D 5 4 4\nCompute a.comp\nProgram C\nDispatch 1",
               "Box\nTexture2D 5 4 4\nCompute a.comp\nProgram C\nImage2DRGBA 1 5\nDispatch 1");

    const Diagnostic mismatch =
        load("Box\nRGBA32F 1 4 4\nCompute a.comp\nProgram C\nImage2DRGBA 1\nDispatch 1").all().at(0);
    EXPECT_EQ(mismatch.related.at(0).where.text(), "RGBA32F");
    EXPECT_THAT(edited_text(*mismatch.where.file, mismatch.fixes.at(0).edits),
                testing::HasSubstr("layout(rgba32f, binding = 1) uniform image2D uOut;"));
}

TEST_F(LoaderFixes, PointToTheEarlierOfTwo) {
    for (const char* scene :
         {"Variable s 1\nVariable s 2\nBox $s", "Preset a\nPreset a\nBox", "Buffer 1 4\nBuffer 1 4\nBox"}) {
        const Diagnostic second = load(scene).all().at(0);
        EXPECT_EQ(second.where.line(), 3) << scene;
        EXPECT_EQ(second.related.at(0).where.line(), 2) << scene;
    }
}

} // namespace
} // namespace glibview

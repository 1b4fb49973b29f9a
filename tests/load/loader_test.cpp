#include "load/loader.hpp"

#include "base/memory_files.hpp"
#include "load/controls/settings.hpp"
#include "support/messages.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Loading : public testing::Test {
protected:
    void SetUp() override {
        files.write("st.vert", "#version 330 compatibility\nout vec2 st;\n"
                               "void main() { st = gl_MultiTexCoord0.st; gl_Position = gl_Vertex; }");
        write_fragment("st.frag", "", "vec4(st, 0., 1.)");
        files.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    }

    void write_fragment(std::string_view name, std::string_view declarations, std::string_view color) {
        files.write(
            name,
            fmt::format("#version 330 compatibility\nin vec2 st;\n{}\nvoid main() {{ gl_FragColor = {}; }}",
                        declarations, color));
    }

    /// `text` starts on line 3.
    std::shared_ptr<const load::LoadedScene> load(const std::string& text) {
        files.write("a.glib", "LookAt 0 0 3  0 0 0  0 1 0\nVertex st.vert\n" + text);
        return loader.load("a.glib");
    }

    MemoryFiles files;
    load::Loader loader{files, {.assets = {"course"}}};
};

TEST_F(Loading, TheSceneMadeForAShaderOfSeveralPassesLoadsAsAFile) {
    files.write("my toy.frag",
                "uniform sampler2D u_buffer0;\nuniform float u_gain;\nvoid main() {\n#ifdef BUFFER_0\n"
                "gl_FragColor = vec4(u_gain);\n#else\n"
                "gl_FragColor = texture2D(u_buffer0, vec2(0.));\n#endif\n}");
    files.write("saved.glib", loader.load("my toy.frag")->generated.value().text);
    const auto saved = loader.load("saved.glib");
    EXPECT_EQ(messages(saved->diagnostics), "");
    ASSERT_EQ(saved->shaders.size(), 3U);
    EXPECT_EQ(saved->shaders[1]->source.pass_macro, "BUFFER_0 1");
    EXPECT_EQ(saved->scene.variables().at(0).name, "u_gain");
}

TEST_F(Loading, WarnsOfAModelWithNoTextureCoordinatesOnlyIfTheyAreRead) {
    EXPECT_EQ(messages(load("Fragment st.frag\nProgram P\nObj bare.obj")->diagnostics),
              "5:5: warning: 'bare.obj' has no texture coordinates (no 'vt' lines), but st.vert:3 reads "
              "them; s and t are 0");
    write_fragment("white.frag", "", "vec4(1.)");
    EXPECT_EQ(messages(load("Fragment white.frag\nProgram P\nObj bare.obj")->diagnostics), "");
}

TEST_F(Loading, WarnsOfASamplerWhoseUnitHasNoTextureOfItsKind) {
    write_fragment("a.frag", "uniform sampler2D uImage;", "texture(uImage, st)");
    EXPECT_EQ(messages(load("Texture3D 5 2 2 2\nFragment a.frag\nProgram P uImage 5\nBox")->diagnostics),
              "5:11: warning: 'uImage' reads unit 5, which has no 2D texture, so it reads black; line 3 puts "
              "a 3D texture there");
}

TEST_F(Loading, WarnsOfAPassThatReadsItsOwnTarget) {
    write_fragment("a.frag", "uniform sampler2D uImage;", "texture(uImage, st)");
    EXPECT_EQ(
        messages(load("Texture2D 5 2 2\nFragment a.frag\nProgram P uImage 5\nBox\nRenderToTexture 5\nBox")
                     ->diagnostics),
        "5:11: warning: 'uImage' reads unit 5 while line 8 draws into it, which OpenGL leaves undefined; "
        "use two textures, and read one while you draw into the other");
}

TEST_F(Loading, WarnsOfASamplerThatNoCommandCanFeed) {
    write_fragment("a.frag", "uniform usampler2D uImage;", "vec4(texture(uImage, st))");
    EXPECT_THAT(messages(load("Fragment a.frag\nProgram P uImage 5\nBox")->diagnostics),
                HasSubstr("3:20: warning: no command makes a texture for a usampler2D"));
}

TEST_F(Loading, WarnsOfAPrimitiveThatAStageCannotTake) {
    files.write("a.geom", "#version 330\nlayout(lines) in;\nlayout(points, max_vertices = 1) out;\n"
                          "void main() { gl_Position = gl_in[0].gl_Position; EmitVertex(); }");
    files.write("a.frag", "#version 330\nout vec4 color;\nvoid main() { color = vec4(1.); }");
    EXPECT_EQ(
        messages(load("Geometry a.geom\nFragment a.frag\nProgram P\nBox\nWireBox\nObjPatch bare.obj")
                     ->diagnostics),
        "6:1: warning: this shape is not drawn: the geometry shader takes lines, but gets triangles\n"
        "8:1: warning: this shape is not drawn: it is made of patches, which need a TessEvaluation shader");
}

TEST_F(Loading, GoesOnPastAMissingFile) {
    const auto loaded = load("Fragment st.frag\nProgram P\nObj cow.obj\nBox");
    EXPECT_THAT(messages(loaded->diagnostics), testing::StartsWith("5:5: error: cannot find 'cow.obj' in '"));
    EXPECT_EQ(loaded->meshes[0], nullptr);
    EXPECT_NE(loaded->meshes[1], nullptr);
}

TEST_F(Loading, ReportsEachFileOnceHoweverOftenItIsNamed) {
    files.write("damaged.png", "junk");
    files.write("empty.obj", "");
    files.write("one.frag", "#include \"gone.glsl\"\n");
    files.write("two.frag", "\n#include \"gone.glsl\"\n");
    const std::map<std::string, std::size_t> errors{
        {"CubeMap 6 x.bmp x.bmp y.bmp y.bmp z.bmp z.bmp\nTexture2D 7 Y.BMP\nTexture2D 8 .\\z.bmp", 3},
        {"Obj cow.obj\nWireObj cow.obj", 1},
        {"Obj empty.obj\nWireObj empty.obj", 1},
        {"Texture2D 6 damaged.png\nTexture2D 7 damaged.png", 1},
        {"Fragment gone.frag\nProgram P\nFragment gone.frag\nProgram Q", 1},
        {"Fragment one.frag\nProgram P\nFragment two.frag\nProgram Q", 1},
    };
    for (const auto& [scene, count] : errors)
        EXPECT_EQ(load(scene)->diagnostics.count(Severity::error), count) << scene;
}

TEST_F(Loading, ASettingGivesAUniformItsValueAndASamplerItsUnit) {
    write_fragment("a.frag", "uniform float uA;\nuniform sampler2D uImage;", "uA * texture(uImage, st)");
    const auto unset = load("Fragment a.frag\nProgram P uImage 5\nBox");
    EXPECT_EQ(unset->diagnostics.count(Severity::warning), 2U);
    const auto set = load::Loader(files, {.settings = {"uA=1", "uB=1", "P.uImage=2"}}).load(unset->path);
    EXPECT_EQ(messages(set->diagnostics), "");
    EXPECT_NE(set->noise2, nullptr);
}

class LoadingTangents : public Loading {
protected:
    void SetUp() override {
        Loading::SetUp();
        files.write("t.vert", "attribute vec3 Tangent;\nvoid main() { gl_Position = vec4(Tangent, 1.); }");
        files.write("idle.vert", "attribute vec3 Tangent;\nvoid main() { gl_Position = gl_Vertex; }");
        files.write("t.frag", "void main() { gl_FragColor = vec4(1.); }");
        files.write("st.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\nvt 1 0\nvt 0 1\nf 1/1 2/2 3/3\n");
    }
};

TEST_F(LoadingTangents, MakesThemOnlyForAShaderThatReadsThem) {
    const std::string shapes = "Fragment t.frag\nProgram P\nObj st.obj\nSphere\nSoccerball\n";
    const auto loaded = load("Vertex idle.vert\n" + shapes + "Vertex t.vert\n" + shapes);
    EXPECT_EQ(messages(loaded->diagnostics), "");
    std::vector<bool> has_tangents;
    for (const auto& mesh : loaded->meshes)
        has_tangents.push_back(!(*mesh)[scene::Attribute::tangent].values.empty());
    EXPECT_THAT(has_tangents, ElementsAre(false, false, false, true, true, true));
}

TEST_F(LoadingTangents, WarnsOfAShapeThatHasNone) {
    EXPECT_EQ(
        messages(load("Vertex t.vert\nFragment t.frag\nProgram P\nObj bare.obj\nTorus")->diagnostics),
        "6:5: warning: 'bare.obj' has no texture coordinates (no 'vt' lines) to make tangents from, so "
        "'Tangent' at t.vert:2 is 0\n"
        "7:1: warning: this shape has no tangents, so 'Tangent' at t.vert:2 is 0; Sphere, Soccerball and "
        "Obj have them");
}

TEST_F(Loading, FindsModelsAmongTheAssets) {
    files.write("course/COW.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_EQ(messages(load("Vertex\nProgram P\nObj cow.obj")->diagnostics), "");
}

TEST_F(Loading, MakesNoiseOnlyForAShaderThatReadsIt) {
    write_fragment("a.frag", "uniform sampler2D Noise2;\nuniform sampler3D Noise3;", "texture(Noise2, st)");
    const auto loaded = load("Noise2D 16\nFragment a.frag\nProgram P\nBox");
    EXPECT_EQ(loaded->noise2->size, glm::ivec3(16, 16, 1));
    EXPECT_EQ(loaded->noise3, nullptr);
}

TEST_F(Loading, PrefersGlmansNoiseFile) {
    write_fragment("a.frag", "uniform sampler2D Noise2;", "texture(Noise2, st)");
    files.write("noise2d.064.tex", std::string("\1\0\0\0\1\0\0\0\1\2\3\4", 12));
    EXPECT_THAT(load("Fragment a.frag\nProgram P\nBox")->noise2->data, ElementsAre(1, 2, 3, 4));
}

TEST_F(Loading, ReadsAgainOnlyWhatHasChanged) {
    const std::string scene = "Fragment st.frag\nProgram P\nObj bare.obj\nSphere";
    const auto first = load(scene);
    write_fragment("st.frag", "", "vec4(1.)");
    EXPECT_EQ(load(scene)->meshes, first->meshes);
    files.write("bare.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\nf 1 2 4 3\n");
    EXPECT_NE(load(scene)->meshes[0], first->meshes[0]);
}

TEST_F(Loading, DependsOnTheFilesReadAndTheFoldersSearched) {
    const auto is_outdated = [&](const load::LoadedScene& loaded) {
        return std::ranges::any_of(
            loaded.dependencies, [&](const auto& entry) { return files.stamp(entry.first) != entry.second; });
    };
    const std::string scene = "Fragment st.frag\nProgram P\nObj cow.obj";
    const auto lacking = load(scene);
    EXPECT_FALSE(is_outdated(*lacking));
    files.write("cow.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_TRUE(is_outdated(*lacking));

    const auto whole = load(scene);
    files.write("bare.obj", "");
    EXPECT_FALSE(is_outdated(*whole));
    files.remove("st.frag");
    EXPECT_TRUE(is_outdated(*whole));
}

TEST_F(Loading, RefusesTooManyVerticesBeforeMakingAny) {
    const auto loaded = load("Vertex\nProgram P\nBox\nPointCloud 5000 5000 5000");
    EXPECT_EQ(messages(loaded->diagnostics),
              "6:1: error: this takes the scene past the limit of 30 million vertices");
    EXPECT_THAT(loaded->meshes, ElementsAre(nullptr, nullptr));
}

TEST_F(Loading, SettingsNameAUniformInAllProgramsOrSome) {
    write_fragment("a.frag", "uniform float uA;\nuniform vec3 uColor;", "vec4(uColor, uA)");
    const auto loaded = load("Fragment a.frag\nProgram P uA 1\nProgram P uA 1\nProgram Q uA 1\nBox");
    const auto parse = [&](const std::string& setting) {
        return load::parse_settings(*loaded, std::array{setting});
    };
    EXPECT_EQ(parse("uA=.5")->size(), 3U);
    EXPECT_EQ(parse("P.uA=.5")->size(), 2U);
    EXPECT_EQ(*parse("P#2.uA=true"), (scene::Values{{{"P", 2, "uA"}, {1}}}));
    EXPECT_EQ(*parse("Q.uColor=1,0.5,0"), (scene::Values{{{"Q", 1, "uColor"}, {1, 0.5, 0}}}));
    EXPECT_EQ(parse("uColour=1").error(),
              "--set uColour=1: the scene uses no uniform 'uColour'; did you mean 'uColor'?");
    EXPECT_EQ(parse("uA=0,5").error(), "--set uA=0,5: 'uA' has the type float, but this value has 2 numbers");
    EXPECT_THAT(parse("uA").error(), HasSubstr("name=value"));
}

} // namespace
} // namespace glibview::test

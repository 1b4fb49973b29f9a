#include "class_fixture.hpp"

namespace glibview::test::other_systems {
namespace {

using testing::ElementsAre;

using FilesFromOtherSystems = Class;

TEST_F(FilesFromOtherSystems, ASmallZip64IsRead) {
    EXPECT_THAT(check({to_utf8(project_file("tests/cli/zip64/student.zip"))}), ElementsAre("student  ok"));
    EXPECT_THAT(check({to_utf8(project_file("tests/cli/zip64/offset-only.zip"))}),
                ElementsAre("offset-only  ok"));
}

/// The parameter is "é" as the files' names store it, and then as the text types it.
class AccentedNames : public Class, public testing::WithParamInterface<std::pair<const char*, const char*>> {
protected:
    static std::string with_accent(std::string text, std::string_view accent) {
        for (std::size_t at = 0; (at = text.find('@', at)) != std::string::npos;)
            text.replace(at, 1, accent);
        return text;
    }

    /// A scene that names a file in each way that there is.
    static Contents work() {
        const Contents plain{
            {"@.glib", camera + "Texture2D 5 @/@.ppm\nFragment @.frag\nProgram P uMap 5\nObj @/@.obj\n"},
            {"@.frag", "#include \"@/@.glsl\"\nuniform sampler2D uMap;\n"
                       "void main() { gl_FragColor = tint * texture2D(uMap, vec2(.5)); }\n"},
            {"@/@.glsl", "const vec4 tint = vec4(1., 0., 1., 1.);\n"},
            {"@/@.ppm", "P6\n1 1\n255\n\xFF\xFF\x40"},
            {"@/@.obj", "mtllib @.mtl\nusemtl m\nv -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n"},
            {"@/@.mtl", "newmtl m\nKd 1 1 1\n"}};
        Contents accented;
        for (const auto& [name, bytes] : plain) {
            accented[with_accent(name, GetParam().first)] =
                name.ends_with(".ppm") ? bytes : with_accent(bytes, GetParam().second);
        }
        return accented;
    }
};

TEST_P(AccentedNames, AreFoundInAZip) {
    folder.write("student.zip", zip_of(work()));
    EXPECT_THAT(check({"student.zip", "--strict"}), ElementsAre("student  ok")) << ran.output;
}

TEST_P(AccentedNames, AreFoundOnTheDisk) {
    write_all(with_accent("caf@", GetParam().first), work());
    const Pixels picture = render(folder / with_accent("caf@/@.glib", GetParam().second));
    EXPECT_EQ(picture.at(8, 8), glm::ivec3(255, 0, 64));
    EXPECT_EQ(render(folder / with_accent("caf@", GetParam().second)), picture);
}

TEST_P(AccentedNames, PairShadersThatHaveNoScene) {
    folder.write(
        with_accent("@.vert", GetParam().first),
        "out vec4 vColor;\nvoid main() { vColor = vec4(0., 1., 0., 1.); gl_Position = ftransform(); }\n");
    const Path fragment = folder.write(with_accent("@.frag", GetParam().second),
                                       "in vec4 vColor;\nvoid main() { gl_FragColor = vColor; }\n");
    EXPECT_EQ(render(fragment, {"--size", "16x16"}).at(8, 8), glm::ivec3(0, 255, 0));
}

INSTANTIATE_TEST_SUITE_P(FilesFromOtherSystems, AccentedNames,
                         testing::Values(std::pair("e\u0301", "\u00E9"), std::pair("\u00E9", "e\u0301")),
                         [](const auto& named) { return named.index == 0 ? "StoredApart" : "TypedApart"; });

} // namespace
} // namespace glibview::test::other_systems

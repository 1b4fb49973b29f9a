#include "pack/pack_scene.hpp"

#include "archive/zip.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "support/messages.hpp"

#include <gmock/gmock.h>

namespace glibview::pack_test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

constexpr std::string_view triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";

class Packing : public testing::Test {
protected:
    Packing() {
        files.write("/home/zoe/work/a.vert", "void main() { gl_Position = ftransform(); }");
        files.write("/home/zoe/work/a.frag", "void main() { gl_FragColor = vec4(1.); }");
        files.write("/home/zoe/work/diary.txt", "private");
    }

    Result<PackedScene> pack(const std::string& shapes) {
        files.write(presentation.scene,
                    "LookAt 0 0 3 0 0 0 0 1 0\nVertex a.vert\nFragment a.frag\nProgram A\n" + shapes);
        return pack_scene(files, presentation, {});
    }

    /// The names in the zip, from which the scene must load, and which must tell nothing of its author.
    std::vector<std::string> packed_names(const std::string& shapes) {
        const auto packed = pack(shapes);
        if (!packed)
            return {packed.error()};
        const auto zip = read_zip(packed->zip);
        const auto text = [&](const Path& name) { return *read_file(**zip, name, limits::zip_bytes); };
        const Presentation stored = *parse_presentation(text(presentation_file));
        EXPECT_EQ(test::messages(Loader(**zip, stored.load_options()).load(stored.scene)->diagnostics), "");
        std::vector<std::string> names = zip_names(**zip);
        for (const std::string& name : names)
            EXPECT_THAT(name + text(to_path(name)), Not(HasSubstr("zoe")));
        std::erase(names, presentation_file);
        return names;
    }

    MemoryFiles files;
    Presentation presentation{.scene = "/home/zoe/work/a.glib"};
};

TEST_F(Packing, OnlyWhatTheSceneUsesGoesIn) {
    files.write("/home/zoe/work/a.frag",
                "#include \"lib/white.glsl\"\nvoid main() { gl_FragColor = white; }");
    files.write("/home/zoe/work/lib/white.glsl", "const vec4 white = vec4(1.);");
    files.write("/home/zoe/work/lib/black.glsl", "");
    EXPECT_THAT(packed_names("Sphere"), ElementsAre("a.frag", "a.glib", "a.vert", "lib/white.glsl"));
}

TEST_F(Packing, ANameInTheWrongCaseIsStillFound) {
    files.write("/home/zoe/work/Models/Cow.OBJ", std::string(triangle));
    EXPECT_THAT(packed_names("Obj models\\cow.obj"),
                ElementsAre("Models/Cow.OBJ", "a.frag", "a.glib", "a.vert"));
}

TEST_F(Packing, FilesAboveTheSceneKeepTheirRoutes) {
    files.write("/home/zoe/cow.obj", std::string(triangle));
    files.write("/home/course/cow.obj", std::string(triangle) + "f 3 2 1\n");
    EXPECT_THAT(packed_names("Obj ../cow.obj\nObj ../../course/cow.obj"),
                ElementsAre("course/cow.obj", "folder/cow.obj", "folder/scene/a.frag", "folder/scene/a.glib",
                            "folder/scene/a.vert"));
}

TEST_F(Packing, AssetsGoBesideTheScene) {
    presentation.assets = {"/home/zoe/unused", "/home/zoe/assets"};
    files.write("/home/zoe/assets/cow.obj", std::string(triangle));
    files.write("/home/zoe/assets/farm/pig.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj models/cow.obj\nObj farm/pig.obj"),
                ElementsAre("a.frag", "a.glib", "a.vert", "cow.obj", "farm/pig.obj"));
}

TEST_F(Packing, AFullPathIsShortened) {
    files.write("/home/zoe/work/models/Cow.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj /home/zoe/work/models/cow.obj"),
                ElementsAre("Cow.obj", "a.frag", "a.glib", "a.vert"));
}

TEST_F(Packing, TwoFilesNeverShareAName) {
    files.write("/home/zoe/work/cow.obj", std::string(triangle));
    files.write("/models/cow.obj", std::string(triangle) + "f 3 2 1\n");
    EXPECT_THAT(pack("Obj cow.obj\nObj /models/cow.obj").error(),
                HasSubstr("two different files would both be 'cow.obj'"));
}

TEST_F(Packing, ARouteThroughAFolderWithNothingToPackIsRefused) {
    files.write("/home/zoe/work/old/notes.txt", "");
    files.write("/home/zoe/work/cow.obj", std::string(triangle));
    EXPECT_THAT(pack("Obj old/../cow.obj").error(), HasSubstr("put them in one folder"));
}

TEST_F(Packing, WhatThePageCannotDrawIsAWarningInTheUsersOwnFile) {
    const auto packed = pack("Sphere\nObj missing.obj");
    EXPECT_THAT(to_string(packed->warnings),
                HasSubstr("a.glib:6:5: warning: the page won't draw this scene: cannot find"));
    EXPECT_EQ(packed->warnings.all().at(0).where.file->path(), presentation.scene);
}

TEST_F(Packing, AMissingSceneFails) {
    EXPECT_FALSE(pack_scene(files, presentation, {}));
}

} // namespace
} // namespace glibview::pack_test

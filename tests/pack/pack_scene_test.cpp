#include "pack/pack_scene.hpp"

#include "archive/zip.hpp"
#include "base/bytes.hpp"
#include "base/limits.hpp"
#include "base/memory_files.hpp"
#include "image/encode_picture.hpp"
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

    Result<pack::PackedScene> pack(const std::string& shapes) {
        files.write(manifest.scene,
                    "LookAt 0 0 3 0 0 0 0 1 0\nVertex a.vert\nFragment a.frag\nProgram A\n" + shapes);
        return pack::pack_scene(files, manifest, {});
    }

    /// The names in the zip, from which the scene must load, and which must tell nothing of its author.
    std::vector<std::string> packed_names(const std::string& shapes) {
        const auto packed = pack(shapes);
        if (!packed)
            return {packed.error()};
        const auto zip = archive::read_zip(packed->zip);
        const auto text = [&](const Path& name) { return *read_file(**zip, name, limits::zip_bytes); };
        const pack::ExportManifest stored = *pack::parse_manifest(text(pack::manifest_file_name));
        EXPECT_EQ(test::messages(load::Loader(**zip, stored.load_options()).load(stored.scene)->diagnostics),
                  "");
        std::vector<std::string> names = archive::zip_names(**zip);
        for (const std::string& name : names)
            EXPECT_THAT(name + text(to_path(name)), Not(HasSubstr("zoe")));
        std::erase(names, pack::manifest_file_name);
        return names;
    }

    MemoryFiles files;
    pack::ExportManifest manifest{.scene = "/home/zoe/work/a.glib"};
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

TEST_F(Packing, FilesAboveTheSceneKeepTheirRelativePaths) {
    files.write("/home/zoe/cow.obj", std::string(triangle));
    files.write("/home/course/cow.obj", std::string(triangle) + "f 3 2 1\n");
    EXPECT_THAT(packed_names("Obj ../cow.obj\nObj ../../course/cow.obj"),
                ElementsAre("course/cow.obj", "folder/cow.obj", "folder/scene/a.frag", "folder/scene/a.glib",
                            "folder/scene/a.vert"));
}

TEST_F(Packing, AssetsGoBesideTheScene) {
    manifest.assets = {"/home/zoe/unused", "/home/zoe/assets"};
    files.write("/home/zoe/assets/cow.obj", std::string(triangle));
    files.write("/home/zoe/assets/farm/pig.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj models/cow.obj\nObj farm/pig.obj"),
                ElementsAre("a.frag", "a.glib", "a.vert", "cow.obj", "farm/pig.obj"));
}

TEST_F(Packing, AnAbsolutePathIsShortened) {
    files.write("/home/zoe/work/models/Cow.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj /home/zoe/work/models/cow.obj"),
                ElementsAre("Cow.obj", "a.frag", "a.glib", "a.vert"));
}

TEST_F(Packing, AnAbsolutePathIsShortenedHoweverItsAccentsAreStored) {
    files.write("/home/zoe/mode\u0300les/e\u0301.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj /home/zoe/MOD\u00C8LES/\u00E9.obj"),
                ElementsAre("a.frag", "a.glib", "a.vert", "e\u0301.obj"));
}

TEST_F(Packing, AnAccentedNameIsFoundInThePage) {
    files.write("/home/zoe/work/e\u0301/e\u0301.obj", std::string(triangle));
    EXPECT_THAT(packed_names("Obj \u00E9/\u00E9.obj"),
                ElementsAre("a.frag", "a.glib", "a.vert", "e\u0301/e\u0301.obj"));
}

TEST_F(Packing, TwoFilesNeverShareAName) {
    files.write("/home/zoe/work/cow.obj", std::string(triangle));
    files.write("/models/cow.obj", std::string(triangle) + "f 3 2 1\n");
    EXPECT_THAT(pack("Obj cow.obj\nObj /models/cow.obj").error(),
                HasSubstr("two different files would both be 'cow.obj'"));
}

TEST_F(Packing, APathThroughAFolderWithNothingToPackIsRefused) {
    files.write("/home/zoe/work/old/notes.txt", "");
    files.write("/home/zoe/work/cow.obj", std::string(triangle));
    EXPECT_THAT(pack("Obj old/../cow.obj").error(), HasSubstr("put them in one folder"));
}

TEST_F(Packing, WhatThePageCannotDrawIsAWarningInTheUsersOwnFile) {
    const auto packed = pack("Sphere\nObj missing.obj");
    EXPECT_THAT(to_string(packed->warnings),
                HasSubstr("a.glib:6:5: warning: the page won't draw this scene: cannot find"));
    EXPECT_EQ(packed->warnings.all().at(0).where.file->path(), manifest.scene);
}

std::string plain_png() {
    return image::encode_png({{1, 1}, {255, 0, 0}});
}

std::string zoes_png() {
    return plain_png().insert(33, std::string("\0\0\0\x0BtEXtAuthor\0zoe.crc!", 23));
}

/// A triangle whose map is `image`. Its buffer has zoes_png(), and then the vertices from byte 200.
std::string mapped_gltf(std::string_view buffer, std::string_view image) {
    return fmt::format(
        R"({{"asset":{{"version":"2.0"}},"meshes":[{{"primitives":[{{"attributes":{{"POSITION":0}},"material":0}}]}}],)"
        R"("materials":[{{"pbrMetallicRoughness":{{"baseColorTexture":{{"index":0}}}}}}],"textures":[{{"source":0}}],)"
        R"("images":[{},{{"bufferView":1}}],"accessors":[{{"bufferView":0,"componentType":5126,"count":3,"type":"VEC3"}}],)"
        R"("bufferViews":[{{"buffer":0,"byteOffset":200,"byteLength":36}},{{"buffer":0,"byteLength":{}}}],)"
        R"("buffers":[{{{}"byteLength":236}}]}})",
        image, zoes_png().size(), buffer);
}

std::string gltf_buffer(std::string picture) {
    picture.resize(200);
    return picture + std::string(36, '?');
}

std::string glb(std::string json, const std::string& buffer) {
    json.resize((json.size() + 3) / 4 * 4, ' ');
    const auto number = [](std::size_t value) {
        return std::string{static_cast<char>(value), static_cast<char>(value >> 8U), 0, 0};
    };
    return "glTF" + number(2) + number(28 + json.size() + buffer.size()) + number(json.size()) + "JSON" +
           json + number(buffer.size()) + std::string("BIN\0", 4) + buffer;
}

TEST_F(Packing, APictureLosesItsMetadataAndTheListSaysSo) {
    files.write("/home/zoe/work/me.png", zoes_png());
    EXPECT_THAT(packed_names("Texture2D 5 me.png\nSphere"), testing::Contains("me.png"));
    const std::string list = pack::packing_list(*pack("Texture2D 5 me.png\nSphere"), "a.html");
    EXPECT_THAT(list, HasSubstr("a.html holds 4 files"));
    EXPECT_THAT(list, HasSubstr(fmt::format("me.png ({} bytes, metadata removed)", plain_png().size())));
}

TEST_F(Packing, PicturesInsideGltfModelsLoseTheirMetadata) {
    const auto model_in_page = [&](const std::string& model) {
        files.write("/home/zoe/work/m.gltf", model);
        EXPECT_THAT(packed_names("Materials on\nObj m.gltf"), testing::Contains("m.gltf"));
        return *read_file(**archive::read_zip(pack("Materials on\nObj m.gltf")->zip), "m.gltf",
                          limits::zip_bytes);
    };
    const std::string_view in_buffer = R"({"bufferView":1})";
    EXPECT_EQ(model_in_page(glb(mapped_gltf("", in_buffer), gltf_buffer(zoes_png()))),
              glb(mapped_gltf("", in_buffer), gltf_buffer(plain_png())));

    const auto all_in_base64 = [](std::string picture) {
        picture.resize(zoes_png().size());
        return mapped_gltf(R"("uri":"data:application/octet-stream;base64,)" +
                               to_base64(gltf_buffer(picture)) + "\",",
                           R"({"uri":"data:image/png;base64,)" + to_base64(picture) + "\"}");
    };
    EXPECT_EQ(model_in_page(all_in_base64(zoes_png())), all_in_base64(plain_png()));

    files.write("/home/zoe/work/m.bin", gltf_buffer(zoes_png()));
    files.write("/home/zoe/work/me.png", zoes_png());
    model_in_page(mapped_gltf(R"("uri":"m.bin",)", R"({"uri":"me.png"})"));

    // No texture uses this second picture, and it is of a format that glibview doesn't read.
    files.write("/home/zoe/work/m.bin", gltf_buffer("RIFF....WEBP by zoe"));
    model_in_page(mapped_gltf(R"("uri":"m.bin",)", R"({"uri":"me.png"})"));
}

TEST_F(Packing, AFileThatFailedToLoadIsLeftOut) {
    files.write("/home/zoe/work/m.mtl", "newmtl m\nmap_Kd diary.txt\n");
    files.write("/home/zoe/work/mapped.obj", "mtllib m.mtl\nusemtl m\n" + std::string(triangle));
    files.write("/home/zoe/work/no_mtl.obj", "mtllib diary.txt\n" + std::string(triangle));
    for (const char* shapes : {"Materials on\nObj mapped.obj", "Materials on\nObj no_mtl.obj",
                               "Obj diary.txt", "Texture2D 5 diary.txt\nSphere"}) {
        const auto packed = pack(shapes);
        ASSERT_TRUE(packed) << packed.error();
        EXPECT_THAT(archive::zip_names(**archive::read_zip(packed->zip)), Not(testing::Contains("diary.txt")))
            << shapes;
        EXPECT_THAT(pack::packing_list(*packed, "a.html"),
                    HasSubstr("diary.txt failed to load, so it is left out"));
    }
}

TEST_F(Packing, AMissingSceneFails) {
    EXPECT_FALSE(pack::pack_scene(files, manifest, {}));
}

} // namespace
} // namespace glibview::pack_test

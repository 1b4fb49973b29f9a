#include "engine/client/wire.hpp"

#include "base/memory_files.hpp"

#include <gmock/gmock.h>

namespace glibview::engine::wire_test {
namespace {

load::SceneSummary rich_summary() {
    MemoryFiles files;
    files.write("a.glib",
                "Fragment a.frag\nProgram P uK <0 .5 1> uImage 5 uLight 1\nKeytimes uK 0 0 1 1\n"
                "Texture2D 5 none.bmp\nTranslate 1 2 3\nSphere 2\nglBegin gl_points\nglVertex 1 2\nglEnd\n");
    files.write("a.frag", "struct Light { float f; };\nuniform Light uLight;\nuniform float uK;\n"
                          "uniform sampler2D uImage;\nuniform vec3 uList[4];\n"
                          "void main() { gl_FragColor = uK * uLight.f * texture2D(uImage, uList[1].xy); }");
    return *load::Loader(files, {}).load("a.glib");
}

TEST(Wire, ASummaryArrivesWhole) {
    const load::SceneSummary sent = rich_summary();
    const std::string bytes = encode(Reply{LoadProgress{1, sent}});
    std::optional<Reply> reply = decode_reply(bytes);
    ASSERT_TRUE(reply);
    EXPECT_EQ(encode(reply.value_or(Reply())), bytes);

    const load::SceneSummary got =
        reply.value_or(Reply()).take<LoadProgress>()->summary.value_or(load::SceneSummary());
    ASSERT_TRUE(sent.diagnostics.has_errors());
    EXPECT_EQ(to_string(got.diagnostics), to_string(sent.diagnostics));
    ASSERT_EQ(got.scene.draws.size(), 2);
    EXPECT_EQ(got.scene.draws[0].where.text(), "Sphere");
    EXPECT_EQ(got.scene.draws[0].where.file, got.scene.source);
    EXPECT_EQ(got.scene.draws[0].model, sent.scene.draws[0].model);
    std::vector<std::string> types;
    for (const load::Control& control : got.controls.at(1))
        types.push_back(to_string(control.type));
    EXPECT_THAT(types, testing::IsSupersetOf({"float", "sampler2D", "vec3[4]"}));
}

TEST(Wire, AFrameArrivesWhole) {
    const render::FrameParams frame{
        .size = {3, 4},
        .seconds = 2.5,
        .view = {.eye = {.scale = 2}, .objects = {{7, {.translation = {1, 2, 3}}}}, .selected = 7},
        .values = {{{"P", 2, "u"}, {1, 2}}}};
    const Request request =
        decode_request(encode(DrawFrame{{9, frame}, RenderTargetStep::reset})).value_or(Request());
    EXPECT_EQ(std::get<DrawFrame>(request).frame_request.frame, frame);
    EXPECT_EQ(std::get<DrawFrame>(request).step, RenderTargetStep::reset);
}

TEST(Wire, RefusesWhatIsCutShortOrTooLong) {
    const std::string bytes = encode(Reply{LoadProgress{1, rich_summary()}});
    for (std::size_t size = 0; size < bytes.size(); size += 7)
        EXPECT_FALSE(decode_reply(bytes.substr(0, size))) << size;
    EXPECT_FALSE(decode_reply(bytes + "x"));
    EXPECT_FALSE(decode_reply(std::string(100, '\xFF')));
}

} // namespace
} // namespace glibview::engine::wire_test

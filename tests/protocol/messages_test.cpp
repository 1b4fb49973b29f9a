#include "protocol/json.hpp"
#include "protocol/typescript.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

#include <cstdlib>
#include <fstream>

namespace glibview::protocol {
namespace {

using testing::HasSubstr;
using testing::Not;

TEST(Messages, AreDeclaredForThePageAsTheyAreHere) {
    const Path file = test::project_file("interpreter/web/page/messages.d.ts");
    const std::string declarations = TypeScriptWriter::declarations();
    if (std::getenv("GLIBVIEW_WRITE_MESSAGES") != nullptr)
        std::ofstream(file, std::ios::binary) << declarations;
    EXPECT_EQ(test::contents_of(file), declarations) << "run ./dev messages";
}

TEST(Messages, ACommandIsReadByItsNames) {
    const auto read = decode_input({R"({"type": "apply", "command": {"type": "moveSlider", "fraction": 0.25,
        "slider": {"kind": "uniform", "key": {"program": "P", "uniform": "uTol"}}}})"});
    ASSERT_TRUE(read) << read.error();
    const auto& move = std::get<app::command::MoveSlider>(std::get<input::Apply>(*read).command);
    EXPECT_EQ(move.slider.key, (scene::ParameterKey{"P", 1, "uTol"}));
    EXPECT_EQ(move.fraction, 0.25);
}

TEST(Messages, WhatIsNoMessageIsRefused) {
    for (const char* text :
         {"", "[]", R"({"type": "fly"})", R"({"type": "start", "chrome": "shiny"})",
          R"({"type": "writeFile", "bytes": {"$bytes": 3}})", R"({"type": "removeFile", "path": 1})"})
        EXPECT_FALSE(decode_input({text})) << text;
}

TEST(Messages, AStepComesBackAsItWasSent) {
    scene::View view{.eye = {glm::normalize(glm::quat(1, 2, 3, 4)), {0.1F, 0, 0}, 3}, .perspective = false};
    view.objects[7].scale = 2;
    const std::string sent = UpdateEncoder().encode({event::StepTaken{{{.view = view}}}}, nullptr, 0)->text;
    const std::size_t start = sent.find(R"({"values")");
    const auto read = decode_input({R"({"type": "apply", "command": {"type": "restore", "snapshot": )" +
                                    sent.substr(start, sent.find(R"(,"after")") - start) + "}}"});
    EXPECT_EQ(std::get<app::command::Restore>(std::get<input::Apply>(*read).command).snapshot.view, view);
}

TEST(Messages, OnlyTheModelsThatHaveChangedAreSent) {
    UpdateEncoder encoder;
    app::ViewModels models;
    EXPECT_THAT(encoder.encode({}, &models, 0)->text, HasSubstr(R"("listing":null)"));
    EXPECT_FALSE(encoder.encode({}, &models, 0));
    models.scene.name = "caf\xE9";
    const std::string text = encoder.encode({}, &models, 0)->text;
    EXPECT_THAT(text, HasSubstr("\"name\":\"caf\uFFFD\""));
    EXPECT_THAT(text, Not(HasSubstr("listing")));

    for (const std::uint8_t bottom : {'a', 'b'}) {
        const image::Image thumbnail{.size = {1, 2, 1}, .data = {bottom, 0, 0, 0, 't', 'o', 'p', '!'}};
        models.textures.textures = {{.thumbnail = std::make_shared<image::Image>(thumbnail)}};
        EXPECT_EQ(encoder.encode({}, &models, 0)->attachments.at(0).substr(0, 5),
                  std::string("top!") + char(bottom));
        EXPECT_FALSE(encoder.encode({}, &models, 0));
    }
}

TEST(Tools, ZipFilesAndFindTheSceneAmongThem) {
    const auto zipped =
        tool::answer(tool::Zip{{{"work/a.frag", {"void main() {}"}}, {"work/a.glib", {"Sphere"}}}});
    const auto files =
        std::get<tool::Unzipped>(tool::answer(tool::Unzip{std::get<tool::Zipped>(zipped).zip})).files;
    EXPECT_THAT(encode(tool::answer(tool::FindScenes{files})).text, HasSubstr(R"("paths":["work/a.glib")"));
    EXPECT_TRUE(std::holds_alternative<tool::Refused>(tool::answer(tool::Unzip{{"no zip"}})));
}

TEST(Tools, ServeTheLanguageOnFilesThatOutlastARequest) {
    const auto serve = [](const tool::ServeLanguage& request) {
        return std::get<tool::LanguageServed>(tool::answer(request)).messages;
    };
    serve({.is_first = true,
           .written = {{"a.frag", {"void main() {}"}}},
           .messages = {R"({"id":1,"method":"initialize","params":{"rootUri":"file:///"}})"}});
    const std::string open = R"({"method":"textDocument/didOpen",
        "params":{"textDocument":{"uri":"file:///a.glib","text":"Fragment a.frag\nProgram P\nSphere"}}})";
    EXPECT_THAT(serve({.messages = {open}}).back(), testing::Not(HasSubstr("missing-file")));
    EXPECT_THAT(serve({.removed = {"a.frag"}, .messages = {open}}).back(), HasSubstr("the top folder"));
}

} // namespace
} // namespace glibview::protocol

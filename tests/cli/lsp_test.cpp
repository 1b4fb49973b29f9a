#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::test::lsp_command {
namespace {

system::ProcessResult serve(const ScratchFolder& folder, const std::vector<std::string>& messages) {
    std::string stream;
    for (const std::string& message : messages)
        stream += fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
    folder.write("messages", stream);
    return system::run_process(
        {.arguments = {"sh", "-c", "exec \"$0\" lsp --stdio <messages", GLIBVIEW_PROGRAM},
         .folder = folder.path()});
}

TEST(LspCommand, ReadsTheSceneFromTheDiskAndOutlivesABadMessage) {
    const ScratchFolder folder;
    folder.write("a.glib", "Fragment a.frag\nProgram P uA <0 .5 2>\nSphere\n");
    folder.write("lsp/a.glib", "Sphere\n"); // Outside a terminal, this folder doesn't hide the subcommand.
    const std::string uri = "file://" + to_utf8(folder.write("a.frag", "uniform float uA;\nvoid main() {}"));
    std::vector<std::string> messages{
        R"({"id":1,"method":"initialize","params":{}})", "{oops",
        R"({"id":2,"method":"textDocument/hover","params":{"position":{"line":0,"character":15},"textDocument":{"uri":")" +
            uri + "\"}}}"};
    const system::ProcessResult abandoned = serve(folder, messages);
    EXPECT_THAT(abandoned.output,
                testing::AllOf(testing::StartsWith("Content-Length: "), testing::HasSubstr("-32700"),
                               testing::HasSubstr("on a slider from 0 to 2")));
    EXPECT_FALSE(abandoned.succeeded());
    messages.insert(messages.end(), {R"({"id":3,"method":"shutdown"})", R"({"method":"exit"})"});
    EXPECT_TRUE(serve(folder, messages).succeeded());
}

} // namespace
} // namespace glibview::test::lsp_command

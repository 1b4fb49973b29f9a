#include "base/memory_files.hpp"
#include "language/lsp/framing.hpp"
#include "language/lsp/server.hpp"
#include "language/lsp/uri.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace glibview::test {
namespace {

using nlohmann::json;
namespace lsp = language::lsp;

class Protocol : public testing::Test {
protected:
    json send(std::string_view message) {
        json replies = json::array();
        for (const std::string& reply : server_.handle(message))
            replies.push_back(json::parse(reply));
        return replies;
    }

    json notify(std::string_view method, std::string_view parameters = "{}") {
        return send(fmt::format(R"({{"jsonrpc":"2.0","method":"{}","params":{}}})", method, parameters));
    }

    json ask(std::string_view method, std::string_view parameters = "{}") {
        return send(
                   fmt::format(R"({{"jsonrpc":"2.0","id":7,"method":"{}","params":{}}})", method, parameters))
            .at(0);
    }

    /// Returns what is published.
    json open(const std::string& uri, const std::string& text) {
        const json document{{"uri", uri}, {"languageId", "glsl"}, {"version", 1}, {"text", text}};
        return notify("textDocument/didOpen", json{{"textDocument", document}}.dump()).at(0).at("params");
    }

    MemoryFiles files_;
    lsp::Server server_{files_, {.code_pages_uri = "file:///codes"}};
};

TEST_F(Protocol, FollowsTheLifecycle) {
    EXPECT_EQ(ask("textDocument/hover")["error"]["code"], -32002);
    EXPECT_EQ(ask("initialize",
                  R"({"capabilities":{"workspace":{"didChangeWatchedFiles":{"dynamicRegistration":true}}}})")
                  ["result"]["capabilities"]["positionEncoding"],
              "utf-16");
    EXPECT_EQ(notify("initialized").at(0)["method"], "client/registerCapability");
    EXPECT_EQ(ask("initialize")["error"]["code"], -32600);
    EXPECT_TRUE(ask("shutdown").at("result").is_null());
    EXPECT_EQ(ask("textDocument/hover")["error"]["code"], -32600);
    notify("exit");
    EXPECT_TRUE(server_.has_exited() && server_.was_shut_down());
}

TEST_F(Protocol, AnswersABadMessageAndGoesOn) {
    ask("initialize");
    EXPECT_EQ(send("{oops").at(0)["error"]["code"], -32700);
    for (const std::string& message :
         {std::string("[]"), std::string("3"), std::string(R"({"id":1})"),
          std::string(R"({"id":{},"method":"a"})"), std::string(5000, '[') + std::string(5000, ']')})
        EXPECT_EQ(send(message).at(0)["error"]["code"], -32600);
    EXPECT_EQ(ask("no/such")["error"]["code"], -32601);
    EXPECT_EQ(ask("textDocument/hover", "null")["error"]["code"], -32602);
    EXPECT_EQ(
        ask("textDocument/hover",
            R"({"textDocument":{"uri":"file:///a"},"position":{"line":-1,"character":0}})")["error"]["code"],
        -32602);
    EXPECT_EQ(notify("textDocument/didOpen").at(0)["method"], "window/logMessage");
    EXPECT_TRUE(notify("$/unknown").empty());
    EXPECT_FALSE(server_.has_exited());
}

TEST_F(Protocol, CancelsARequestThatIsStillQueued) {
    ask("initialize");
    const std::vector<std::string> queued{R"({"id":1,"method":"glibview/lexicon"})",
                                          R"({"method":"$/cancelRequest","params":{"id":1}})"};
    EXPECT_EQ(json::parse(server_.handle_all(queued).at(0))["error"]["code"], -32800);
}

TEST_F(Protocol, CountsUtf16AndClearsWhatItPublished) {
    ask("initialize",
        R"({"capabilities":{"textDocument":{"publishDiagnostics":{"codeDescriptionSupport":true}}}})");
    const std::string uri = "file:///c%3A/my%20work/a.frag";
    json published =
        open(uri, "void main() {\r\n/* \xF0\x9F\x98\x80\xC3\xA9 */ gl_FragColor = vec4(oops); }");
    EXPECT_EQ(published["uri"], uri);
    EXPECT_EQ(published["diagnostics"][0]["range"],
              json::parse(R"({"start":{"line":1,"character":30},"end":{"line":1,"character":34}})"));
    EXPECT_EQ(published["diagnostics"][0]["codeDescription"]["href"], "file:///codes/unknown-name.md");

    const auto change = [&](std::string_view text, int end) {
        return notify(
                   "textDocument/didChange",
                   fmt::format(
                       R"({{"textDocument":{{"uri":"file:///C:/my work/a.frag","version":2}},"contentChanges":[{{"text":"{}",)"
                       R"("range":{{"start":{{"line":1,"character":30}},"end":{{"line":1,"character":{}}}}}}}]}})",
                       text, end))
            .at(0)["params"];
    };
    published = change("1.", 34);
    EXPECT_EQ(published["version"], 2);
    EXPECT_TRUE(published["diagnostics"].empty());
    EXPECT_EQ(change("x", 32)["diagnostics"].size(), 1);
    EXPECT_EQ(notify("textDocument/didClose", json{{"textDocument", {{"uri", uri}}}}.dump()).at(0)["params"],
              (json{{"uri", uri}, {"diagnostics", json::array()}}));
}

TEST_F(Protocol, UsesTheEncodingThatTheClientPrefers) {
    ask("initialize", R"({"capabilities":{"general":{"positionEncodings":["utf-8","utf-16"]}}})");
    EXPECT_EQ(
        open("untitled:Untitled-1",
             "/*\xC3\xA9\n\xC3\xA9*/ void main() { gl_FragColor = vec4(oops); }")["diagnostics"][0]["range"]
                                                                                 ["start"]["character"],
        39);
    const auto data = ask("textDocument/semanticTokens/full",
                          R"({"textDocument":{"uri":"untitled:Untitled-1"}})")["result"]["data"]
                          .get<std::vector<int>>();
    EXPECT_THAT(std::vector(data.begin(), data.begin() + 15),
                testing::ElementsAre(0, 0, 4, 12, 0, 1, 0, 4, 12, 0, 0, 5, 4, 1, 0));
}

TEST_F(Protocol, LooksAgainWhenAWatchedFileChanges) {
    ask("initialize");
    EXPECT_EQ(
        open("file:///p/a.frag", "#include \"b.glsl\"\nvoid main() { gl_FragColor = RED; }")["diagnostics"]
            .size(),
        1);
    files_.write("/p/b.glsl", "#define RED vec4(1.)");
    EXPECT_TRUE(notify("workspace/didChangeWatchedFiles").at(0)["params"]["diagnostics"].empty());
}

TEST_F(Protocol, KeepsACommentInAHoverAsText) {
    ask("initialize", R"({"capabilities":{"textDocument":{"hover":{"contentFormat":["markdown"]}}}})");
    open("file:///a.frag", "float x; // See ![a](b) <i>");
    EXPECT_EQ(ask("textDocument/hover",
                  R"({"textDocument":{"uri":"file:///a.frag"},"position":{"line":0,"character":6}})")
                  ["result"]["contents"]["value"],
              "```glsl\nfloat x\n```\n\nSee !\\[a\\](b) \\<i\\>");
}

TEST(Uris, GoToPathsAndBack) {
    for (const char* uri : {"file:///a%20b/caf%C3%A9%23.frag", "file:///c:/a.frag",
                            "vscode-vfs://github/me/a.frag", "file://server/share/a.frag"})
        EXPECT_EQ(lsp::uri_of_path(lsp::path_of_uri(uri).value_or("")), uri);
    EXPECT_EQ(lsp::path_of_uri("FILE://localhost/a/../b%2"), Path("/b%2"));
    EXPECT_FALSE(lsp::path_of_uri("/a/b.frag"));
}

TEST(Framing, FindsEachMessageWhateverComesBetween) {
    const std::string stream = lsp::framed("one") + std::string(3000, '?') + "Content-Length: many\r\n\r\n" +
                               "Content-Type: x\r\ncontent-length: 3\n\ntwo" + lsp::framed("") +
                               lsp::framed("three");
    for (const std::size_t step : {std::size_t{1}, std::size_t{7}, stream.size()}) {
        lsp::FrameReader reader;
        std::vector<std::string> messages;
        for (std::size_t at = 0; at < stream.size(); at += step)
            std::ranges::move(reader.take(stream.substr(at, step)), std::back_inserter(messages));
        EXPECT_THAT(messages, testing::ElementsAre("one", "two", "", "three"));
    }
}

TEST(Lexicon, ItsPatternsTellTheClassesApart) {
    const json lexicon = json::parse(lsp::lexicon_text());
    const auto class_of = [&](const char* name, const std::string& token) {
        for (const json& rule : lexicon.at(name).at("rules")) {
            const auto words = rule.value("words", std::vector<std::string>());
            if (rule.contains("match") ? std::regex_match(token, std::regex(rule["match"].get<std::string>()))
                                       : std::ranges::count(words, token) > 0)
                return rule["class"].get<std::string>();
        }
        return std::string();
    };
    EXPECT_EQ(class_of("glsl", "1.5e-3f"), "number");
    EXPECT_EQ(class_of("glsl", "sampler2D"), "type");
    EXPECT_EQ(class_of("glsl", "uniform"), "keyword");
    EXPECT_EQ(class_of("glsl", "uSize"), "");
    EXPECT_EQ(class_of("glib", "Sphere"), "command");
    EXPECT_EQ(class_of("glib", "../a.frag"), "file");
    EXPECT_EQ(class_of("glib", "#++++"), "comment");
}

} // namespace
} // namespace glibview::test

#include "base/memory_files.hpp"
#include "language/lsp/framing.hpp"
#include "language/lsp/server.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdlib>

namespace {

using namespace glibview;
using nlohmann::json;

/// Every request is well formed, so an internal error is a fault.
void send(language::lsp::Server& server, const char* method, const json& parameters, bool is_request = true) {
    json message{{"method", method}, {"params", parameters}};
    if (is_request)
        message["id"] = 1;
    for (const std::string& reply :
         server.handle(message.dump(-1, ' ', false, json::error_handler_t::replace))) {
        const json answer = json::parse(reply);
        if (answer.value("method", "") == "window/logMessage" ||
            (answer.contains("error") && answer["error"]["code"] != -32803))
            std::abort();
    }
}

} // namespace

/// The input is tried as a stream of messages, and then as a document: a scene if it has a Program, and
/// otherwise a shader. Each feature is asked about a place that the input's length chooses.
// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(reinterpret_cast<const char*>(data), size);
    MemoryFiles files;
    files.write("/a.glib", "Variable uV 1\nVertex a.vert\nFragment a.frag\nProgram P uA <0 1 2>\nSphere\n");
    files.write("/a.vert", "uniform float uA;\nvarying vec2 vST;\nvoid main() { vST = vec2(uA); }");
    files.write("/a.frag", "uniform float uA;\nvoid main() { gl_FragColor = vec4(uA); }");
    language::lsp::Server server(files, {});
    send(server, "initialize", json::object());

    const json document{
        {"uri", text.find("Program") == std::string::npos ? "file:///a.frag" : "file:///a.glib"},
        {"text", text}};
    send(server, "textDocument/didOpen", {{"textDocument", document}}, false);
    const auto lines = static_cast<std::size_t>(std::ranges::count(text, '\n')) + 1;
    const json position{{"line", size % lines}, {"character", size % 41}};
    const json parameters{{"textDocument", {{"uri", document["uri"]}}},
                          {"position", position},
                          {"range", {{"start", position}, {"end", position}}},
                          {"newName", "renamed"}};
    for (const char* method :
         {"textDocument/hover", "textDocument/completion", "textDocument/signatureHelp",
          "textDocument/definition", "textDocument/rename", "textDocument/codeAction",
          "textDocument/documentSymbol", "textDocument/documentColor", "textDocument/semanticTokens/full"})
        send(server, method, parameters);

    server.handle(text);
    server.handle_all(language::lsp::FrameReader().take(text));
    return 0;
}

#pragma once

#include "language/features.hpp"

#include <nlohmann/json.hpp>

// Private to language/lsp.
namespace glibview::language::lsp {

using Json = nlohmann::json;

enum class ErrorCode {
    parse_error = -32700,
    invalid_request = -32600,
    method_not_found = -32601,
    invalid_params = -32602,
    internal_error = -32603,
    server_not_initialized = -32002,
    request_cancelled = -32800,
    request_failed = -32803,
};

/// Ends the handling of a message. Parameters are read deep inside each handler, where the JSON library
/// already throws if one is missing, so these errors are thrown too.
struct RequestError : std::runtime_error {
    RequestError(ErrorCode its_code, const std::string& message)
        : std::runtime_error(message), code(its_code) {}

    ErrorCode code;
};

/// The units in which a position counts the characters of its line.
enum class PositionEncoding { utf8, utf16, utf32 };

/// One client: its capabilities, its documents, and how it spells places.
struct Session {
    struct OpenDocument {
        std::string uri; ///< As the client spells it.
        Json version;
        load::TextKind kind = load::TextKind::shader;
    };

    Session(const Files& files, std::vector<Path> assets) : workspace(files, std::move(assets)) {}

    Workspace workspace;
    Json capabilities;
    PositionEncoding encoding = PositionEncoding::utf16;
    std::string code_pages_uri; ///< The folder with a page for each message code. Empty if there is none.
    std::map<Path, OpenDocument> documents;
    std::map<Path, Diagnostics> problems; ///< As they were last published.

    /// A capability by its JSON pointer, such as "/textDocument/hover/contentFormat". Null if the client
    /// lacks it.
    const Json& capability(const char* pointer) const;
    bool supports(const char* pointer) const { return capability(pointer) == true; }
    /// Whether a capability is a list that holds `item`.
    bool accepts(const char* pointer, std::string_view item) const;

    Path path_of(const Json& uri) const;
    std::string uri_of(const Path& path) const;

    /// The length of some text in the units of a position.
    std::size_t units_in(std::string_view text) const;
    /// The offset at which the client's line starts. A byte order mark counts only if the client sent it.
    std::size_t line_start(const SourceFile& file, int line) const;
    /// A position that is past the end of its line, or of the file, stands for that end.
    std::size_t offset_of(const SourceFile& file, const Json& position) const;
    /// A whole file is shown as its first line.
    Json range_of(const Location& where) const;
    Json location_of(const Location& where) const;
    Json workspace_edit(const Fix& fix, const std::optional<Path>& new_file = std::nullopt) const;
    Json diagnostic_of(const Diagnostic& problem) const;
};

/// The member of an object, or null if there is none. Unlike `value()`, it copies nothing.
const Json& optional_member(const Json& object, const char* name);

/// Answers a request about a document's text. Returns nothing if there is no such method.
std::optional<Json> answer_request(Session& session, std::string_view method, const Json& parameters);

/// What the server offers to this client.
Json server_capabilities(const Session& session);

/// Both languages' lexical rules, as docs/reference/language-server.md describes them.
Json lexicon_json();

// These two are in highlighting.cpp.
Json semantic_token_legend();
Json encode_semantic_tokens(const Session& session, const Document& document);

} // namespace glibview::language::lsp

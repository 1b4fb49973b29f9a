#pragma once

// The Language Server Protocol (version 3.17) is JSON-RPC between an editor and a server. The editor sends
// the text of each open document, and then each change to it. The server publishes the problems that it
// finds, and answers requests such as hover and completion. This server has no transport and no thread: its
// host gives it each message as a string, and sends on the strings that come back. So the same code serves a
// pipe, a web page and a VS Code extension. docs/reference/language-server.md lists what it offers.

#include "base/files.hpp"

#include <optional>
#include <span>

namespace glibview::language::lsp {

struct ServerOptions {
    std::vector<Path> assets; ///< More folders in which to look for models and textures.
    /// The URI of the folder with a page for each message code. Empty if the host has none.
    std::string code_pages_uri;
};

class Server {
public:
    /// `files` must outlive this object. A host that can only read files later may report one as missing, and
    /// send workspace/didChangeWatchedFiles once it has it.
    Server(const Files& files, ServerOptions options);
    ~Server();

    /// Handles one message, and returns those to send back. No message, however wrong, ends the server.
    std::vector<std::string> handle(std::string_view message);

    /// Handles messages that have queued up. That is less work than one at a time: a request that a later
    /// message cancels is not worked on, and a run of changes has its problems found once.
    std::vector<std::string> handle_all(std::span<const std::string> messages);

    /// Whether the client has sent `exit`. Later messages are ignored.
    bool has_exited() const;
    /// Whether the client has sent `shutdown`, which makes the exit a clean one.
    bool was_shut_down() const;

private:
    class Dispatcher;
    std::unique_ptr<Dispatcher> dispatcher_;
};

/// The lexical rules of GLSL and GLIB as JSON, from which a grammar for highlighting can be made.
std::string lexicon_text();

} // namespace glibview::language::lsp

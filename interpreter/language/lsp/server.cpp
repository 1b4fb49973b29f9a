#include "language/lsp/server.hpp"

#include "base/embedded.hpp"
#include "base/unicode.hpp"
#include "language/lsp/documents.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language::lsp {
namespace {

/// Vim sends a file's bytes as they are, even a Latin-1 letter in a comment, which JSON doesn't allow. A '?'
/// in the place of each such byte keeps every position right.
std::string as_valid_utf8(std::string_view message) {
    std::string valid(message);
    for (std::size_t i = 0; i < valid.size();) {
        const DecodedCharacter character = first_character(message.substr(i));
        valid[i] = character.is_utf8 ? valid[i] : '?';
        i += character.length_bytes;
    }
    return valid;
}

/// Returns a discarded value if the text is not JSON. Copying and comparing JSON is recursive, so what is
/// nested deeper than any real message is dropped.
Json parse_message(std::string_view message) {
    const auto is_shallow = [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
        return depth < 64;
    };
    return Json::parse(as_valid_utf8(message), is_shallow, false);
}

PositionEncoding choose_encoding(const Session& session) {
    const Json& offered = session.capability("/general/positionEncodings");
    for (const Json& name : offered.is_array() ? offered : Json::array()) {
        if (name == "utf-8" || name == "utf-32")
            return name == "utf-8" ? PositionEncoding::utf8 : PositionEncoding::utf32;
        if (name == "utf-16")
            break;
    }
    return PositionEncoding::utf16;
}

} // namespace

class Server::Dispatcher {
public:
    Dispatcher(const Files& files, ServerOptions options) : files_(files), options_(std::move(options)) {}

    bool has_exited = false;
    bool was_shut_down = false;

    std::vector<std::string> handle_all(std::span<const std::string> texts) {
        std::vector<Json> messages;
        std::map<Json, std::size_t> cancelled_at;
        for (const std::string& text : texts) {
            const Json& message = messages.emplace_back(parse_message(text));
            if (optional_member(message, "method") == "$/cancelRequest")
                cancelled_at[optional_member(optional_member(message, "params"), "id")] = messages.size();
        }
        for (std::size_t i = 0; i < messages.size() && !has_exited; ++i) {
            const auto cancellation = cancelled_at.find(optional_member(messages[i], "id"));
            handle(messages[i], cancellation != cancelled_at.end() && cancellation->second > i);
        }
        guarded(nullptr, [&] { publish_problems(); });
        return std::exchange(outbox_, {});
    }

private:
    void send(Json message) {
        message["jsonrpc"] = "2.0";
        outbox_.push_back(message.dump(-1, ' ', false, Json::error_handler_t::replace));
    }

    void send_error(const Json& id, ErrorCode code, std::string_view message) {
        send({{"id", id}, {"error", {{"code", static_cast<int>(code)}, {"message", message}}}});
    }

    /// A failure is the answer to the request `id`. A notification has no answer, so its failure is only
    /// logged.
    template <class Work>
    void guarded(const Json& id, const Work& work) {
        const auto fail = [&](ErrorCode code, const char* message) {
            if (id.is_null())
                send({{"method", "window/logMessage"}, {"params", {{"type", 1}, {"message", message}}}});
            else
                send_error(id, code, message);
        };
        try {
            work();
        } catch (const RequestError& error) {
            fail(error.code, error.what());
        } catch (const Json::exception& error) {
            fail(ErrorCode::invalid_params, error.what());
        } catch (const std::exception& error) {
            fail(ErrorCode::internal_error, error.what());
        }
    }

    void handle(const Json& message, bool is_cancelled) {
        const Json& id = optional_member(message, "id");
        const Json& method = optional_member(message, "method");
        const bool has_valid_id = id.is_number() || id.is_string();
        if (message.is_discarded())
            return send_error(nullptr, ErrorCode::parse_error, "the message is not JSON");
        if (method.is_null() && (message.contains("result") || message.contains("error")))
            return; // It answers the request to watch files.
        if (!method.is_string() || (!has_valid_id && message.contains("id")))
            return send_error(has_valid_id ? id : Json(), ErrorCode::invalid_request,
                              "a message must be an object with a method, and its id a number or a string");
        const auto& name = method.get_ref<const std::string&>();
        const Json& parameters = optional_member(message, "params");
        if (has_valid_id && is_cancelled)
            return send_error(id, ErrorCode::request_cancelled, "the request was cancelled");
        guarded(id, [&] {
            if (!has_valid_id)
                return take_notification(name, parameters);
            Json response{{"id", id}};
            response["result"] = answer(name, parameters);
            send(std::move(response));
        });
    }

    Json answer(const std::string& method, const Json& parameters) {
        if (was_shut_down || (session_ && method == "initialize"))
            throw RequestError(ErrorCode::invalid_request, was_shut_down
                                                               ? "the server has shut down"
                                                               : "the server is already initialized");
        if (method == "initialize")
            return initialize(parameters);
        if (!session_)
            throw RequestError(ErrorCode::server_not_initialized, "the first request must be 'initialize'");
        if (method == "shutdown") {
            was_shut_down = true;
            return nullptr;
        }
        if (method == "glibview/lexicon")
            return lexicon_json();
        if (method == "glibview/sceneOf")
            return scene_of(*session_, parameters);
        if (method == "glibview/explain") {
            const std::string_view page = embedded_file(
                fmt::format("docs/reference/codes/{}.md", parameters.at("code").get<std::string>()));
            return page.empty() ? Json() : Json(page);
        }
        if (method == "textDocument/codeAction") // Its fixes must be those of the newest text.
            publish_problems();
        if (auto result = answer_request(*session_, method, parameters))
            return std::move(*result);
        throw RequestError(ErrorCode::method_not_found, fmt::format("there is no method '{}'", method));
    }

    Json initialize(const Json& parameters) {
        const Json& settings = optional_member(parameters, "initializationOptions");
        const std::vector<Path> roots = roots_in(parameters);
        std::vector<Path> assets = options_.assets;
        for (const Json& folder : optional_member(settings, "assets"))
            assets.push_back(asset_folder(folder.get<std::string>(), roots));
        auto session = std::make_unique<Session>(files_, std::move(assets));
        session->capabilities = optional_member(parameters, "capabilities");
        session->encoding = choose_encoding(*session);
        const Json& pages = optional_member(settings, "codePagesUri");
        session->code_pages_uri = pages.is_string() ? pages.get<std::string>() : options_.code_pages_uri;
        session->workspace.set_roots(roots);
        session_ = std::move(session);
        return {{"capabilities", server_capabilities(*session_)}, {"serverInfo", {{"name", "glibview"}}}};
    }

    void take_notification(const std::string& method, const Json& parameters) {
        if (method == "exit")
            has_exited = true;
        else if (!session_ || was_shut_down)
            return;
        else if (method == "initialized")
            ask_to_watch_files();
        else if (apply_notification(*session_, method, parameters))
            has_changes_ = true;
    }

    /// An include, a model or a texture can have any name, and a change to any of them may solve a problem.
    void ask_to_watch_files() {
        if (!session_->supports("/workspace/didChangeWatchedFiles/dynamicRegistration"))
            return;
        const Json watchers = Json::array({Json{{"globPattern", "**/*"}}});
        const Json registration{{"id", "files"},
                                {"method", "workspace/didChangeWatchedFiles"},
                                {"registerOptions", {{"watchers", watchers}}}};
        send({{"id", "watch-files"},
              {"method", "client/registerCapability"},
              {"params", {{"registrations", Json::array({registration})}}}});
    }

    /// Publishes the problems of each file whose list or version has changed. An empty list clears the old
    /// ones.
    void publish_problems() {
        if (!std::exchange(has_changes_, false) || was_shut_down || has_exited)
            return;
        Session& session = *session_;
        session.problems = session.workspace.problems();
        for (const auto& open : session.documents)
            session.problems[open.first];
        for (const auto& earlier : published_)
            session.problems[earlier.first];
        for (const auto& [path, problems] : session.problems) {
            const auto open = session.documents.find(path);
            Json& last = published_[path];
            // A document that has been closed is cleared under the name that the client knew it by.
            Json next{{"uri", open == session.documents.end() && !last.is_null()
                                  ? last["uri"]
                                  : Json(session.uri_of(path))},
                      {"diagnostics", Json::array()}};
            if (open != session.documents.end() && open->second.version.is_number())
                next["version"] = open->second.version;
            for (const Diagnostic& problem : problems.all())
                next["diagnostics"].push_back(session.diagnostic_of(problem));
            if (next != last)
                send({{"method", "textDocument/publishDiagnostics"}, {"params", next}});
            last = std::move(next);
            if (open == session.documents.end() && problems.all().empty())
                published_.erase(path);
        }
    }

    const Files& files_;
    ServerOptions options_;
    std::unique_ptr<Session> session_; ///< Null until `initialize`.
    bool has_changes_ = false;
    std::map<Path, Json> published_;
    std::vector<std::string> outbox_;
};

Server::Server(const Files& files, ServerOptions options)
    : dispatcher_(std::make_unique<Dispatcher>(files, std::move(options))) {}

Server::~Server() = default;

std::vector<std::string> Server::handle(std::string_view message) {
    const std::string text(message);
    return handle_all({&text, 1});
}

std::vector<std::string> Server::handle_all(std::span<const std::string> messages) {
    return dispatcher_->handle_all(messages);
}

bool Server::has_exited() const {
    return dispatcher_->has_exited;
}

bool Server::was_shut_down() const {
    return dispatcher_->was_shut_down;
}

std::string lexicon_text() {
    return lexicon_json().dump(1) + "\n";
}

} // namespace glibview::language::lsp

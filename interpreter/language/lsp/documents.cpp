#include "language/lsp/documents.hpp"

#include "language/lsp/uri.hpp"

#include <algorithm>

namespace glibview::language::lsp {
namespace {

std::optional<Path> folder_of(const Json& uri) {
    auto path = uri.is_string() ? path_of_uri(uri.get<std::string>()) : std::nullopt;
    return path && !path->has_filename() ? path->parent_path() : path;
}

void open_document(Session& session, const Json& document) {
    const Path path = session.path_of(document.at("uri"));
    const bool is_scene = is_glib_name(path) || optional_member(document, "languageId") == "glib";
    const load::TextKind kind = is_scene ? load::TextKind::scene : load::TextKind::shader;
    session.workspace.set_text(make_source(path, document.at("text").get<std::string>()), kind);
    session.documents[path] = {document.at("uri").get<std::string>(), optional_member(document, "version"),
                               kind};
}

/// The changes apply one after another, each to the text that the one before it left. If one is malformed,
/// none do.
void change_document(Session& session, const Json& parameters) {
    const Json& document = parameters.at("textDocument");
    const Path path = session.path_of(document.at("uri"));
    const auto open = session.documents.find(path);
    if (open == session.documents.end())
        throw RequestError(ErrorCode::invalid_params, "a change came for a document that is not open");
    Source text = session.workspace.files().unsaved_text(path);
    for (const Json& change : parameters.at("contentChanges")) {
        std::string changed = change.at("text").get<std::string>();
        if (const Json& range = optional_member(change, "range"); !range.is_null()) {
            const auto [start, end] = std::minmax(
                {session.offset_of(*text, range.at("start")), session.offset_of(*text, range.at("end"))});
            changed = std::string(text->text()).replace(start, end - start, changed);
        }
        text = make_source(path, std::move(changed));
    }
    open->second.version = optional_member(document, "version");
    session.workspace.set_text(text, open->second.kind);
}

void change_roots(Session& session, const Json& event) {
    std::vector<Path> roots = session.workspace.roots();
    for (const Json& folder : optional_member(event, "removed"))
        std::erase(roots, folder_of(folder.at("uri")));
    for (const Json& folder : optional_member(event, "added")) {
        if (auto path = folder_of(folder.at("uri")))
            roots.push_back(std::move(*path));
    }
    session.workspace.set_roots(std::move(roots));
}

} // namespace

bool apply_notification(Session& session, std::string_view method, const Json& parameters) {
    if (method == "textDocument/didOpen") {
        open_document(session, parameters.at("textDocument"));
    } else if (method == "textDocument/didChange") {
        change_document(session, parameters);
    } else if (method == "textDocument/didClose") {
        const Path path = session.path_of(parameters.at("textDocument").at("uri"));
        session.documents.erase(path);
        session.workspace.close(path);
    } else if (method == "workspace/didChangeWorkspaceFolders") {
        change_roots(session, parameters.at("event"));
    } else if (method == "glibview/didChangeActiveScene") {
        const Json& uri = optional_member(parameters, "uri");
        session.workspace.set_active_scene(uri.is_null() ? std::nullopt
                                                         : std::optional(session.path_of(uri)));
    } else {
        // The workspace finds out by itself which files have changed.
        return method == "textDocument/didSave" || method == "workspace/didChangeWatchedFiles";
    }
    return true;
}

std::vector<Path> roots_in(const Json& parameters) {
    std::vector<Path> roots;
    for (const Json& folder : optional_member(parameters, "workspaceFolders")) {
        if (auto path = folder_of(optional_member(folder, "uri")))
            roots.push_back(std::move(*path));
    }
    if (auto root = folder_of(optional_member(parameters, "rootUri")); root && roots.empty())
        roots.push_back(std::move(*root));
    return roots;
}

Path asset_folder(const std::string& name, std::span<const Path> roots) {
    return path_of_uri(name).value_or((roots.empty() ? Path() : roots[0]) / to_path(name));
}

Json scene_of(Session& session, const Json& parameters) {
    const Document document =
        session.workspace.document(session.path_of(parameters.at("textDocument").at("uri")));
    return document.analysis->has_scene() ? Json(session.uri_of(document.analysis->loaded().path)) : Json();
}

} // namespace glibview::language::lsp

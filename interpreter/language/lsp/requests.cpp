#include "glib/expression_tokens.hpp"
#include "language/lsp/categories.hpp"
#include "language/lsp/session.hpp"
#include "language/lsp/uri.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

// One function for each request about a document. It reads the parameters, calls the feature, and writes the
// result.
namespace glibview::language::lsp {
namespace {

struct Request {
    Session& session;
    const Json& parameters;
    Document document;

    std::size_t offset_at(const Json& position) const { return session.offset_of(*document.text, position); }
    std::size_t offset() const { return offset_at(parameters.at("position")); }
    Location range() const {
        const std::size_t start = offset_at(parameters.at("range").at("start"));
        return document.where(start, std::max(offset_at(parameters.at("range").at("end")), start) - start);
    }
};

template <class Items, class Convert>
Json json_list(const Items& items, const Convert& convert) {
    Json list = Json::array();
    for (const auto& item : items)
        list.push_back(convert(item));
    return list;
}

template <class T>
T value_or_throw(Result<T> result) {
    if (!result)
        throw RequestError(ErrorCode::request_failed, result.error());
    return *std::move(result);
}

/// A user's comment must stay text: it may not become a link, a picture or HTML.
std::string markdown_escaped(std::string_view text) {
    std::string escaped;
    for (const char c : text) {
        if (std::string_view("\\`*_[]<>#|~&$").find(c) != std::string_view::npos)
            escaped += '\\';
        escaped += c;
    }
    return escaped;
}

Json answer_hover(const Request& request) {
    const auto found = hover(request.document, request.offset());
    if (!found)
        return nullptr;
    const bool is_markdown = request.session.accepts("/textDocument/hover/contentFormat", "markdown");
    std::vector<std::string> blocks;
    if (!found->code.empty()) {
        const std::string code = fmt::to_string(fmt::join(found->code, "\n"));
        const bool is_glib = request.document.is_scene() && !code.starts_with("uniform");
        blocks.push_back(is_markdown ? fmt::format("```{}\n{}\n```", is_glib ? "glib" : "glsl", code) : code);
    }
    for (const std::string& paragraph : found->paragraphs)
        blocks.push_back(is_markdown ? markdown_escaped(paragraph) : paragraph);
    return {{"contents",
             {{"kind", is_markdown ? "markdown" : "plaintext"},
              {"value", fmt::to_string(fmt::join(blocks, "\n\n"))}}},
            {"range", request.session.range_of(found->where)}};
}

Json answer_completion(const Request& request) {
    const Completions found = complete(request.session.workspace, request.document, request.offset());
    const Json range = request.session.range_of(found.replaced);
    Json result{{"isIncomplete", found.is_incomplete}};
    result["items"] = json_list(found.items, [&](const Completion& one) {
        Json item;
        item["label"] = one.label;
        item["kind"] = names_of(one.category).completion_kind;
        item["sortText"] = fmt::format("{:02}{}", one.rank, one.label);
        if (!one.detail.empty())
            item["detail"] = one.detail;
        if (!one.documentation.empty())
            item["documentation"] = one.documentation;
        // A client finds the start of a plain name by itself.
        if (!glib::is_name(one.label) || one.category == Category::file)
            item["textEdit"] = {{"range", range}, {"newText", one.label}};
        if (one.label.starts_with('"'))
            item["filterText"] = one.label.substr(1);
        return item;
    });
    return result;
}

Json answer_signature_help(const Request& request) {
    const auto help = signature_help(request.document, request.offset());
    if (!help)
        return nullptr;
    const bool takes_offsets = request.session.supports(
        "/textDocument/signatureHelp/signatureInformation/parameterInformation/labelOffsetSupport");
    const Json signatures = json_list(help->signatures, [&](const CallSignature& signature) {
        // A label has only ASCII, so its offsets are the same in every encoding.
        const Json parameters = json_list(signature.parameters, [&](const auto& span) {
            return Json{{"label", takes_offsets
                                      ? Json::array({span.first, span.second})
                                      : Json(signature.label.substr(span.first, span.second - span.first))}};
        });
        return Json{{"label", signature.label},
                    {"documentation", signature.documentation},
                    {"parameters", parameters}};
    });
    return {{"signatures", signatures},
            {"activeSignature", help->active_signature},
            {"activeParameter", help->active_parameter}};
}

Json answer_definition(const Request& request) {
    return json_list(definitions(request.session.workspace, request.document, request.offset()),
                     [&](const Location& where) { return request.session.location_of(where); });
}

Json answer_references(const Request& request) {
    std::vector<Occurrence> found =
        references(groups_at(request.session.workspace, request.document, request.offset()));
    if (optional_member(optional_member(request.parameters, "context"), "includeDeclaration") == false)
        std::erase_if(found, [](const Occurrence& one) { return one.role == Occurrence::Role::declaration; });
    return json_list(found, [&](const Occurrence& one) { return request.session.location_of(one.where); });
}

Json answer_highlight(const Request& request) {
    const Document& document = request.document;
    const SymbolIndex& index = document.analysis->symbols();
    const Occurrence* name = index.occurrence_at(document.text, request.offset());
    if (name == nullptr)
        return nullptr;
    const SymbolGroup group{document.analysis, index.symbol_of(*name).group};
    std::vector<Occurrence> found = references({&group, 1});
    std::erase_if(found, [&](const Occurrence& one) { return one.where.file != document.text; });
    return json_list(found, [&](const Occurrence& one) {
        return Json{{"range", request.session.range_of(one.where)},
                    {"kind", one.role == Occurrence::Role::read ? 2 : 3}};
    });
}

Json answer_prepare_rename(const Request& request) {
    return request.session.range_of(value_or_throw(prepare_rename(request.document, request.offset())));
}

Json answer_rename(const Request& request) {
    return request.session.workspace_edit(
        value_or_throw(rename(request.session.workspace, request.document, request.offset(),
                              request.parameters.at("newName").get<std::string>())));
}

Json answer_links(const Request& request) {
    const Session& session = request.session;
    return json_list(
        file_links(session.workspace, request.document.text, request.document.kind),
        [&](const FileLink& link) {
            return Json{{"range", session.range_of(link.where)}, {"target", session.uri_of(link.target)}};
        });
}

Json answer_file_rename(const Session& session, const Json& parameters) {
    const Json& files = parameters.at("files");
    if (files.size() != 1)
        throw RequestError(ErrorCode::invalid_params, "files can be renamed only one at a time");
    // The new name is taken as it is spelt, since it may differ from the old one only in letter case.
    const Path to = path_of_uri(files.at(0).at("newUri").get<std::string>()).value_or(Path());
    return session.workspace_edit(
        rename_file(session.workspace, session.path_of(files.at(0).at("oldUri")), to));
}

Json outline_tree(const Session& session, const std::vector<OutlineEntry>& entries) {
    return json_list(entries, [&](const OutlineEntry& entry) {
        return Json{{"name", entry.name},
                    {"detail", entry.detail},
                    {"kind", names_of(entry.category).symbol_kind},
                    {"range", session.range_of(entry.extent)},
                    {"selectionRange", session.range_of(entry.name_place)},
                    {"children", outline_tree(session, entry.children)}};
    });
}

void add_flat_outline(const Session& session, const std::vector<OutlineEntry>& entries,
                      const std::string& container, Json& list) {
    for (const OutlineEntry& entry : entries) {
        list.push_back({{"name", entry.name},
                        {"kind", names_of(entry.category).symbol_kind},
                        {"location", session.location_of(entry.extent)},
                        {"containerName", container}});
        add_flat_outline(session, entry.children, entry.name, list);
    }
}

Json answer_outline(const Request& request) {
    if (request.session.supports("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"))
        return outline_tree(request.session, outline(request.document));
    Json list = Json::array();
    add_flat_outline(request.session, outline(request.document), "", list);
    return list;
}

Json answer_colors(const Request& request) {
    return json_list(color_swatches(request.document), [&](const ColorSwatch& swatch) {
        const glm::vec4& color = swatch.color;
        return Json{{"range", request.session.range_of(swatch.where)},
                    {"color", {{"red", color.x}, {"green", color.y}, {"blue", color.z}, {"alpha", color.w}}}};
    });
}

Json answer_color_presentation(const Request& request) {
    const auto channel = [&](const char* name) {
        return request.parameters.at("color").at(name).get<float>();
    };
    const std::size_t start = request.range().offset;
    std::vector<ColorSwatch> swatches = color_swatches(request.document);
    std::erase_if(swatches, [&](const ColorSwatch& swatch) { return swatch.where.offset != start; });
    return json_list(swatches, [&](const ColorSwatch& swatch) {
        const std::string text =
            recolored(swatch, {channel("red"), channel("green"), channel("blue"), channel("alpha")});
        return Json{{"label", text},
                    {"textEdit", {{"range", request.session.range_of(swatch.where)}, {"newText", text}}}};
    });
}

Json answer_semantic_tokens(const Request& request) {
    return encode_semantic_tokens(request.session, request.document);
}

Json answer_code_actions(const Request& request) {
    Session& session = request.session;
    const Json& only = optional_member(optional_member(request.parameters, "context"), "only");
    const auto is_wanted = [&](const char* kind) {
        return !only.is_array() || std::find(only.begin(), only.end(), Json(kind)) != only.end();
    };
    const Location range = request.range();
    Json actions = Json::array();
    for (const Diagnostic& problem : session.problems[request.document.path].all()) {
        // A fix is offered anywhere on its problem's lines, since the underline may be only one character.
        const Location& where = problem.where;
        if (!is_wanted("quickfix") || std::max(where.line(), 1) > range.end().line() ||
            std::max(where.end().line(), 1) < range.line())
            continue;
        for (const Fix& fix : problem.fixes)
            actions.push_back({{"title", fix.title},
                               {"kind", "quickfix"},
                               {"diagnostics", Json::array({session.diagnostic_of(problem)})},
                               {"isPreferred", &fix == problem.fixes.data()},
                               {"edit", session.workspace_edit(fix)}});
    }
    const bool can_make_files = session.supports("/workspace/workspaceEdit/documentChanges") &&
                                session.accepts("/workspace/workspaceEdit/resourceOperations", "create");
    for (const Action& action : control_actions(session.workspace, request.document, range.offset)) {
        if (is_wanted("refactor") && (!action.new_file || can_make_files))
            actions.push_back({{"title", action.fix.title},
                               {"kind", "refactor"},
                               {"edit", session.workspace_edit(action.fix, action.new_file)}});
    }
    return actions;
}

} // namespace

std::optional<Json> answer_request(Session& session, std::string_view method, const Json& parameters) {
    static const std::map<std::string_view, Json (*)(const Request&)> handlers{
        {"textDocument/hover", answer_hover},
        {"textDocument/completion", answer_completion},
        {"textDocument/signatureHelp", answer_signature_help},
        {"textDocument/definition", answer_definition},
        {"textDocument/references", answer_references},
        {"textDocument/documentHighlight", answer_highlight},
        {"textDocument/prepareRename", answer_prepare_rename},
        {"textDocument/rename", answer_rename},
        {"textDocument/documentLink", answer_links},
        {"textDocument/documentSymbol", answer_outline},
        {"textDocument/documentColor", answer_colors},
        {"textDocument/colorPresentation", answer_color_presentation},
        {"textDocument/semanticTokens/full", answer_semantic_tokens},
        {"textDocument/codeAction", answer_code_actions},
    };
    if (method == "workspace/willRenameFiles")
        return answer_file_rename(session, parameters);
    const auto handler = handlers.find(method);
    if (handler == handlers.end())
        return std::nullopt;
    const Path path = session.path_of(parameters.at("textDocument").at("uri"));
    return handler->second({session, parameters, session.workspace.document(path)});
}

Json server_capabilities(const Session& session) {
    constexpr auto encodings = std::to_array<const char*>({"utf-8", "utf-16", "utf-32"});
    constexpr int incremental_sync = 2;
    Json offered{
        {"positionEncoding", encodings[static_cast<std::size_t>(session.encoding)]},
        {"textDocumentSync", {{"openClose", true}, {"change", incremental_sync}, {"save", true}}},
        {"hoverProvider", true},
        {"completionProvider", {{"triggerCharacters", {".", "#", "$", "/", "\""}}}},
        {"signatureHelpProvider", {{"triggerCharacters", {"(", ",", " "}}}},
        {"definitionProvider", true},
        {"referencesProvider", true},
        {"documentHighlightProvider", true},
        {"renameProvider", true},
        {"documentSymbolProvider", true},
        {"documentLinkProvider", Json::object()},
        {"colorProvider", true},
        {"semanticTokensProvider", {{"legend", semantic_token_legend()}, {"full", true}}},
        {"workspace", {{"workspaceFolders", {{"supported", true}, {"changeNotifications", true}}}}},
    };
    // The specification allows these two forms only for a client that has asked for them.
    if (session.supports("/textDocument/rename/prepareSupport"))
        offered["renameProvider"] = {{"prepareProvider", true}};
    if (!session.capability("/textDocument/codeAction/codeActionLiteralSupport").is_null())
        offered["codeActionProvider"] = {{"codeActionKinds", Json::array({"quickfix", "refactor"})}};
    return offered;
}

} // namespace glibview::language::lsp

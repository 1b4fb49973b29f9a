#include "language/lsp/session.hpp"

#include "base/unicode.hpp"
#include "language/lsp/uri.hpp"

#include <algorithm>

namespace glibview::language::lsp {
namespace {

std::size_t units_of(const DecodedCharacter& character, PositionEncoding encoding) {
    if (encoding == PositionEncoding::utf8)
        return character.length_bytes;
    return encoding == PositionEncoding::utf16 && character.code_point > 0xFFFF ? 2 : 1;
}

std::size_t count_in(const Json& position, const char* name) {
    const Json& count = position.at(name);
    if (!count.is_number() || count < 0)
        throw RequestError(ErrorCode::invalid_params, "a position's line and character must be counts");
    return static_cast<std::size_t>(std::min(count.get<double>(), 1e9));
}

} // namespace

const Json& optional_member(const Json& object, const char* name) {
    static const Json null;
    const auto found = object.find(name);
    return found == object.end() ? null : *found;
}

const Json& Session::capability(const char* pointer) const {
    static const Json null;
    const Json::json_pointer route(pointer);
    return capabilities.contains(route) ? capabilities.at(route) : null;
}

bool Session::accepts(const char* pointer, std::string_view item) const {
    const Json& list = capability(pointer);
    return list.is_array() && std::find(list.begin(), list.end(), Json(item)) != list.end();
}

Path Session::path_of(const Json& uri) const {
    const auto& text = uri.get_ref<const std::string&>();
    if (const auto path = path_of_uri(text))
        return workspace.files().canonical(*path);
    throw RequestError(ErrorCode::invalid_params, "'" + text + "' is not a URI");
}

std::string Session::uri_of(const Path& path) const {
    const Path spelt = workspace.files().canonical(path);
    const auto open = documents.find(spelt);
    return open != documents.end() ? open->second.uri : uri_of_path(spelt);
}

std::size_t Session::units_in(std::string_view text) const {
    std::size_t units = 0;
    while (!text.empty()) {
        const DecodedCharacter character = first_character(text);
        units += units_of(character, encoding);
        text.remove_prefix(character.length_bytes);
    }
    return units;
}

std::size_t Session::line_start(const SourceFile& file, int line) const {
    const std::size_t start = file.line_start(line);
    return line == 1 && start > 0 && workspace.files().unsaved_text(file.path()) ? 0 : start;
}

std::size_t Session::offset_of(const SourceFile& file, const Json& position) const {
    const auto line = static_cast<int>(count_in(position, "line")) + 1;
    const std::size_t wanted = count_in(position, "character");
    if (line > file.line_count())
        return file.text().size();
    const std::size_t end = file.line_start(line) + file.line_text(line).size();
    std::size_t offset = line_start(file, line);
    for (std::size_t units = 0; offset < end;) {
        const DecodedCharacter character =
            first_character(std::string_view(file.text()).substr(offset, end - offset));
        units += units_of(character, encoding);
        if (units > wanted)
            break;
        offset += character.length_bytes;
    }
    return offset;
}

Json Session::range_of(const Location& where) const {
    const SourceFile& file = *where.file;
    const auto position = [&](std::size_t offset) {
        const int line = file.line_at(offset);
        const std::size_t start = line_start(file, line);
        return Json{{"line", line - 1},
                    {"character",
                     units_in(std::string_view(file.text()).substr(start, std::max(offset, start) - start))}};
    };
    const Location shown = where.offset == Location::whole ? line_location(where.file, 1) : where;
    return {{"start", position(shown.offset)}, {"end", position(shown.end().offset)}};
}

Json Session::location_of(const Location& where) const {
    return {{"uri", uri_of(where.file->path())}, {"range", range_of(where)}};
}

Json Session::workspace_edit(const Fix& fix, const std::optional<Path>& new_file) const {
    std::map<Path, Json> by_file;
    for (const TextEdit& edit : fix.edits)
        by_file[workspace.files().canonical(edit.where.file->path())].push_back(
            {{"range", range_of(edit.where)}, {"newText", edit.text}});
    if (!supports("/workspace/workspaceEdit/documentChanges")) {
        Json changes = Json::object();
        for (auto& [path, edits] : by_file)
            changes[uri_of(path)] = std::move(edits);
        return {{"changes", std::move(changes)}};
    }
    Json changes = Json::array();
    if (new_file)
        changes.push_back({{"kind", "create"}, {"uri", uri_of(*new_file)}});
    for (auto& [path, edits] : by_file) {
        const auto open = documents.find(path);
        const Json document{{"uri", uri_of(path)},
                            {"version", open == documents.end() ? Json() : open->second.version}};
        changes.push_back({{"textDocument", document}, {"edits", std::move(edits)}});
    }
    return {{"documentChanges", std::move(changes)}};
}

Json Session::diagnostic_of(const Diagnostic& problem) const {
    Json diagnostic{{"range", range_of(problem.where)},
                    {"severity", problem.severity == Severity::error     ? 1
                                 : problem.severity == Severity::warning ? 2
                                                                         : 3},
                    {"code", problem.code.name},
                    {"source", "glibview"},
                    {"message", problem.message}};
    if (!code_pages_uri.empty() && supports("/textDocument/publishDiagnostics/codeDescriptionSupport"))
        diagnostic["codeDescription"] = {{"href", code_pages_uri + "/" + problem.code.name + ".md"}};
    if (supports("/textDocument/publishDiagnostics/relatedInformation")) {
        for (const RelatedPlace& place : problem.related)
            diagnostic["relatedInformation"].push_back(
                {{"location", location_of(place.where)}, {"message", place.message}});
    }
    return diagnostic;
}

} // namespace glibview::language::lsp

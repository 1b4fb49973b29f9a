#include "glsl/syntax/directives.hpp"

#include "base/text.hpp"
#include "glsl/syntax/keywords.hpp"
#include "glsl/syntax/operators.hpp"

#include <fmt/format.h>

namespace glibview::glsl {
namespace {

bool is_tool_directive(std::string_view name) {
    return name.starts_with("iChannel") ||
           is_one_of(name, "iUniform iKeyboard iFirstPersonControls StrictCompatibility");
}

void read_version(TokenSpan line, bool is_late, Preprocessed& shader, MacroExpander& macros) {
    const auto number = line.size() > 2 ? integer_value(line[2].text) : std::nullopt;
    if (!number) {
        macros.fail(line[1], "#version needs a number, as in '#version 330 compatibility'",
                    {replacement(shader.where(line), "#version 330 compatibility")});
    } else if (!shader.version) {
        shader.version = number;
        shader.profile = line.size() > 3 ? line[3].text : "";
        shader.version_at = shader.where(line);
        shader.version_is_late = is_late;
    }
}

void read_extension(TokenSpan line, Preprocessed& shader, MacroExpander& macros) {
    if (line.size() < 5 || line[3].kind != tok::colon)
        macros.fail(line[1], "#extension is written '#extension NAME : enable'",
                    line.size() == 3 ? std::vector{insertion_after(shader.where(line), " : enable")}
                                     : std::vector<Fix>());
    else
        shader.extensions.push_back({line[2].text, line[4].text, shader.where(line[2])});
}

void refuse_directive(const Token& hash, const Token& name, const Preprocessed& shader,
                      MacroExpander& macros) {
    const std::string message = fmt::format("'#{}' is not a directive", name.text);
    if (const auto meant = closest_name(name.text, usual_directives()))
        macros.fail(name, fmt::format("{}; did you mean '{}'?", message, *meant),
                    {replacement(shader.where(name), *meant)});
    else
        macros.fail(name, message + "; in a shader, a comment starts with //",
                    {replacement(shader.where(hash), "//")});
}

} // namespace

const std::vector<std::string>& usual_directives() {
    static const std::vector<std::string> names{"define", "undef",   "ifdef",     "ifndef",  "else",  "elif",
                                                "endif",  "version", "extension", "include", "pragma"};
    return names;
}

void obey_directive(TokenSpan line, bool is_late, Preprocessed& shader, MacroExpander& macros) {
    const std::string_view name = line[1].text;
    const TokenSpan operands = line.subspan(2);
    if (name == "define")
        macros.define(line[1], operands);
    else if (name == "undef")
        macros.undefine(operands.empty() ? "" : operands[0].text);
    else if (name == "pragma")
        shader.pragmas.push_back(joined_line(operands));
    else if (name == "line")
        macros.renumber(line[1], operands);
    else if (name == "version")
        read_version(line, is_late, shader, macros);
    else if (name == "extension")
        read_extension(line, shader, macros);
    else if (name == "error")
        macros.fail(line[1], joined_line(line));
    else if (is_tool_directive(name))
        shader.tool_directives.emplace_back(line.begin() + 1, line.end());
    else if (!macros.first_error())
        refuse_directive(line[0], line[1], shader, macros);
}

} // namespace glibview::glsl

#include "render/command_fixes.hpp"

#include "base/source.hpp"
#include "base/text.hpp"

namespace glibview::render {

Location whole_command(const Location& name) {
    if (name.line() == 0)
        return {};
    const std::string_view rest =
        name.file->line_text(name.line()).substr(name.offset - name.file->line_start(name.line()));
    const std::string_view command = trimmed(rest.substr(0, std::min(rest.find('#'), rest.find("//"))));
    if (command.find_first_of("$\\") != std::string_view::npos)
        return {};
    return {name.file, name.offset, command.size()};
}

std::vector<Fix> rewrite_command(const Location& name, std::string text) {
    const Location command = whole_command(name);
    if (!command.file)
        return {};
    return {replacement(command, std::move(text))};
}

} // namespace glibview::render

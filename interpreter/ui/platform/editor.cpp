#include "ui/platform/editor.hpp"

#include "base/text.hpp"
#include "system/process.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::ui {
namespace {

struct EditorFamily {
    std::string_view names;
    std::string_view arguments;
    bool needs_terminal = false;
};

constexpr std::array editor_families{
    EditorFamily{"code code-insiders codium cursor", "--goto {file}:{line}:{column}"},
    EditorFamily{"subl sublime_text zed", "{file}:{line}:{column}"},
    EditorFamily{"gvim mvim emacs emacsclient gedit gnome-text-editor pluma geany bbedit", "+{line} {file}"},
    EditorFamily{"kate kwrite mousepad mate clion idea", "--line {line} {file}"},
    EditorFamily{"notepad++", "-n{line} -c{column} {file}"},
    EditorFamily{"vi vim nvim nano pico micro joe kak hx", "+{line} {file}", true},
};

/// Splits a command into words. A backslash is an ordinary character, as it is in Windows' paths.
CommandLine command_words(std::string_view text) {
    CommandLine words;
    char quote = 0;
    bool in_word = false;
    for (const char c : text) {
        if (quote == 0 && (c == ' ' || c == '\t')) {
            in_word = false;
            continue;
        }
        if (!std::exchange(in_word, true))
            words.emplace_back();
        if (c == quote)
            quote = 0;
        else if (quote == 0 && (c == '"' || c == '\''))
            quote = c;
        else
            words.back() += c;
    }
    return words;
}

/// Fills in {file}, {line} and {column} in one pass, so that braces in the file's name stay as they are.
std::string with_place(std::string_view word, const FilePlace& place) {
    const std::array<std::pair<std::string_view, std::string>, 3> fields{
        {{"{file}", to_utf8(place.file)},
         {"{line}", std::to_string(place.line)},
         {"{column}", std::to_string(place.column)}}};
    std::string filled;
    while (!word.empty()) {
        const auto field =
            std::ranges::find_if(fields, [&](const auto& f) { return word.starts_with(f.first); });
        filled += field == fields.end() ? word.substr(0, 1) : field->second;
        word.remove_prefix(field == fields.end() ? 1 : field->first.size());
    }
    return filled;
}

EditorFamily family_of(std::string_view program) {
    const std::string name =
        lower_case(to_utf8(to_path(program.substr(program.find_last_of("/\\") + 1)).stem()));
    for (const EditorFamily& family : editor_families) {
        if (std::ranges::count(split(family.names, " "), name) > 0)
            return family;
    }
    return {"", "{file}"};
}

std::vector<std::string> common_editors() {
    if (system::this_system == system::System::windows) {
        const std::string programs = system::environment_variable("ProgramFiles");
        return {fmt::format(R"("{}\Programs\Microsoft VS Code\Code.exe")",
                            system::environment_variable("LOCALAPPDATA")),
                fmt::format(R"("{}\Microsoft VS Code\Code.exe")", programs),
                fmt::format(R"("{}\Notepad++\notepad++.exe")", programs), "notepad"};
    }
    if (system::this_system == system::System::macos)
        return {"code", "'/Applications/Visual Studio Code.app/Contents/Resources/app/bin/code'", "subl",
                "open -t"};
    return {"code", "codium", "subl", "kate", "gnome-text-editor", "gedit", "geany", "mousepad", "xdg-open"};
}

Status start_program(const CommandLine& command) {
    const system::ProcessResult result = system::start_detached({command});
    return result.started() ? Status() : Failure{result.description};
}

} // namespace

CommandLine editor_command(std::string_view editor, const FilePlace& place, system::System system) {
    std::error_code ignored;
    // A path to a program may have spaces with no quotes.
    const bool is_bare_path = std::filesystem::is_regular_file(to_path(editor), ignored);
    CommandLine command = is_bare_path ? CommandLine{std::string(editor)} : command_words(editor);
    if (command.empty())
        return {};
    if (editor.find("{file}") == std::string_view::npos) {
        const EditorFamily family = family_of(command.front());
        if (family.needs_terminal && system != system::System::linux_or_bsd)
            return {};
        if (family.needs_terminal)
            command.insert(command.begin(), {"x-terminal-emulator", "-e"});
        for (const std::string_view argument : split(family.arguments, " "))
            command.emplace_back(argument);
    }
    for (std::string& word : command)
        word = with_place(word, place);
    return command;
}

Status open_in_editor(const FilePlace& place) {
    if (const std::string chosen = system::environment_variable("GLIBVIEW_EDITOR"); !chosen.empty()) {
        const CommandLine command = editor_command(chosen, place, system::this_system);
        if (command.empty())
            return Failure{"GLIBVIEW_EDITOR must name an editor that has a window of its own"};
        return start_program(command);
    }
    std::vector<std::string> editors = common_editors();
    editors.insert(editors.begin(),
                   {system::environment_variable("VISUAL"), system::environment_variable("EDITOR")});
    for (const std::string& editor : editors) {
        const CommandLine command = editor_command(editor, place, system::this_system);
        if (!command.empty() && start_program(command))
            return {};
    }
    return Failure{"found no editor; set the environment variable GLIBVIEW_EDITOR to your editor's command"};
}

Status open_in_viewer(const Path& file) {
    constexpr std::array openers{"xdg-open", "open", "explorer"};
    return start_program(
        {openers[static_cast<std::size_t>(system::this_system)], to_utf8(system::absolute_path(file))});
}

} // namespace glibview::ui

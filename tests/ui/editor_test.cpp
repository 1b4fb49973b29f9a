#include "ui/platform/editor.hpp"

#include <gtest/gtest.h>

namespace glibview::ui {
namespace {

TEST(EditorCommand, TellsEachEditorTheLineInItsOwnWay) {
    const std::vector<std::pair<std::string, CommandLine>> rows{
        {"code --wait", {"code", "--wait", "--goto", "/a b.frag:14:22"}},
        {"/opt/bin/subl", {"/opt/bin/subl", "/a b.frag:14:22"}},
        {"kate", {"kate", "--line", "14", "/a b.frag"}},
        {R"("C:\Program Files\Notepad++.EXE")",
         {R"(C:\Program Files\Notepad++.EXE)", "-n14", "-c22", "/a b.frag"}},
        {"vim", {"x-terminal-emulator", "-e", "vim", "+14", "/a b.frag"}},
        {"  unheard-of  ", {"unheard-of", "/a b.frag"}},
        {"kitty nvim '+call cursor({line}, {column})' {file}",
         {"kitty", "nvim", "+call cursor(14, 22)", "/a b.frag"}},
        {"", {}},
    };
    for (const auto& [editor, expected] : rows)
        EXPECT_EQ(editor_command(editor, {"/a b.frag", 14, 22}, system::System::linux_or_bsd), expected)
            << editor;
}

TEST(EditorCommand, AFilesNameStaysOneArgumentAsItIs) {
    const std::string name = "/x; $(y) \"{line}\" 'z'.frag";
    EXPECT_EQ(editor_command("gedit", {to_path(name), 3, 1}, system::System::linux_or_bsd),
              (CommandLine{"gedit", "+3", name}));
}

TEST(EditorCommand, PassesOverATerminalEditorWhereNoTerminalCanBeOpened) {
    EXPECT_EQ(editor_command("nano", {"/a.frag"}, system::System::macos), CommandLine());
}

} // namespace
} // namespace glibview::ui

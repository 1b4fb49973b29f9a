#include "glib/parser.hpp"

#include "glib/syntax_tree.hpp"
#include "support/messages.hpp"

#include <gtest/gtest.h>

namespace glibview::test {
namespace {

struct Parsed {
    std::string commands; ///< The commands in one canonical spelling, separated by "; ".
    std::string messages;
};

std::string spelt(const glib::WrittenValue& value) {
    std::string text = value.bracket == 0 ? "" : std::string(" ") + value.bracket;
    for (const glib::Number& number : value.numbers)
        text += fmt::format(" {}", number.value);
    return text;
}

Parsed parsed(const std::string& text) {
    Diagnostics diagnostics;
    std::string commands;
    glib::parse(make_source("a.glib", text), diagnostics, [&](const glib::Command& command) {
        commands += fmt::format("{}{}{}", commands.empty() ? "" : "; ", command.spec->name,
                                spelt({0, command.numbers}));
        for (const glib::Word& word : command.words)
            commands += fmt::format(" '{}'", word.text);
        for (const glib::Assignment& assignment : command.assignments)
            commands += " " + assignment.uniform.text + spelt(assignment.value);
        for (const glib::WrittenValue& value : command.values)
            commands += spelt(value);
    });
    return {commands, messages(diagnostics)};
}

TEST(Parser, AcceptsCommonSpellingsWithoutAWarning) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"##OpenGL GLIB\nsPhErE", "Sphere 1 60 60"},
        {"Persp 70 // wide\nCube 1 # small", "Perspective 70; Box 1 2 2"},
        {"\xEF\xBB\xBFSphere\t2\r\nTeapot\rFlat", "Sphere 2 60 60; Teapot; Flat"},
        {"Translate 1e-3, .5f, -2.", "Translate 0.001 0.5 -2"},
        {"Translate \xE2\x80\x93"
         "1\xC2\xA0"
         "2 3",
         "Translate -1 2 3"},
        {"Scale 2\nScale 1 2 3", "Scale 2; Scale 1 2 3"},
        {"Color [1 .5 0]", "Color 1 0.5 0 1"},
        {"LookAt 0,0,2  0,0,0  0,1,0", "LookAt 0 0 2 0 0 0 0 1 0"},
        {"DepthTest off\nBlend ON", "DepthTest 0; Blend 1"},
        {"# a comment \\\nTeapot", "Teapot"},
        {"#+ Circle 2\n#++++++", "Circle 2 64"},
        {"Obj ..\\models\\cow(1).obj", "Obj '..\\models\\cow(1).obj'"},
        {"Obj \"my #1 cow.obj\"", "Obj 'my #1 cow.obj'"},
        {"Texture2D 5 64 32\nTexture2D 6 2.bmp", "Texture2D 5 64 32; Texture2D 6 '2.bmp'"},
        {"Geometry", "Geometry"},
        {"MessageBox Move it back, please", "MessageBox 'Move it back, please'"},
        {"glBegin( GL_LINES );\nglColor3f(1,0,0); glVertex2f( -0.7, -0.5 );",
         "glBegin 'GL_LINES'; Color 1 0 0 1; glVertex -0.7 -0.5 0 1"},
        {"Program P a 7 b <0 .5 1> c <true> d {1, 0, 0} e [1 2]",
         "Program 'P' a 7 b < 0 0.5 1 c < 1 d { 1 0 0 e [ 1 2"},
        {"Program Cold Giraffe Color {1 1 1}", "Program 'Cold Giraffe' Color { 1 1 1"},
        {"Program P \\  \n a 1 \\ # why\n b 2", "Program 'P' a 1 b 2"},
        {"Program P a 1 \\\n\nSphere 2", "Program 'P' a 1; Sphere 2 60 60"},
        {"Program P \\\n# a 1 \\\n b 2", "Program 'P' b 2"},
        {"Program P a 1 \\\n# b 2\nSphere 2", "Program 'P' a 1; Sphere 2 60 60"},
        {"Program P uWeights[2] .5 uLight[1 2 3]", "Program 'P' uWeights[2] 0.5 uLight [ 1 2 3"},
        {"Keytimes uA 0 .1  2 {1 0 0}", "Keytimes 'uA' 0 0.1 2 { 1 0 0"},
    };
    for (const auto& [text, commands] : cases) {
        EXPECT_EQ(parsed(text).commands, commands) << text;
        EXPECT_EQ(parsed(text).messages, "") << text;
    }
}

TEST(Parser, WarnsOfEachGuess) {
    const std::vector<std::array<std::string, 3>> cases{
        {"Sphere 0.05.", "Sphere 0.05 60 60", "1:8: warning: '0.05.' is read as 0.05"},
        {"Sphere one", "Sphere 0 60 60", "1:8: warning: 'one' is not a number; it is read as 0"},
        {"QuadBox 0", "QuadBox 1", "1:9: warning: QuadBox's planes is a count, so 0 is taken as 1"},
        {"Teapot 2", "Teapot", "1:8: warning: an extra argument is ignored; write 'Teapot'"},
        {"Translate 1 2", "",
         "1:1: warning: Translate needs 3 numbers but has 2, so it is skipped; write 'Translate x y z'"},
        {"Obj my cow.obj", "Obj 'my'",
         "1:8: warning: an extra argument is ignored; write 'Obj file', with quotes around a name that has "
         "spaces"},
        {"Program P a <0 . 1 2>", "Program 'P' a < 0 1 2", "1:16: warning: a stray '.' is ignored"},
        {"Program P a <0 1 2 b 3", "Program 'P' a < 0 1 2 b 3", "1:13: warning: this '<' has no '>'"},
        {"Program P a 1 2", "Program 'P' a 1",
         "1:15: warning: this number has no uniform, and is ignored; a vector is written [x y z]"},
        {"Program P a 1 \\\nTeapot", "Program 'P' a 1",
         "2:1: warning: 'Teapot' has no value, and is ignored; if it is a command, remove the '\\' before "
         "it"},
    };
    for (const auto& [text, commands, message] : cases) {
        EXPECT_EQ(parsed(text).commands, commands) << text;
        EXPECT_EQ(parsed(text).messages, message) << text;
    }
}

TEST(Parser, ExplainsEachError) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"Shpere 1", "1:1: error: unknown command 'Shpere'; did you mean 'Sphere'?"},
        {"Dodecahedron", "1:1: error: unknown command 'Dodecahedron'"},
        {"Lidar a.lidar", "1:1: error: glibview lacks glman's command 'Lidar'"},
        {"lidar hills.txt", "1:1: error: glibview lacks glman's command 'lidar'"},
        {"Program P a 1\n  uTol <0 0 1>",
         "2:3: error: the uniform 'uTol' is cut off from its Program; end the line before it with '\\'"},
        {"Program P a 1\nScale <0 1 2>",
         "2:1: error: the uniform 'Scale' is cut off from its Program; end the line before it with '\\'"},
        {"Program P uA <? ? ?>", "1:14: error: fill in each '?' with a number: a slider is <min value max>"},
        {"Program P uA <0,01 0.1 1>",
         "1:15: error: '0,01' is ambiguous: a decimal comma, or two numbers? Write '0.01' or '0, 01'"},
        {"Program P uA <>", "1:14: error: there is no number between these brackets"},
        {"Obj", "1:1: error: Obj lacks its file; write 'Obj file'"},
        {"DepthTest maybe", "1:11: error: DepthTest takes on or off, not 'maybe'"},
        {"Sphere nan", "1:8: error: 'nan' is not a finite number"},
        {"Scale 1e39", "1:7: error: '1e39' is not a finite number"},
        {"Sphere 1 -5 5", "1:10: error: Sphere's slices must be from 1 to the limit of 100000, not -5"},
        {"Texture2D 999 a.bmp", "1:11: error: Texture2D's unit must be from 0 to the limit of 191, not 999"},
    };
    for (const auto& [text, message] : cases)
        EXPECT_EQ(parsed(text).messages, message) << text;
}

TEST(SyntaxTree, KeepsWhatAnErrorLeavesOutOfTheScene) {
    const std::string text = "Shpere 1 # round\nTranslate 1 \nProgram P a 1 \\ // more\n  \n\nFlat";
    const glib::SyntaxTree tree = glib::parse_tree(make_source("a.glib", text));
    ASSERT_EQ(tree.statements.size(), 4);
    EXPECT_EQ(tree.statements[0].spec, nullptr);
    EXPECT_EQ(tree.statements[1].spec->name, "Translate");
    EXPECT_FALSE(tree.statements[1].command);
    EXPECT_EQ(tree.statements[2].extent().text(), "Program P a 1");
    ASSERT_EQ(tree.comments.size(), 2);
    EXPECT_EQ(tree.comments[1].text(), "// more");
    EXPECT_EQ(tree.statement_at(text.find("\nProgram")), &tree.statements[1]);
    EXPECT_EQ(tree.statement_at(text.find("\n\nFlat")), &tree.statements[2]);
    EXPECT_EQ(tree.statement_at(text.find("\nFlat")), nullptr);
}

TEST(Parser, GoesOnAfterAnError) {
    const Parsed result = parsed("Shpere\nTeapot\nObj\nFlat");
    EXPECT_EQ(result.commands, "Teapot; Flat");
    EXPECT_EQ(result.messages, "1:1: error: unknown command 'Shpere'; did you mean 'Sphere'?\n"
                               "3:1: error: Obj lacks its file; write 'Obj file'");
}

} // namespace
} // namespace glibview::test

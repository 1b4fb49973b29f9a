#include "base/diagnostics.hpp"

#include "base/limits.hpp"
#include "base/memory_files.hpp"

#include <gmock/gmock.h>

namespace glibview::test {
namespace {

TEST(Diagnostics, HaveTheFormThatEditorsFollow) {
    const Source source = make_source("oval.frag", "void main() {\n    float t = uTole;\n");
    EXPECT_EQ(to_string(Diagnostic{"'uTole' undeclared", {source, 28, 5}, {}}),
              "oval.frag:2:15: error: 'uTole' undeclared\n"
              "    2 |     float t = uTole;\n"
              "      |               ^~~~~\n");
}

TEST(Diagnostics, CountLinesWithAnyEndingAndColumnsInCharacters) {
    const Source source = make_source("a.glib", "\xEF\xBB\xBFone\r\ntwo\rthree\n\xC3\xA9 x");
    const Location x{source, source->text().find('x'), 1};
    EXPECT_EQ(x.line(), 4);
    EXPECT_EQ(x.column(), 3);
    EXPECT_EQ(source->line_text(1), "one");
}

TEST(Diagnostics, DropRepeatsButNeverAnErrorForWarnings) {
    Diagnostics diagnostics;
    for (int i = 0; i < 1000; ++i)
        diagnostics.warning({}, {}, std::to_string(i / 2));
    diagnostics.error({}, {}, "the one that matters");
    EXPECT_EQ(diagnostics.count(Severity::warning), limits::diagnostics);
    EXPECT_EQ(diagnostics.all()[1].message, "1");
    EXPECT_TRUE(diagnostics.has_errors());
}

TEST(Sources, ThatAreNotPlainTextAreRefusedByName) {
    MemoryFiles files;
    const std::vector<std::pair<std::string, std::string>> cases{
        {std::string("\xFF\xFES\0p\0", 6), "is saved as UTF-16"},
        {std::string("S\0p\0", 4), "is binary or UTF-16"},
        {"{\\rtf1\\ansi Sphere}", "is saved as rich text"},
    };
    for (const auto& [bytes, message] : cases) {
        files.write("a.glib", bytes);
        EXPECT_THAT(read_source(files, "a.glib").error(), testing::HasSubstr(message));
    }
}

TEST(Fixes, AreAppliedTogetherInAnyOrder) {
    const Source file = make_source("a.frag", "void main() {\r\n\tx = difuse;;\r\n}");
    const Source other = make_source("b.frag", file->text());
    const Location name{file, file->text().find("difuse"), 6};
    std::vector<TextEdit> edits;
    for (const Fix& fix :
         {removal({file, name.end().offset + 1, 1}), insertion_after(name, ".r"),
          replacement(name, "diffuse"), line_insertion_above(name, "float x;"), removal({other, 0, 4})})
        edits.push_back(fix.edits.at(0));
    EXPECT_EQ(edited_text(*file, edits), "void main() {\r\n\tfloat x;\r\n\tx = diffuse.r;\r\n}");
    EXPECT_EQ(replacement(name, "diffuse").title, "Write 'diffuse'");
}

} // namespace
} // namespace glibview::test

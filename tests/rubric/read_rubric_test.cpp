#include "base/memory_files.hpp"
#include "base/text.hpp"
#include "rubric/measures/measures.hpp"
#include "rubric/rubric.hpp"
#include "support/scratch_folder.hpp"

#include <gmock/gmock.h>

namespace glibview::rubric::read_test {
namespace {

using testing::HasSubstr;

const std::string head =
    "[uniforms]\nuSize = []\n[regions]\nmiddle = { circle = [0.5, 0.5, 0.1] }\n[pictures]\n";
const std::string criterion = "[[criterion]]\nname = \"A\"\npoints = 1\n";

class ReadRubric : public testing::Test {
protected:
    std::shared_ptr<const Rubric> read(const std::string& text) {
        files.write("r.toml", text);
        diagnostics = {};
        return read_rubric(files, "r.toml", {}, diagnostics);
    }

    /// Expects one error. If it has a fix, the rubric must be right once that is applied.
    void expect_error(const std::string& text, const std::string& expected) {
        SCOPED_TRACE(text);
        EXPECT_EQ(read(text), nullptr);
        ASSERT_EQ(diagnostics.all().size(), 1) << to_string(diagnostics);
        const Diagnostic error = diagnostics.all().front();
        EXPECT_THAT(headline(error), HasSubstr(expected));
        if (!error.fixes.empty()) {
            EXPECT_NE(read(edited_text(*error.where.file, error.fixes.front().edits)), nullptr)
                << to_string(diagnostics);
        }
    }

    MemoryFiles files;
    Diagnostics diagnostics;
};

TEST_F(ReadRubric, EachMistakeInAPictureIsOneLocatedError) {
    files.write("broken.glib", "Sphere\nObj cow.obj\n");
    files.write("empty.glib", "Color 1 0 0\n");
    for (const auto& [picture, expected] : std::map<std::string, std::string>{
             {"a = { uSiez = 1 }", "6:7: error: unknown key 'uSiez'; did you mean 'uSize'?"},
             {"a = { uOther = 1 }", "6:7: error: unknown key 'uOther'; if it is a uniform, add"},
             {"a = { uSize = \"0.5\" }", "6:15: error: a number has no quotes"},
             {"a = { uSize.at = 50 }", "6:18: error: 'at' needs a number from 0 to 1"},
             {"a = { uSize.time = 2 }", "6:13: error: unknown key 'time'; did you mean 'times'?"},
             {"a = { uSize = nan }", "6:15: error: 'uSize' needs a number"},
             {"a = { like = \"a\" }", "6:15: error: no picture above this one is called 'a'"},
             {"a = { stage = \"spere\" }", "6:16: error: a stage is a .glib file or one of"},
             {"a = { stage = \"none.glib\" }", "6:16: error: "},
             {"a = { stage = \"broken.glib\" }", "broken.glib:2:5: error: "},
             {"a = { stage = \"empty.glib\" }", "empty.glib: error: a stage needs a shape"},
             {"a = { texture = \"ramp\" }", "6:18: error: the built-in texture is called 'builtin:ramp'"},
             {"a = { or = [1] }", "6:13: error: 'or' must be a table"},
             {"a = 1", "6:5: error: 'a' must be a table"},
             {"a-b = {}", "6:1: error: a condition can't use the name 'a-b'"},
             {"a = { uSize = .5 }", "6:15: error: this is not correct TOML"},
             {"é = {}", "6:1: error: this is not correct TOML"},
             {"a =\xC2\xA0{}", "6:4: error: this is a no-break space"},
             {"[[[", "error: this is not correct TOML"},
             {"a = { stage = “flat” }", "6:15: error: this quote is curly"},
         })
        expect_error(head + picture + "\n" + criterion, expected);
}

TEST_F(ReadRubric, EachMistakeInACriterionIsOneLocatedError) {
    for (const auto& [line, expected] : std::map<std::string, std::string>{
             {"require = 'spot(plain) > 1'", "10:12: error: unknown function 'spot'; did you mean 'spots'?"},
             {"require = 'spots(plian) > 1'", "10:18: error: [pictures] has no picture 'plian'"},
             {"require = 'red(plain, midle) > 1'", "10:23: error: [regions] has no region 'midle'"},
             {"require = 'spots(plain, plain) > 1'", "10:12: error: 'spots' takes 1 argument, not 2"},
             {"require = 'spots(2) > 1'", "10:18: error: the name of a picture must go here"},
             {"require = 'spots(plain) = 1'", "10:25: error: an expression can't assign"},
             {"require = 'spots(plain) >'",
              "10:12: error: this expression ends too early; a number is missing"},
             {"require = 'spots(plain)'", "10:12: error: this is a number, and not true or false"},
             {"require = '1 < spots(plain) < 3'", "10:12: error: comparisons can't be chained"},
             {"require = 'plain > 1'", "10:12: error: 'plain' is not a number"},
             {"require = '2 > 1'", "10:12: error: this measures no picture"},
             {"require = 'probe(plain, 1) > 1'", "10:25: error: a shader's variable must go here"},
             {"require = '''\n  spots(plain) > 1 and'''",
              "11:20: error: an operator is missing before 'and'"},
             {"review_if = 'spots(plain) > 1'", "10:14: error: 'review_if' applies when"},
             {"requires = 'spots(plain) > 1'",
              "10:1: error: unknown key 'requires'; did you mean 'require'?"},
             {"needs = 'A'", "10:10: error: no criterion above this one is called 'A'"},
             {"without = 'integer-divison'", "10:12: error: no message has the code"},
             {criterion, "11:8: error: a criterion above already has this name"},
             {"[[criterion]]\nname = 'B'", "10:1: error: this criterion needs the key 'points'"},
         })
        expect_error(head + "plain = {}\n" + criterion + line, expected);
    expect_error("[[criterions]]\nname = 'A'\npoints = 1", "1:3: error: unknown key 'criterions'");
    expect_error("", "r.toml: error: this rubric has no criteria");
    expect_error("[regions]\na = { box = [0.5, 0, 0.2, 1] }\n" + criterion,
                 "2:13: error: a box is [left, bottom");
    std::string nested = "a";
    while (nested.size() < 60'000)
        nested += ".a";
    expect_error(nested + " = 1", "a rubric can have at most");
}

TEST_F(ReadRubric, WindowsLineEndsAndAByteOrderMarkChangeNothing) {
    const auto rubric = read(
        "\xEF\xBB\xBFtitle = 'é'\r\n[pictures]\r\na = {}\r\n[[criterion]]\r\nname = 'A'\r\npoints = 2.5\r\n"
        "require = ['''\r\nred(a) > 0''', \"blue(a) < 1\"] # é\r\n");
    ASSERT_NE(rubric, nullptr) << to_string(diagnostics);
    EXPECT_EQ(rubric->possible_points(), 2.5);
    EXPECT_EQ(rubric->criteria.front().requirements.back().where.text(), "blue(a) < 1");
}

TEST_F(ReadRubric, ListsTheFilesOfItsStagesAndIgnoresTheirShaders) {
    files.write("stages/a.glib", "Fragment solution.frag\nProgram P\nObj tri.obj\n");
    files.write("stages/tri.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    const auto rubric = read("[pictures]\na = { stage = 'stages/a.glib' }\n" + criterion);
    ASSERT_NE(rubric, nullptr) << to_string(diagnostics);
    EXPECT_THAT(rubric->stage_files, testing::ElementsAre(Path("stages/a.glib")));
    EXPECT_THAT(rubric->asset_files, testing::ElementsAre(Path("stages/tri.obj")));
}

TEST_F(ReadRubric, TheManualHasEveryMeasureAndARightFirstExample) {
    const std::string manual = test::contents_of(test::project_file("docs/instructors/rubrics.md"));
    for (const Measure& measure : all_measures())
        EXPECT_THAT(manual, HasSubstr("`" + std::string(measure.name) + "(p"));
    const std::size_t start = manual.find("```toml\n") + 8;
    EXPECT_NE(read(manual.substr(start, manual.find("```", start) - start)), nullptr)
        << to_string(diagnostics);
}

} // namespace
} // namespace glibview::rubric::read_test

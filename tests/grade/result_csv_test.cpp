#include "grade/report/report.hpp"

#include <gmock/gmock.h>

namespace glibview::test::csv {
namespace {

std::string first_cell(const std::string& name) {
    const grade::SceneResult result;
    const std::array students{grade::StudentResult{{{name, "ID"}}, false, {&result}}};
    const std::string csv = grade::results_as_csv(students, false);
    const std::size_t start = csv.find('\n') + 1;
    return csv.substr(start, csv.find(",ID,") - start);
}

TEST(Csv, StartsAsExcelNeeds) {
    EXPECT_THAT(
        grade::results_as_csv({}, false),
        testing::AllOf(testing::StartsWith("\xEF\xBB\xBFstudent,id,status,"), testing::EndsWith("\r\n")));
}

TEST(Csv, NoCellIsAFormula) {
    EXPECT_EQ(first_cell("=1+1"), "'=1+1");
    EXPECT_EQ(first_cell("@a"), "'@a");
    EXPECT_EQ(first_cell("\t-2"), "    '-2");
    EXPECT_EQ(first_cell("\n+2"), " '+2");
    EXPECT_EQ(first_cell("a;=b"), "\"a;'=b\"");
    EXPECT_EQ(first_cell("lee-ann"), "lee-ann");
}

TEST(Csv, ACellStaysOneCellOfValidText) {
    EXPECT_EQ(first_cell("Doe, \"J\"\nZoë"), "\"Doe, \"\"J\"\" Zoë\"");
    EXPECT_EQ(first_cell("caf\xE9s"), "caf\xEF\xBF\xBDs");
}

} // namespace
} // namespace glibview::test::csv

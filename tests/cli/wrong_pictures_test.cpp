// Each folder of wrong_pictures/ has a scene that draws, with one mistake from a public report, and in fixed/
// the files that correct it. expected.tsv gives the lines at which the mistake is or shows. Its labels are
// model-labelled.

#include "base/text.hpp"
#include "support/program.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test::wrong_pictures {
namespace {

/// The diagnostics of each scene.glib below a folder, by the name of the scene's own folder.
std::map<std::string, nlohmann::json> check_all(const Path& folder, const std::vector<std::string>& names) {
    std::vector<std::string> arguments{"check", "--json", "--size=64x64"};
    for (const std::string& name : names)
        arguments.push_back(name + "/scene.glib");
    const nlohmann::json report = nlohmann::json::parse(run_glibview(arguments, folder).output);
    std::map<std::string, nlohmann::json> found;
    for (const nlohmann::json& scene : report.at("scenes"))
        found[to_utf8(to_path(scene.at("path").get<std::string>()).parent_path())] = scene.at("diagnostics");
    return found;
}

class WrongPictures : public testing::Test {
protected:
    void SetUp() override {
        const std::string table = contents_of(cases / "expected.tsv");
        for (const std::string_view row : split(table, "\r\n")) {
            const std::vector<std::string_view> columns = split(row, "\t");
            names.emplace_back(columns.at(0));
            places[names.back()] = columns.at(1) == "quiet" ? "" : columns.at(2);
        }
        ASSERT_EQ(names.size(), 38);
    }

    const Path cases = project_file("tests/cli/wrong_pictures");
    std::vector<std::string> names;
    std::map<std::string, std::string> places; ///< Such as "a.vert:12,a.frag:17". Empty for no message.
};

TEST_F(WrongPictures, EachIsNamedAtItsLine) {
    const auto found = check_all(cases, names);
    for (const auto& [name, expected] : places) {
        std::vector<std::string> named;
        for (const nlohmann::json& diagnostic : found.at(name))
            named.push_back(fmt::format("{}:{}",
                                        to_utf8(to_path(diagnostic.at("file").get<std::string>()).filename()),
                                        diagnostic.at("line").get<int>()));
        if (expected.empty())
            EXPECT_THAT(named, testing::IsEmpty()) << name;
        else
            EXPECT_THAT(named, testing::Contains(testing::AnyOfArray(split(expected, ",")))) << name;
    }
}

TEST_F(WrongPictures, NoCorrectedOneGetsAWarning) {
    const ScratchFolder folder;
    using enum std::filesystem::copy_options;
    std::filesystem::copy(cases, folder.path(), recursive);
    for (const std::string& name : names)
        std::filesystem::copy(cases / name / "fixed", folder / name, recursive | overwrite_existing);
    const auto found = check_all(folder.path(), names);
    for (const std::string& name : names) {
        for (const nlohmann::json& diagnostic : found.at(name))
            EXPECT_EQ(diagnostic.at("severity"), "note") << name << ": " << diagnostic.at("message");
    }
}

} // namespace
} // namespace glibview::test::wrong_pictures

// Puts each slip of space_slips.txt and slips.txt into a program that is right, and follows the advice that
// it gets.

#include "base/text.hpp"
#include "debug/checks/frame_checker.hpp"
#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "support/program.hpp"
#include "system/disk.hpp"

#include <gmock/gmock.h>

#include <algorithm>
#include <sstream>

namespace glibview::test::space_checks {
namespace {

struct Program {
    std::string name;
    std::map<std::string, std::string> files;
    std::string slips;
};

void PrintTo(const Program& program, std::ostream* stream) {
    *stream << program.name;
}

std::vector<Program> read_programs(const std::string& table_name) {
    std::vector<Program> programs;
    std::istringstream table(contents_of(project_file("tests/debug/" + table_name)));
    std::string part;
    for (std::string line; std::getline(table, line);) {
        if (line.starts_with("== "))
            programs.push_back({line.substr(3)});
        else if (line.starts_with("-- "))
            part = line.substr(3);
        else if (!programs.empty())
            (part == "slips" ? programs.back().slips : programs.back().files[part]) += line + "\n";
    }
    return programs;
}

class FrameChecks : public testing::Test {
protected:
    void SetUp() override {
        auto made = render::HeadlessContext::create();
        ASSERT_TRUE(made) << made.error();
        context = std::move(*made);
    }

    /// All the diagnostics of a scene, from loading it to checking its frame.
    Diagnostics check(const std::map<std::string, std::string>& files) {
        for (const auto& [name, text] : files)
            folder.write(name, text);
        const auto loaded = load::Loader(system::disk(), {}).load(folder / "a.glib");
        Diagnostics found = loaded->diagnostics;
        gpu = render::prepare_scene(context->driver(), loaded, gpu.get(), found);
        const auto inspector = debug::make_inspector(gpu);
        debug::FrameChecker checker(*inspector, {.size = {64, 64}});
        while (!checker.is_complete())
            checker.step();
        found.append(checker.confirmed());
        return found;
    }

    std::unique_ptr<render::HeadlessContext> context;
    std::shared_ptr<render::GpuScene> gpu;
    ScratchFolder folder;
};

class SlipTable : public FrameChecks, public testing::WithParamInterface<Program> {
protected:
    void try_slip(std::string_view slip) {
        SCOPED_TRACE(slip);
        std::vector<std::string_view> parts = split(slip, "|");
        ASSERT_EQ(parts.size(), 4);
        std::ranges::transform(parts, parts.begin(), trimmed);
        std::map<std::string, std::string> files = GetParam().files;
        std::string& text = files.at(std::string(parts[1]));
        const std::size_t offset = text.find(parts[2]);
        ASSERT_NE(offset, std::string::npos);
        text.replace(offset, parts[2].size(), parts[3]);

        const Diagnostics found = check(files);
        SCOPED_TRACE(to_string(found));
        ASSERT_EQ(found.all().size(), parts[0] == "quiet" ? 0 : 1);
        for (const Diagnostic& finding : found.all()) {
            EXPECT_EQ(finding.code.name, parts[0]);
            EXPECT_EQ(finding.severity, parts[0] == "cube-map-space" ? Severity::note : Severity::warning);
            // A control that does nothing, and a comma that drops a value, are proved without drawing.
            if (parts[0] != "comma-operator" && (parts[0] != "unused-result" || !finding.fixes.empty())) {
                EXPECT_THAT(finding.message, testing::HasSubstr("% of the drawn pixels"));
            }
            ASSERT_EQ(finding.where.file->path().filename(), parts[1]);
            EXPECT_EQ(finding.where.line(), finding.where.file->line_at(offset));
            if (finding.fixes.empty()) {
                EXPECT_THAT(parts[0], testing::AnyOf("unused-result", "texture-seam"));
                continue;
            }
            text = edited_text(*finding.where.file, finding.fixes[0].edits);
            // A normal that had w = 1 may then show that its matrix skews it, which is a second mistake.
            const Diagnostics after = check(files);
            for (const Diagnostic& left : after.all())
                EXPECT_TRUE(parts[0] == "wrong-w" && left.code.name == "skewed-normal") << to_string(left);
        }
    }
};

TEST_P(SlipTable, NameEachSlipAtItsLineAndFixIt) {
    EXPECT_EQ(to_string(check(GetParam().files)), "");
    for (const std::string_view slip : split(GetParam().slips, "\n"))
        try_slip(slip);
}

TEST_F(FrameChecks, AMistakeThatIsHiddenFromTheFrontShowsInATurnedView) {
    std::map<std::string, std::string> files = read_programs("space_slips.txt").front().files;
    files["a.glib"] = "LookAt 0 0 4  0 0 0  0 1 0\nVertex a.vert\nFragment a.frag\n"
                      "Program P  uLightX 3  uLightY 4  uLightZ 2\nSphere 1 9 9\n";
    const std::string matrix = "gl_NormalMatrix * ";
    files["a.vert"].erase(files["a.vert"].find(matrix), matrix.size());
    EXPECT_THAT(to_string(check(files)),
                testing::ContainsRegex("a.vert:7:20: warning: .* from another side"));
}

TEST_F(FrameChecks, AControlThatALocalHidesPointsAtTheLocal) {
    const Diagnostics found = check(
        {{"a.glib", "LookAt 0 0 3  0 0 0  0 1 0\nFragment a.frag\nProgram P  uRed <0 1 1>\nSphere 1 9 9\n"},
         {"a.frag", "uniform float uRed;\nvoid main() {\nfloat uRed = .5;\ngl_FragColor = vec4(uRed, 0., 0., "
                    "1.); }\n"}});
    ASSERT_EQ(found.all().size(), 1);
    EXPECT_EQ(found.all()[0].code.name, "dead-control");
    EXPECT_EQ(found.all()[0].related.back().where.line(), 3);
}

TEST_F(FrameChecks, ALocalThatHidesTheColorGivesOneMessageWithAFix) {
    const Diagnostics found =
        check({{"a.glib", "LookAt 0 0 3  0 0 0  0 1 0\nFragment a.frag\nProgram P\nSphere 1 9 9\n"},
               {"a.frag", "#version 330\nout vec4 color;\nvoid main() {\nvec4 color = vec4(1.); }\n"}});
    ASSERT_EQ(found.all().size(), 1);
    EXPECT_EQ(found.all()[0].code.name, "no-result");
    EXPECT_EQ(found.all()[0].fixes.at(0).edits.at(0).where.text(), "vec4 ");
}

INSTANTIATE_TEST_SUITE_P(Styles, SlipTable, testing::ValuesIn(read_programs("space_slips.txt")));
INSTANTIATE_TEST_SUITE_P(Signatures, SlipTable, testing::ValuesIn(read_programs("slips.txt")));

} // namespace
} // namespace glibview::test::space_checks

// Runs the wrong and the right example of every page in docs/reference/codes.

#include "base/code_index.hpp"
#include "base/text.hpp"
#include "support/program.hpp"
#include "support/terminal.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace glibview::test::code_examples {
namespace {

using testing::Contains;
using testing::Not;

/// The codes whose wrong example can't be run here, each with its reason. Their right examples are run.
const std::map<std::string, std::string> wrong_example_is_not_run{
    {"crash", "It needs a graphics card that the system resets."},
    {"driver-error", "It needs a driver whose limits are below glibview's own."},
    {"interrupted", "Only the window shows this code. After Ctrl+C, render prints a message with no code."},
    {"no-reason", "Whether the search runs out of time depends on the computer's speed."},
    {"not-restored", "It needs the window, and a damaged file of the window's own from an earlier run."},
};

struct Example {
    std::map<std::string, std::string> files;
    std::string first_file;
    std::string commands;

    /// The file that is checked if there are no commands.
    std::string scene() const { return files.contains("a.glib") ? "a.glib" : first_file; }

    void write(const ScratchFolder& folder, const std::string& prefix = "") const {
        for (const auto& [name, text] : files)
            folder.write(prefix + name, text);
    }
};

struct Examples {
    Example wrong;
    Example right; ///< Starts as a copy of the wrong example, since a page shows only what changes.
};

Examples examples_of(const std::string& code) {
    using Kind = CodeEntryBlock::Kind;
    const CodeEntry entry = find_code_entry(code).value_or(CodeEntry());
    Examples examples;
    Example* example = &examples.wrong;
    for (const CodeEntryBlock& block : entry.blocks) {
        if (block.kind == Kind::heading && block.text == "Right") {
            examples.right = examples.wrong;
            example = &examples.right;
        } else if (block.kind == Kind::command) {
            example->commands = block.text;
        } else if (block.kind == Kind::file) {
            example->files[block.file_name] = block.text;
            if (example->first_file.empty())
                example->first_file = block.file_name;
        }
    }
    return examples;
}

/// The codes that one run of an example reported.
struct Outcome {
    std::set<std::string> codes;
    bool has_problem = false; ///< Whether there was an error or a warning.
    std::string details;      ///< The messages, to show if the test fails.

    void add(const nlohmann::json& diagnostics) {
        for (const nlohmann::json& diagnostic : diagnostics) {
            codes.insert(diagnostic.at("code").get<std::string>());
            has_problem |= diagnostic.at("severity") != "note";
            details += diagnostic.dump() + "\n";
        }
    }
};

void expect_outcome(const std::string& code, bool is_wrong, const Outcome& outcome) {
    SCOPED_TRACE(
        fmt::format("the {} example of {}\n{}", is_wrong ? "wrong" : "right", code, outcome.details));
    if (is_wrong) {
        EXPECT_THAT(outcome.codes, Contains(code));
    } else {
        EXPECT_THAT(outcome.codes, Not(Contains(code)));
        EXPECT_FALSE(outcome.has_problem);
    }
}

std::vector<std::string> codes_with_commands(bool has_commands) {
    std::vector<std::string> codes;
    for (const CodeSummary& summary : list_codes()) {
        if (examples_of(summary.code).wrong.commands.empty() != has_commands)
            codes.push_back(summary.code);
    }
    return codes;
}

TEST(CodeExamples, OnlyRealCodesAreExcused) {
    for (const auto& [code, reason] : wrong_example_is_not_run)
        EXPECT_TRUE(find_code_entry(code)) << code << ": " << reason;
}

TEST(CodeExamples, ThoseOfFilesAloneGiveTheirCodeOnlyWhenWrong) {
    if (is_es_run())
        GTEST_SKIP() << "the examples are for desktop OpenGL";
    const ScratchFolder folder;
    std::vector<std::string> arguments{"check", "--json", "--size=64x64", "--assets",
                                       to_utf8(project_file("scenes"))};
    std::vector<std::pair<std::string, bool>> runs;
    for (const std::string& code : codes_with_commands(false)) {
        const Examples examples = examples_of(code);
        if (examples.wrong.files.contains("a.comp") && !has_compute())
            continue;
        for (const bool is_wrong : {true, false}) {
            if (is_wrong && wrong_example_is_not_run.contains(code))
                continue;
            const Example& example = is_wrong ? examples.wrong : examples.right;
            const std::string prefix = fmt::format("{}/{}/", code, is_wrong ? "wrong" : "right");
            example.write(folder, prefix);
            arguments.push_back(prefix + example.scene());
            runs.emplace_back(code, is_wrong);
        }
    }
    ASSERT_THAT(runs, Contains(testing::Pair("unknown-name", true)));

    // Mesa gives no warning about a shader that is in its cache, so the cache starts empty.
    const system::ProcessResult result =
        run_glibview(arguments, folder.path(), {{"MESA_SHADER_CACHE_DIR", to_utf8(folder / "cache")}});
    const nlohmann::json scenes = nlohmann::json::parse(result.output).at("scenes");
    ASSERT_EQ(scenes.size(), runs.size());
    for (std::size_t i = 0; i < runs.size(); ++i) {
        Outcome outcome;
        outcome.add(scenes[i].at("diagnostics"));
        expect_outcome(runs[i].first, runs[i].second, outcome);
    }
}

#ifdef __linux__
/// Runs the commands in a shell. `check` gives its codes as JSON, and other subcommands in their last line.
Outcome run_commands(const Example& example) {
    const ScratchFolder folder;
    example.write(folder);
    const system::ProcessResult result =
        run_in_terminal(fmt::format("set -e\n"
                                    "glibview() {{\n"
                                    "    if [ $1 = check ]; then set -- \"$@\" --json --size=64x64; fi\n"
                                    "    \"$0\" \"$@\" --assets '{}'\n"
                                    "}}\n{}",
                                    to_utf8(project_file("scenes")), example.commands),
                        folder.path());

    Outcome outcome{.details = result.errors};
    outcome.has_problem = !result.succeeded() || result.errors.find("warning: ") != std::string::npos;
    if (result.output.starts_with('{')) {
        const nlohmann::json json = nlohmann::json::parse(result.output);
        outcome.add(json.at("diagnostics"));
        for (const nlohmann::json& scene : json.at("scenes"))
            outcome.add(scene.at("diagnostics"));
    }
    constexpr std::string_view hint = "To learn more, run: glibview explain ";
    for (const std::string_view line : split(result.errors, "\n")) {
        if (const std::size_t start = line.find(hint); start != std::string_view::npos)
            outcome.codes.emplace(line.substr(start + hint.size()));
    }
    return outcome;
}

class CodeCommands : public testing::TestWithParam<std::string> {};

TEST_P(CodeCommands, GiveTheirCodeOnlyWhenWrong) {
    if (is_es_run())
        GTEST_SKIP() << "the examples are for desktop OpenGL";
    const std::string& code = GetParam();
    const std::set<std::string> needs_llvmpipe{"driver-too-old", "no-opengl", "out-of-memory",
                                               "sliders-untried", "timeout"};
    if (needs_llvmpipe.contains(code) &&
        run_glibview({"--version"}).output.find("llvmpipe") == std::string::npos)
        GTEST_SKIP() << "the example needs the settings, the speed or the memory use of llvmpipe";
    const Examples examples = examples_of(code);
    if (!wrong_example_is_not_run.contains(code))
        expect_outcome(code, true, run_commands(examples.wrong));
    expect_outcome(code, false, run_commands(examples.right));
}

std::string code_as_test_name(const testing::TestParamInfo<std::string>& test) {
    std::string name = test.param;
    std::ranges::replace(name, '-', '_');
    return name;
}

INSTANTIATE_TEST_SUITE_P(Pages, CodeCommands, testing::ValuesIn(codes_with_commands(true)),
                         code_as_test_name);
#endif

} // namespace
} // namespace glibview::test::code_examples

// Follows the advice of each message that says what to type.
// The message must then be gone, and the picture right.

#include "advice/advice_table.hpp"
#include "base/memory_files.hpp"
#include "base/text.hpp"
#include "load/loader.hpp"
#include "render/gl/headless_context.hpp"
#include "render/renderer.hpp"
#include "support/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <iomanip>
#include <sstream>

namespace glibview::test {
namespace {

constexpr int advice_side = 4;
constexpr const char* scene_folder = "/work/scene";

struct Outcome {
    std::vector<std::string> messages;
    std::vector<Diagnostic> diagnostics; ///< Empty if a command was run.
    bool succeeded = false;
    Pixels picture;
    std::string output;
};

Outcome draw_in_process(const render::Driver& driver, const Attempt& attempt) {
    MemoryFiles files;
    for (const auto& [name, text] : attempt.files)
        files.write(Path(scene_folder) / to_path(name), text);
    const auto loaded = load::Loader(files, {}).load(Path(scene_folder) / "a.glib");
    Diagnostics diagnostics = loaded->diagnostics;
    const auto gpu = render::prepare_scene(driver, loaded, nullptr, diagnostics);

    Outcome outcome{.diagnostics = diagnostics.all()};
    for (const Diagnostic& diagnostic : diagnostics.all())
        outcome.messages.push_back(headline(diagnostic));
    const auto canvas = render::make_canvas();
    // Only the corrected scene's picture is wanted.
    if (!outcome.messages.empty() || !render::draw_scene(*gpu, {.size = glm::ivec2(advice_side)}, *canvas))
        return outcome;
    if (const auto picture = render::read_picture(*canvas))
        outcome = {.succeeded = true, .picture = {picture->size, picture->rgb}};
    return outcome;
}

/// In commands and messages, FOLDER stands for the folder that the program runs in.
Outcome run_command(const Attempt& attempt, const std::string& picture) {
    const ScratchFolder folder;
    const std::string folder_name = to_utf8(canonical(folder.path()));
    for (const auto& [name, text] : attempt.files)
        folder.write(name, text);
    std::vector<std::string> arguments;
    std::map<std::string, std::optional<std::string>> environment;
    std::istringstream words(attempt.command);
    for (std::string word; words >> std::quoted(word);) {
        if (const std::size_t equals = word.find('='); arguments.empty() && equals != std::string::npos)
            environment[word.substr(0, equals)] = word.substr(equals + 1);
        else
            arguments.push_back(replaced(word, "FOLDER", folder_name));
    }
    const system::ProcessResult result = run_glibview(arguments, folder.path(), environment);

    Outcome outcome{.succeeded = result.succeeded(), .output = result.output};
    for (const std::string_view line : split(result.errors, "\r\n")) {
        const auto is_of = [&](Severity severity) {
            return line.find(fmt::format(": {}: ", to_string(severity))) != std::string_view::npos;
        };
        if (is_of(Severity::error) || is_of(Severity::warning) || is_of(Severity::note))
            outcome.messages.push_back(replaced(std::string(line), folder_name, "FOLDER"));
    }
    if (!picture.empty() && exists(folder / picture))
        outcome.picture = read_pixels(folder / picture);
    return outcome;
}

/// The byte offset of a line and a column of the JSON, whose columns count characters.
std::size_t offset_at(const Source& file, int line, int column) {
    Location place{file, file->line_start(line)};
    const auto is_inside_character = [&] { return (file->text()[place.offset] & 0xC0) == 0x80; };
    while (place.offset < file->text().size() && (place.column() < column || is_inside_character()))
        ++place.offset;
    return place.offset;
}

/// The messages and fixes that "check --json" gives for the scene of the attempt's command.
std::vector<Diagnostic> diagnostics_from_json(Attempt attempt) {
    attempt.command = fmt::format("check --json {}", split(attempt.command, " ").at(1));
    const auto report = nlohmann::json::parse(run_command(attempt, "").output);
    std::vector<Diagnostic> diagnostics;
    for (const auto& entry : report.at("scenes").at(0).at("diagnostics")) {
        Diagnostic& diagnostic = diagnostics.emplace_back(Diagnostic{entry.at("message").get<std::string>()});
        for (const auto& fix : entry.at("fixes")) {
            std::vector<TextEdit>& edits = diagnostic.fixes.emplace_back().edits;
            for (const auto& edit : fix.at("edits")) {
                const auto name = edit.at("file").get<std::string>();
                const Source file = make_source(Path(scene_folder) / to_path(name), attempt.files.at(name));
                const std::size_t start = offset_at(file, edit.at("line"), edit.at("column"));
                const std::size_t end = offset_at(file, edit.at("end_line"), edit.at("end_column"));
                edits.push_back({{file, start, end - start}, edit.at("text").get<std::string>()});
            }
        }
    }
    return diagnostics;
}

/// Top row first. The letters are o for orange (1 .5 0), b for blue, and a point for the background.
std::vector<glm::vec3> expected_picture(const std::string& shows) {
    const std::map<char, glm::vec3> palette{
        {'o', {1, .5, 0}}, {'b', {0, 0, 1}}, {'.', scene::default_background}};
    std::vector<glm::vec3> colors;
    if (const auto rows = split(shows, "\n"); rows.size() > 1) {
        for (const char letter : fmt::format("{}", fmt::join(rows, "")))
            colors.push_back(palette.at(letter));
        return colors;
    }
    const auto numbers = split(shows, " ");
    const auto channel = [&](std::size_t i) { return parse_number(numbers.at(i)).value(); };
    colors.assign(std::size_t{advice_side} * advice_side, {channel(0), channel(1), channel(2)});
    return colors;
}

void expect_picture(const Pixels& picture, const std::string& shows) {
    const std::vector<glm::vec3> expected = expected_picture(shows);
    ASSERT_EQ(picture.size, glm::ivec2(advice_side));
    for (int i = 0; i < advice_side * advice_side; ++i) {
        const glm::ivec3 color = picture.at(i % advice_side, advice_side - 1 - i / advice_side);
        ASSERT_LE(color_distance(color, as_bytes(expected.at(i))), 2) << fmt::format(
            "pixel {} from the top left is {} {} {}, in place of\n{}", i, color.r, color.g, color.b, shows);
    }
}

void follow(const render::Driver& driver, const AdviceCase& advice) {
    const auto run = [&](const Attempt& attempt) {
        return attempt.command.empty() ? draw_in_process(driver, attempt)
                                       : run_command(attempt, advice.part("picture"));
    };
    const Attempt faulty = faulty_attempt(advice);
    Outcome before = run(faulty);
    if (!faulty.command.empty() && !advice.has_manual_edits())
        before.diagnostics = diagnostics_from_json(faulty);
    const auto corrected = advice.has_manual_edits()
                               ? manually_edited_attempt(advice, before.messages)
                               : fixed_attempt(advice, before.messages, before.diagnostics, scene_folder);
    ASSERT_TRUE(corrected) << corrected.error();
    SCOPED_TRACE(testing::PrintToString(corrected->files));
    const Outcome outcome = run(*corrected);
    ASSERT_THAT(outcome.messages, testing::IsEmpty());
    ASSERT_TRUE(outcome.succeeded);
    if (const std::string prints = advice.part("prints"); !prints.empty())
        EXPECT_THAT(outcome.output, testing::HasSubstr(prints));
    else
        expect_picture(outcome.picture, advice.part("shows"));
}

std::vector<std::string> advice_tables() {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(project_file("tests/advice/cases")))
        names.push_back(to_utf8(entry.path().stem()));
    std::ranges::sort(names);
    return names;
}

class Advice : public testing::TestWithParam<std::string> {};

TEST_P(Advice, WorksWhenFollowed) {
    const auto context = render::HeadlessContext::create();
    ASSERT_TRUE(context) << context.error();
    const auto cases = read_advice_table(project_file(fmt::format("tests/advice/cases/{}.txt", GetParam())));
    ASSERT_FALSE(cases.empty());
    for (const AdviceCase& advice : cases) {
        SCOPED_TRACE(advice.name);
        follow((*context)->driver(), advice);
    }
}

INSTANTIATE_TEST_SUITE_P(Tables, Advice, testing::ValuesIn(advice_tables()),
                         [](const auto& table) { return table.param; });

} // namespace
} // namespace glibview::test

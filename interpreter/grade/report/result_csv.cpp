#include "grade/report/report.hpp"

#include "base/printable.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <algorithm>

namespace glibview::grade {
namespace {

/// Replaces the bytes that are not UTF-8 with U+FFFD, as the JSON does.
std::string valid_utf8(const std::string& text) {
    return nlohmann::json::parse(
        nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
}

/// Escapes text against formula injection. A spreadsheet runs a cell that starts with = + - or @, even in
/// quotes or after spaces, but not after an apostrophe. Where the decimal sign is a comma, a semicolon starts
/// a cell too.
std::string csv_cell(std::string_view text) {
    constexpr std::size_t max_cell_bytes = 1000;
    std::string cell;
    bool may_start_formula = true;
    for (const char c : valid_utf8(printable(text.substr(0, max_cell_bytes)))) {
        if (may_start_formula && std::string_view("=+-@").find(c) != std::string_view::npos)
            cell += '\'';
        may_start_formula = c == ';' || (may_start_formula && (c == ' ' || c == '"' || c == '\n'));
        cell += c == '"' ? "\"\"" : std::string(1, c == '\n' ? ' ' : c);
    }
    return cell.find_first_of(",;\"") == std::string::npos ? cell : '"' + cell + '"';
}

/// Returns the student's first error, with its file named from the student's folder.
std::string first_error(const StudentResult& group) {
    for (const SceneResult* result : group.scenes) {
        const auto error = std::ranges::find(result->diagnostics, Severity::error, &Diagnostic::severity);
        if (error == result->diagnostics.end())
            continue;
        Path file = error->where.file->path();
        if (const auto& submission = result->scene.submission;
            submission && is_within(file, submission->path))
            file = file.lexically_relative(submission->path);
        if (file == ".")
            return error->message;
        const int line = error->where.line();
        return fmt::format("{}{}: {}", to_utf8(file), line > 0 ? fmt::format(":{}", line) : "",
                           error->message);
    }
    return "";
}

/// Returns all the cells of a row but the name and the id.
std::string result_cells(const StudentResult& group, bool strict) {
    const auto total = [&](auto count) {
        std::size_t sum = 0;
        for (const SceneResult* result : group.scenes)
            sum += count(*result);
        return sum;
    };
    std::vector<std::string> without_effect;
    for (const SceneResult* result : group.scenes) {
        for (std::string& name : result->controls_without_effect())
            without_effect.push_back(std::move(name));
    }
    const std::size_t scenes = total([](const SceneResult& result) { return result.scene.is_scene; });
    const std::size_t passed = total([&](const SceneResult& result) { return !result.fails(strict); });
    return fmt::format("{},{},{},{},{},{},{},{},{},{}", to_string(group.verdict()),
                       group.is_late ? "yes" : "no", scenes, passed, scenes - passed,
                       total([](const SceneResult& result) { return result.count(Severity::error); }),
                       total([](const SceneResult& result) { return result.count(Severity::warning); }),
                       total([](const SceneResult& result) { return result.blank; }),
                       csv_cell(fmt::format("{}", fmt::join(without_effect, " "))),
                       csv_cell(first_error(group)));
}

std::string score_cells(const rubric::Score& score) {
    return fmt::format(",{},{},{}", rubric::points_text(score.points()),
                       rubric::points_text(score.possible()), score.awaits_review() ? "yes" : "no");
}

} // namespace

std::string results_as_csv(std::span<const StudentResult> students, bool strict, const ClassScores* scores) {
    // Without a byte order mark, Excel takes the text for the system's code page.
    std::string csv =
        "\xEF\xBB\xBF"
        "student,id,status,late,scenes,passed,failed,errors,warnings,blank,no_effect,first_error";
    csv += scores != nullptr ? ",score,possible,review\r\n" : "\r\n";
    for (std::size_t i = 0; i < students.size(); ++i) {
        const std::string cells = result_cells(students[i], strict) +
                                  (scores != nullptr ? score_cells(scores->students[i].score) : "");
        for (const Student& student : students[i].students)
            csv += fmt::format("{},{},{}\r\n", csv_cell(student.name), csv_cell(student.id), cells);
    }
    return csv;
}

} // namespace glibview::grade

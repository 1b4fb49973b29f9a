#include "grade/scores/gradebook.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

namespace glibview::grade {
namespace {

constexpr std::size_t id_column = 1;

/// Reads a CSV file as RFC 4180 has it, but with any kind of line end. Each cell keeps its place.
Result<std::vector<Gradebook::Row>> read_rows(const Source& file, char separator) {
    const std::string& text = file->text();
    std::vector<Gradebook::Row> rows(1);
    Gradebook::Cell cell{"", {file, file->line_start(1)}};
    bool is_quoted = false;
    for (std::size_t at = cell.where.offset; at <= text.size(); ++at) {
        const char c = at < text.size() ? text[at] : '\n';
        if (c == '"' && text[cell.where.offset] == '"') {
            is_quoted = !is_quoted;
            cell.text += is_quoted && at > cell.where.offset ? "\"" : "";
        } else if (is_quoted || (c != separator && c != '\r' && c != '\n')) {
            cell.text += c;
        } else {
            cell.where.length = at - cell.where.offset;
            rows.back().push_back({std::string(trimmed(cell.text)), cell.where});
            cell = {"", {file, at + 1}};
            if (c != separator)
                rows.emplace_back();
        }
    }
    if (is_quoted)
        return Failure{"this quote is never closed", {file, cell.where.offset, 1}};
    std::erase_if(rows, [](const Gradebook::Row& row) { return row.size() <= id_column; });
    return rows;
}

/// Canvas heads an assignment's column "Title (987654)". There is no title for any other column.
std::optional<std::string_view> assignment_title(std::string_view header) {
    const std::size_t open = header.rfind(" (");
    if (open == std::string_view::npos || !header.ends_with(')') ||
        !parse_number(header.substr(open + 2, header.size() - open - 3)))
        return std::nullopt;
    return trimmed(header.substr(0, open));
}

Result<std::size_t> choose_column(const Gradebook::Row& headers, const std::string& wanted, bool may_guess) {
    std::vector<std::size_t> named;
    std::vector<std::size_t> assignments;
    std::vector<std::string_view> titles;
    for (std::size_t i = id_column + 1; i < headers.size(); ++i) {
        const auto title = assignment_title(headers[i].text);
        if (equal_ignoring_case(headers[i].text, wanted) || (title && equal_ignoring_case(*title, wanted)))
            named.push_back(i);
        if (title) {
            assignments.push_back(i);
            titles.emplace_back(headers[i].text);
        }
    }
    if (named.size() == 1)
        return named.front();
    if (may_guess && assignments.size() == 1)
        return assignments.front();
    const Location where = line_location(headers.front().where.file, headers.front().where.line());
    if (assignments.empty())
        return Failure{
            "this grade book has no assignment; publish the assignment in Canvas, and export again", where};
    return Failure{fmt::format("{} column is called '{}'; give --column with one of these: \"{}\"",
                               named.empty() ? "no" : "more than one", wanted, fmt::join(titles, "\", \"")),
                   where};
}

/// Where the separator is a semicolon, the decimal sign is a comma.
std::optional<double> number_in(std::string cell) {
    std::ranges::replace(cell, ',', '.');
    return parse_number(cell);
}

} // namespace

Result<Gradebook> Gradebook::read(const Source& file, const rubric::Rubric& rubric,
                                  const std::string& column) {
    Gradebook book;
    book.file_ = file;
    if (const std::size_t first = file->text().find_first_of(",;"); first != std::string::npos)
        book.separator_ = file->text()[first];
    auto rows = read_rows(file, book.separator_);
    if (!rows)
        return rows.failure();
    book.rows_ = std::move(*rows);
    if (book.rows_.empty() || book.rows_[0][0].text.find("Student") == std::string::npos ||
        book.rows_[0][id_column].text != "ID")
        return Failure{
            "this is not an export of Canvas's grade book, whose first columns are 'Student' and 'ID'",
            line_location(file, 1)};
    const auto chosen = choose_column(book.rows_[0], column.empty() ? rubric.title : column, column.empty());
    if (!chosen)
        return chosen.failure();
    book.column_ = *chosen;
    return book;
}

void Gradebook::check_possible_points(double possible, Diagnostics& notes) const {
    for (const Row& row : rows_) {
        const auto points = row[0].text == "Points Possible" && column_ < row.size()
                                ? number_in(row[column_].text)
                                : std::nullopt;
        if (points && std::abs(*points - possible) > 0.005)
            notes.warning(
                "unmatched-score"_code, row[column_].where,
                fmt::format(
                    "'{}' is out of {:g} points, but the rubric is out of {:g}; the scores are not scaled",
                    column_title(), *points, possible));
    }
}

Gradebook::Filled Gradebook::fill(const ClassScores& scores, Diagnostics& notes) const {
    check_possible_points(scores.rubric->possible_points(), notes);
    // A student who is in two downloads gets the better score.
    std::map<const Row*, const rubric::Score*> by_row;
    for (const StudentScore& scored : scores.students) {
        for (const Student& student : scored.group.students) {
            const auto row = std::ranges::find_if(rows_.begin() + 1, rows_.end(), [&](const Row& cells) {
                return !student.id.empty() && cells[id_column].text == student.id;
            });
            if (row == rows_.end())
                notes.warning(
                    "unmatched-score"_code, {file_},
                    fmt::format("no row has the ID of {}, so that score is not entered", scored.key));
            else if (const rubric::Score*& best = by_row[&*row];
                     best == nullptr || scored.score.is_better_than(*best))
                best = &scored.score;
        }
    }

    Filled filled;
    std::vector<TextEdit> edits;
    for (const auto& [row, score] : by_row) {
        if (score->awaits_review()) {
            ++filled.awaiting_review;
            continue;
        }
        std::string text = rubric::points_text(score->points());
        std::ranges::replace(text, '.', separator_ == ';' ? ',' : '.');
        // A spreadsheet can leave out the empty cells at the end of a row.
        const bool is_short = column_ >= row->size();
        const Cell cell = is_short ? Cell{"", row->back().where.end()} : (*row)[column_];
        const std::optional<double> earlier = number_in(cell.text);
        if (!cell.text.empty() && earlier != score->points())
            notes.warning(
                "unmatched-score"_code, {file_},
                fmt::format("{} has '{}' in the grade book, and {} from the rubric; the copy has {}",
                            (*row)[0].text, cell.text, text, earlier ? text : cell.text));
        if (!cell.text.empty() && !earlier) // "EX" means that the student is excused.
            continue;
        edits.push_back(
            {cell.where, std::string(is_short ? column_ + 1 - row->size() : 0, separator_) + text});
        ++filled.entered;
    }
    filled.text = edited_text(*file_, edits);
    return filled;
}

} // namespace glibview::grade

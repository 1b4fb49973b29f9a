#pragma once

#include "grade/scores/class_scores.hpp"

namespace glibview::grade {

/// The CSV file that Canvas exports from its grade book. Canvas matches rows by the column `ID`, which holds
/// the same number as the names in a download.
class Gradebook {
public:
    /// Chooses the assignment's column. It is the one called `column`, if that is not empty. Otherwise it is
    /// the one with the rubric's title, or the only one.
    static Result<Gradebook> read(const Source& file, const rubric::Rubric& rubric,
                                  const std::string& column);

    struct Filled {
        std::string text; ///< The same bytes as the export, but for the cells that got a score.
        std::size_t entered = 0;
        std::size_t awaiting_review = 0;
    };

    /// Enters the scores that await no review. `notes` gets each score that has no place, or replaces
    /// another.
    Filled fill(const ClassScores& scores, Diagnostics& notes) const;

    const std::string& column_title() const { return rows_.front()[column_].text; }

    struct Cell {
        std::string text;
        Location where; ///< The cell as it is written, with any quotes.
    };
    using Row = std::vector<Cell>;

private:
    void check_possible_points(double possible, Diagnostics& notes) const;

    Source file_;
    char separator_ = ',';
    std::vector<Row> rows_;
    std::size_t column_ = 0;
};

} // namespace glibview::grade

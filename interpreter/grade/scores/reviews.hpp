#pragma once

#include "rubric/score.hpp"

#include <map>

// A grader's decisions. The report saves them as a file, and the next run reads that file.
// docs/reference/stored-formats.md describes it.
namespace glibview::grade {

inline constexpr std::string_view usual_reviews_name = "reviews.json";

struct CriterionReview {
    std::optional<double> points; ///< Unset if the grader has only commented.
    std::string comment;
    std::string earlier_outcome; ///< The rubric's outcome when the grader decided.
};

struct StudentReview {
    std::string comment;
    std::map<std::string, CriterionReview> criteria; ///< By the criteria's names.
};

struct Reviews {
    Source file;                                   ///< Null if there is no file.
    std::map<std::string, StudentReview> students; ///< By StudentScore::key.
};

/// Fails if the file is damaged, or was saved for a rubric with another title.
Result<Reviews> read_reviews(const Source& file, const std::string& rubric_title);

std::string reviews_as_json(const Reviews& reviews, const std::string& rubric_title);

} // namespace glibview::grade

#pragma once

#include "cli/check_command.hpp"
#include "grade/scores/gradebook.hpp"

namespace glibview::cli {

/// The file that --rubric means. If none is `named`, it is the one in the folder `work`, or beside that file.
Path rubric_path(const Path& named, const Path& work);

/// What --rubric and the options that go with it add to `check`.
class Scoring {
public:
    /// Reads the rubric, the reviews and the grade book, so that a mistake shows before the long check.
    /// Returns nothing after an error.
    static std::optional<Scoring> prepare(const CheckOptions& options, Diagnostics& problems);

    const std::shared_ptr<const rubric::Rubric>& rubric() const { return rubric_; }
    /// The folder for the students' pages, or an empty path.
    const Path& feedback_folder() const { return feedback_folder_; }
    /// The files that write() makes, apart from the students' pages. A path is empty if it is not wanted.
    std::vector<Path> output_files() const { return {filled_gradebook_, gradescope_file_}; }
    /// Every file and folder that scoring reads or writes, none of which is a student's.
    std::vector<Path> graders_files() const;

    /// Scores the class. `notes` gets the reviews and the rows of the grade book that don't fit it.
    const grade::ClassScores& score(std::span<const grade::SceneResult> results, Diagnostics& notes);
    /// The lines for the terminal that say which reviews were read, and what write() writes.
    std::string summary() const;
    /// Writes as many of the files as it can, and returns the first failure.
    Status write() const;

private:
    Status read_inputs(const CheckOptions& options);

    std::shared_ptr<const rubric::Rubric> rubric_;
    grade::Reviews reviews_;
    std::optional<grade::Gradebook> gradebook_;
    Path exported_gradebook_;
    Path filled_gradebook_;
    Path feedback_folder_;
    Path gradescope_file_;

    grade::ClassScores scores_;
    grade::Gradebook::Filled filled_;
};

} // namespace glibview::cli

#include "cli/scoring.hpp"

#include "base/printable.hpp"
#include "base/text.hpp"
#include "grade/report/report.hpp"
#include "system/disk.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

namespace glibview::cli {
namespace {

/// Returns "grades-scored.csv" for "grades.csv" and "-scored.csv".
Path with_ending(Path file, std::string_view ending) {
    return file.replace_extension() += ending;
}

} // namespace

Path rubric_path(const Path& named, const Path& work) {
    if (!named.empty())
        return named;
    return ((system::disk().list(work) ? work : work.parent_path()) / rubric::usual_rubric_name)
        .lexically_normal();
}

std::optional<Scoring> Scoring::prepare(const CheckOptions& options, Diagnostics& problems) {
    Scoring scoring;
    scoring.rubric_ = rubric::read_rubric(system::disk(), rubric_path(*options.rubric, options.paths.front()),
                                          options.grading.common.load.assets, problems);
    if (!scoring.rubric_)
        return std::nullopt;
    if (const Status read = scoring.read_inputs(options); !read) {
        problems.add(as_error(read.failure(), "bad-option"_code));
        return std::nullopt;
    }
    scoring.gradescope_file_ = options.gradescope_file;
    scoring.feedback_folder_ = options.feedback_folder;
    if (scoring.feedback_folder_.empty() && !options.report_folder.empty())
        scoring.feedback_folder_ = options.report_folder / "feedback";
    if (scoring.feedback_folder_.empty() && scoring.gradebook_)
        scoring.feedback_folder_ = with_ending(options.gradebook_file, "-feedback");
    return scoring;
}

Status Scoring::read_inputs(const CheckOptions& options) {
    Path reviews_file = options.reviews_file;
    if (const Path usual = options.report_folder / grade::usual_reviews_name;
        reviews_file.empty() && !options.report_folder.empty() && system::disk().stamp(usual).exists)
        reviews_file = usual;
    if (!reviews_file.empty()) {
        const auto source = read_source(system::disk(), reviews_file);
        auto reviews = source ? grade::read_reviews(*source, rubric_->title) : source.failure();
        if (!reviews)
            return reviews.failure();
        reviews_ = std::move(*reviews);
    }
    if (!options.gradebook_file.empty()) {
        const auto source = read_source(system::disk(), options.gradebook_file);
        auto book =
            source ? grade::Gradebook::read(*source, *rubric_, options.gradebook_column) : source.failure();
        if (!book)
            return book.failure();
        gradebook_ = std::move(*book);
        exported_gradebook_ = options.gradebook_file;
        filled_gradebook_ = with_ending(options.gradebook_file, "-scored.csv");
    }
    return {};
}

std::vector<Path> Scoring::graders_files() const {
    std::vector<Path> paths = rubric_->stage_files;
    paths.insert(paths.end(), {rubric_->path, reviews_.file ? reviews_.file->path() : Path(),
                               exported_gradebook_, filled_gradebook_, feedback_folder_, gradescope_file_});
    std::erase(paths, Path());
    return paths;
}

const grade::ClassScores& Scoring::score(std::span<const grade::SceneResult> results, Diagnostics& notes) {
    scores_ = grade::score_class(results, rubric_, reviews_, notes);
    if (gradebook_)
        filled_ = gradebook_->fill(scores_, notes);
    return scores_;
}

std::string Scoring::summary() const {
    std::string text;
    if (reviews_.file)
        text += fmt::format("{}: the reviews of {} are read\n", reviews_.file->name(),
                            counted(reviews_.students.size(), "student"));
    if (gradebook_)
        text += fmt::format("{}: {} entered under '{}', {} left out for review\n", to_utf8(filled_gradebook_),
                            counted(filled_.entered, "score"), gradebook_->column_title(),
                            filled_.awaiting_review);
    if (!feedback_folder_.empty())
        text += fmt::format("{}: {} of feedback\n", to_utf8(feedback_folder_),
                            counted(scores_.students.size(), "page"));
    return printable(text);
}

Status Scoring::write() const {
    Status status;
    const auto write_file = [&](const Path& file, const std::string& text) {
        const Status written = system::write_file_atomically(file, text);
        status = status ? written : status;
    };
    if (gradebook_)
        write_file(filled_gradebook_, filled_.text);
    if (!gradescope_file_.empty())
        write_file(gradescope_file_, grade::gradescope_results(scores_));
    for (const grade::StudentScore& student : scores_.students) {
        if (!feedback_folder_.empty())
            write_file(feedback_folder_ / to_path(student.key + ".html"),
                       grade::feedback_page(student, rubric_->title));
    }
    return status;
}

} // namespace glibview::cli

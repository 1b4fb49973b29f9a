#include "app/panels/check.hpp"

#include "app/handlers.hpp"
#include "base/text.hpp"
#include "image/compose.hpp"
#include "system/disk.hpp"
#include "system/environment.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace glibview::app {
namespace {

constexpr std::array outcome_labels{"passed", "failed", "for review"};

/// The two enumerations have the same order. Views don't see the rubric's own.
CheckOutcome outcome_of(rubric::Outcome outcome) {
    return static_cast<CheckOutcome>(outcome);
}

Path rubric_beside(const Document& document) {
    return system::absolute_path(document.summary().path).parent_path() / rubric::usual_rubric_name;
}

/// Several criteria often rest on one picture.
using EvidenceImages = std::map<const image::Picture*, std::shared_ptr<const image::Image>>;

CriterionModel criterion_model(const rubric::CriterionScore& criterion, EvidenceImages& images) {
    constexpr int longest_side_pixels = 160;
    CriterionModel model{criterion.name, outcome_of(criterion.outcome),
                         outcome_labels[static_cast<std::size_t>(criterion.outcome)], criterion.message};
    const std::string possible = rubric::points_text(criterion.possible);
    if (criterion.possible > 0)
        model.result_text += criterion.outcome == rubric::Outcome::review
                                 ? ", up to " + possible
                                 : fmt::format(", {} of {}", rubric::points_text(criterion.points), possible);
    for (const rubric::CheckedCondition& condition : criterion.conditions) {
        constexpr std::array labels{"true", "false", "not known"};
        model.conditions.push_back({condition.text, outcome_of(condition.outcome),
                                    labels[static_cast<std::size_t>(condition.outcome)], condition.readings});
    }
    for (const rubric::Evidence& evidence : criterion.pictures) {
        if (!evidence.picture)
            continue;
        std::shared_ptr<const image::Image>& small = images[evidence.picture.get()];
        if (!small)
            small = std::make_shared<image::Image>(
                image::to_image(image::downsample_to_fit(*evidence.picture, longest_side_pixels)));
        model.pictures.push_back({evidence.name, evidence.settings, small});
    }
    return model;
}

std::string outcome_counts(const rubric::Score& score) {
    std::string text;
    for (const auto outcome : {rubric::Outcome::pass, rubric::Outcome::fail, rubric::Outcome::review}) {
        if (const auto count = std::ranges::count(score.criteria, outcome, &rubric::CriterionScore::outcome))
            text += fmt::format("{}{} {}", text.empty() ? "" : ", ", count,
                                outcome_labels[static_cast<std::size_t>(outcome)]);
    }
    return text;
}

std::vector<std::string> score_notes(const WorkCheck& check) {
    const WorkCheck::BestScene& best = *check.best();
    const Path folder = check.plan().rubric->path.parent_path();
    std::vector<std::string> notes;
    if (best.score.awaits_review())
        notes.emplace_back("'For review' means that glibview can't tell, so a person will decide.");
    if (check.plan().scenes.size() > 1)
        notes.push_back(fmt::format("This folder has {} scenes. The best one counts, and that is {}.",
                                    check.plan().scenes.size(),
                                    to_utf8(best.path.lexically_relative(folder))));
    for (const Path& file : best.outside_files)
        notes.push_back(fmt::format("{} is outside this folder, so your grader won't have it. Move it here.",
                                    to_utf8(file.filename())));
    return notes;
}

WorkScoreModel work_score_model(const WorkCheck& check) {
    WorkScoreModel model;
    for (const Diagnostic& problem : check.plan().problems.all())
        model.problems.push_back(problem_of(problem));
    if (!check.best()) {
        model.title = rubric::usual_rubric_name;
        model.headline = "The rubric has " + counted(check.plan().problems.count(Severity::error), "error");
        model.summary = "Your work was not checked. If you didn't change the rubric, tell your instructor.";
        return model;
    }
    const rubric::Score& score = check.best()->score;
    model.title = check.plan().rubric->title;
    model.headline = fmt::format("{}{} of {} points", score.awaits_review() ? "Up to " : "",
                                 rubric::points_text(score.points()), rubric::points_text(score.possible()));
    model.summary = outcome_counts(score);
    model.notes = score_notes(check);
    EvidenceImages images;
    for (const rubric::CriterionScore& criterion : score.criteria)
        model.criteria.push_back(criterion_model(criterion, images));
    return model;
}

void restart_check(Workspace& workspace, Document& document) {
    document.work_checks.running =
        std::make_unique<WorkCheck>(workspace.host, rubric_beside(document), document.live.options());
}

} // namespace

std::optional<WorkCheckModel> work_check_model(const Workspace& workspace, const Document& document) {
    if (!system::disk().stamp(rubric_beside(document)).exists)
        return std::nullopt;
    const WorkChecks& checks = document.work_checks;
    WorkCheckModel model{.serial = workspace.requested_checks,
                         .is_out_of_date = checks.finished && checks.finished->is_out_of_date()};
    if (checks.running) {
        model.progress = checks.running->progress();
        model.status = "Checking your work…";
    } else if (model.is_out_of_date) {
        model.status = "Your files have changed since this check.";
    } else if (!checks.finished) {
        model.status = "See the score that your files get from the assignment's rubric.";
    } else if (!document.overrides.values().empty() && checks.finished->best()) {
        model.status = "Sliders that you have moved don't count until you save them to the file.";
    }
    return model;
}

void start_work_check(Workspace& workspace) {
    Document& document = *workspace.document;
    if (!work_check_model(workspace, document))
        return show_toast(workspace, fmt::format("There is no {} beside this scene, so there is nothing to "
                                                 "check it by",
                                                 rubric::usual_rubric_name));
    ++workspace.requested_checks;
    workspace.show_panel = true;
    if (!document.work_checks.running)
        restart_check(workspace, document);
}

bool poll_work_check(Workspace& workspace) {
    Document& document = *workspace.document;
    WorkChecks& checks = document.work_checks;
    bool has_changed = checks.finished && checks.finished->poll();
    if (!checks.running)
        return has_changed;
    has_changed = checks.running->poll() || has_changed;
    if (checks.running->is_out_of_date()) {
        restart_check(workspace, document); // A score must not mix two versions of the files.
    } else if (!checks.running->is_running()) {
        checks.finished = std::move(checks.running);
        checks.score = std::make_shared<WorkScoreModel>(work_score_model(*checks.finished));
    }
    return has_changed;
}

void handle(Workspace& /*workspace*/, Document& document, const command::StopWorkCheck& /*stop*/) {
    document.work_checks.running.reset();
}

} // namespace glibview::app

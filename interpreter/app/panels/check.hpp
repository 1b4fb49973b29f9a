#pragma once

#include "app/panels/problems.hpp"
#include "image/image.hpp"

// Check my work: the student's score by the rubric that lies beside their scene.
namespace glibview::app {

/// `review` means that glibview can't tell, and a person must decide.
enum class CheckOutcome { pass, fail, review };

struct ConditionModel {
    std::string text; ///< The condition as the rubric has it, such as "spots(dots) >= 4".
    CheckOutcome outcome = CheckOutcome::pass;
    std::string outcome_label;
    std::vector<std::string> readings; ///< What each measure gave, as in "spots(dots) is 9".
};

/// A picture that a criterion's outcome rests on.
struct EvidenceModel {
    std::string name;
    std::string settings; ///< The values that the rubric set, as in "uAd = 0.2, uTol = 0". It may be empty.
    std::shared_ptr<const image::Image> picture;
};

struct CriterionModel {
    std::string name;
    CheckOutcome outcome = CheckOutcome::pass;
    std::string result_text; ///< The outcome with any points, such as "failed, 0 of 20".
    std::string message;     ///< The reason for the outcome, and the rubric's hint. It may be empty.
    std::vector<ConditionModel> conditions;
    std::vector<EvidenceModel> pictures;
};

/// The result of a check. If the rubric has errors, there are `problems` and no `criteria`.
struct WorkScoreModel {
    std::string title;    ///< The rubric's title.
    std::string headline; ///< Such as "40 of 60 points".
    std::string summary;  ///< Such as "3 passed, 1 failed, 1 for review".
    std::vector<std::string> notes;
    std::vector<Problem> problems;
    std::vector<CriterionModel> criteria;
};

struct WorkCheckModel {
    /// How many checks of this scene the user has asked for. After each, a view brings the tab to the front.
    std::size_t serial = 0;
    std::optional<double> progress; ///< From 0 to 1 while a check runs. The last result stays meanwhile.
    bool is_out_of_date = false;    ///< The files have changed since the result that is on show.
    std::string status;             ///< A sentence to show beside the button. It may be empty.
};

/// Unset unless a rubric lies beside the scene.
std::optional<WorkCheckModel> work_check_model(const Workspace& workspace, const Document& document);

void start_work_check(Workspace& workspace);
/// Goes on with any check, and returns whether that has changed its models.
bool poll_work_check(Workspace& workspace);

} // namespace glibview::app

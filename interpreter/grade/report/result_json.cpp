#include "grade/report/report.hpp"

#include "base/printable.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>

namespace glibview::grade {

namespace {

using ResultJson = nlohmann::ordered_json;

/// Lines and columns count from 1, so 0 stands for a whole file.
ResultJson null_if_zero(int number) {
    return number > 0 ? ResultJson(number) : ResultJson();
}

void add_start(ResultJson& json, const Location& where) {
    json["file"] = where.file ? where.file->name() : "";
    json["line"] = null_if_zero(where.line());
    json["column"] = null_if_zero(where.column());
}

void add_range(ResultJson& json, const Location& where) {
    add_start(json, where);
    json["end_line"] = null_if_zero(where.end().line());
    json["end_column"] = null_if_zero(where.end().column());
}

ResultJson fix_json(const Fix& fix) {
    ResultJson edits = ResultJson::array();
    for (const TextEdit& edit : fix.edits) {
        ResultJson& json = edits.emplace_back();
        add_range(json, edit.where);
        json["text"] = edit.text;
    }
    return {{"title", fix.title}, {"edits", edits}};
}

ResultJson diagnostic_json(const Diagnostic& diagnostic) {
    ResultJson json{{"severity", to_string(diagnostic.severity)}, {"code", diagnostic.code.name}};
    add_range(json, diagnostic.where);
    json["message"] = diagnostic.message;
    json["related"] = ResultJson::array();
    for (const RelatedPlace& place : diagnostic.related) {
        ResultJson& related = json["related"].emplace_back();
        add_start(related, place.where);
        related["message"] = place.message;
    }
    json["fixes"] = ResultJson::array();
    for (const Fix& fix : diagnostic.fixes)
        json["fixes"].push_back(fix_json(fix));
    return json;
}

const char* control_name(scene::ValueForm form) {
    switch (form) {
    case scene::ValueForm::slider: return "slider";
    case scene::ValueForm::checkbox: return "checkbox";
    case scene::ValueForm::color: return "color";
    default: return "none";
    }
}

ResultJson parameter_json(const CheckedParameter& parameter, bool with_effects) {
    ResultJson json{{"program", parameter.program},
                    {"name", parameter.name},
                    {"type", parameter.type.empty() ? ResultJson() : ResultJson(parameter.type)},
                    {"control", control_name(parameter.form)},
                    {"value", parameter.value.size() == 1 ? ResultJson(parameter.value[0])
                                                          : ResultJson(parameter.value)}};
    if (parameter.form == scene::ValueForm::slider) {
        json["min"] = parameter.min;
        json["max"] = parameter.max;
    }
    json["keytimes"] = parameter.keytimes;
    if (with_effects)
        json["effect"] = parameter.effect ? ResultJson(parameter.effect->changed_fraction) : ResultJson();
    return json;
}

ResultJson shape_json(const CheckedShape& shape) {
    ResultJson json{{"line", shape.line}, {"command", shape.command}, {"program", shape.program}};
    for (const debug::StatisticsColumn& column : debug::statistics_columns) {
        const debug::PipelineStatistics::Count& count = shape.counts.*column.count;
        json[column.json_key] = count ? ResultJson(*count) : ResultJson();
    }
    return json;
}

ResultJson scene_json(const SceneResult& result, bool with_effects) {
    ResultJson diagnostics = ResultJson::array();
    for (const Diagnostic& diagnostic : result.diagnostics)
        diagnostics.push_back(diagnostic_json(diagnostic));
    ResultJson parameters = ResultJson::array();
    for (const CheckedParameter& parameter : result.parameters)
        parameters.push_back(parameter_json(parameter, with_effects));
    ResultJson shapes = ResultJson::array();
    for (const CheckedShape& shape : result.shapes)
        shapes.push_back(shape_json(shape));
    const Submission* submission = result.scene.submission.get();
    const std::string id = submission != nullptr ? submission->ids() : "";
    return {{"path", to_utf8(result.scene.path)},
            {"student", submission != nullptr ? ResultJson(submission->names()) : ResultJson()},
            {"student_id", id.empty() ? ResultJson() : ResultJson(id)},
            {"late", submission != nullptr && submission->is_late},
            {"status", to_string(result.verdict)},
            {"blank", result.blank},
            {"diagnostics", diagnostics},
            {"parameters", parameters},
            {"shapes", shapes}};
}

/// Whole points are written without ".0".
ResultJson points_json(double points) {
    return ResultJson::parse(rubric::points_text(points));
}

ResultJson students_json(const ClassScores& scores) {
    ResultJson students = ResultJson::array();
    for (const StudentScore& scored : scores.students) {
        ResultJson criteria = ResultJson::array();
        for (const rubric::CriterionScore& criterion : scored.score.criteria)
            criteria.push_back({{"name", criterion.name},
                                {"outcome", to_string(criterion.outcome)},
                                {"points", points_json(criterion.points)},
                                {"possible", points_json(criterion.possible)},
                                {"message", criterion.message},
                                {"comment", scored.review_of(criterion).comment}});
        for (const Student& student : scored.group.students)
            students.push_back({{"student", student.name},
                                {"id", student.id.empty() ? ResultJson() : ResultJson(student.id)},
                                {"score", points_json(scored.score.points())},
                                {"possible", points_json(scored.score.possible())},
                                {"review", scored.score.awaits_review()},
                                {"criteria", criteria},
                                {"scene", to_utf8(scored.best_scene->scene.path)},
                                {"comment", scored.review.comment}});
    }
    return students;
}

std::string json_text(const ResultJson& json) {
    return printable_json(json.dump(2, ' ', false, ResultJson::error_handler_t::replace)) + "\n";
}

} // namespace

std::string results_as_json(std::span<const SceneResult> results, const Diagnostics& notes, bool strict,
                            bool with_effects, const ClassScores* scores) {
    ResultJson scenes = ResultJson::array();
    for (const SceneResult& result : results)
        scenes.push_back(scene_json(result, with_effects));
    const VerdictCounts tally = count_verdicts(results, strict);
    ResultJson summary{
        {"scenes", tally.total}, {"passed", tally.total - tally.failed}, {"failed", tally.failed}};
    for (std::size_t i = 0; i < verdict_names.size(); ++i)
        summary[std::string(verdict_names[i])] = tally.verdicts[i];
    ResultJson others = ResultJson::array();
    for (const Diagnostic& note : notes.all())
        others.push_back(diagnostic_json(note));
    ResultJson all{{"scenes", scenes}, {"diagnostics", others}, {"summary", summary}};
    if (scores != nullptr)
        all["students"] = students_json(*scores);
    return json_text(all);
}

// The form is that of docs/specs.md in gradescope/autograder_samples.
std::string gradescope_results(const ClassScores& scores) {
    const StudentScore& best =
        *std::ranges::min_element(scores.students, [](const StudentScore& a, const StudentScore& b) {
            return a.score.is_better_than(b.score);
        });
    ResultJson tests = ResultJson::array();
    for (const rubric::CriterionScore& criterion : best.score.criteria)
        tests.push_back(
            {{"name",
              criterion.name + (criterion.outcome == rubric::Outcome::review ? " (awaits review)" : "")},
             {"score", points_json(criterion.points)},
             {"max_score", points_json(criterion.possible)},
             {"status", criterion.outcome == rubric::Outcome::fail ? "failed" : "passed"},
             {"output", criterion.message},
             {"output_format", "text"},
             {"visibility", "visible"}});
    std::string output =
        best.score.awaits_review() ? "A person must still review this work, so the score may fall.\n" : "";
    for (const Diagnostic& diagnostic : best.best_scene->diagnostics)
        output += to_string(diagnostic);
    return json_text({{"score", points_json(best.score.points())},
                      {"output", output},
                      {"output_format", "text"},
                      {"extra_data", {{"review", best.score.awaits_review()}}},
                      {"tests", tests}});
}

} // namespace glibview::grade

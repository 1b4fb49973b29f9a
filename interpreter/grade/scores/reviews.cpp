#include "grade/scores/reviews.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace glibview::grade {
namespace {

constexpr int reviews_version = 1;

StudentReview student_review_from(const nlohmann::json& json) {
    using Object = nlohmann::json::object_t;
    StudentReview review{json.value("comment", "")};
    for (const auto& [name, entry] : json.value("criteria", Object())) {
        CriterionReview& criterion = review.criteria[name];
        criterion = {std::nullopt, entry.value("comment", ""), entry.value("was", "")};
        if (entry.contains("points"))
            criterion.points = entry.at("points").get<double>();
    }
    return review;
}

} // namespace

Result<Reviews> read_reviews(const Source& file, const std::string& rubric_title) {
    Reviews reviews{file};
    try {
        const auto json = nlohmann::json::parse(file->text());
        if (json.at("version").get<int>() != reviews_version)
            return Failure{"these reviews were saved by a later version of glibview", {file}};
        if (const auto title = json.at("rubric").get<std::string>();
            !equal_ignoring_case(title, rubric_title))
            return Failure{
                fmt::format("these reviews are for the rubric '{}', but this one is called '{}'; if it "
                            "is the same rubric, change the title in this file too",
                            title, rubric_title),
                {file}};
        for (const auto& [key, student] : json.at("students").get_ref<const nlohmann::json::object_t&>())
            reviews.students[key] = student_review_from(student);
    } catch (const nlohmann::json::parse_error& error) {
        return Failure{"this is not correct JSON; save the reviews from the report again",
                       {file, std::min(std::max<std::size_t>(error.byte, 1) - 1, file->text().size())}};
    } catch (const nlohmann::json::exception&) {
        return Failure{"this JSON does not hold reviews; save them from the report again", {file}};
    }
    return reviews;
}

std::string reviews_as_json(const Reviews& reviews, const std::string& rubric_title) {
    nlohmann::json students = nlohmann::json::object();
    for (const auto& [key, student] : reviews.students) {
        nlohmann::json criteria = nlohmann::json::object();
        for (const auto& [name, criterion] : student.criteria) {
            criteria[name] = {{"comment", criterion.comment}, {"was", criterion.earlier_outcome}};
            if (criterion.points)
                criteria[name]["points"] = *criterion.points;
        }
        students[key] = {{"comment", student.comment}, {"criteria", criteria}};
    }
    return nlohmann::json{{"version", reviews_version}, {"rubric", rubric_title}, {"students", students}}
        .dump();
}

} // namespace glibview::grade

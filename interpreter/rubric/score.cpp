#include "rubric/score.hpp"

#include "image/compose.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>

namespace glibview::rubric {

std::string_view to_string(Outcome outcome) {
    constexpr std::array names{"pass", "fail", "review"};
    return names[static_cast<std::size_t>(outcome)];
}

double Score::points() const {
    double sum = 0;
    for (const CriterionScore& criterion : criteria)
        sum += criterion.points;
    return sum;
}

double Score::possible() const {
    double sum = 0;
    for (const CriterionScore& criterion : criteria)
        sum += criterion.possible;
    return sum;
}

bool Score::awaits_review() const {
    return std::ranges::count(criteria, Outcome::review, &CriterionScore::outcome) > 0;
}

bool Score::is_better_than(const Score& other) const {
    const auto rank = [](const Score& score) {
        const auto passed = std::ranges::count(score.criteria, Outcome::pass, &CriterionScore::outcome);
        return std::tuple(!score.seems_unrelated, score.points(), !score.awaits_review(), passed);
    };
    return rank(*this) > rank(other);
}

void Score::shrink_pictures(bool keeps_thumbnails) {
    constexpr int thumbnail_side_pixels = 128;
    std::map<std::shared_ptr<const image::Picture>, std::string> urls;
    const auto shrink = [&](Evidence& evidence) {
        const auto [url, is_new] = urls.try_emplace(std::move(evidence.picture));
        if (is_new && url->first && keeps_thumbnails)
            url->second = image::jpeg_data_url(image::downsample_to_fit(*url->first, thumbnail_side_pixels));
        evidence.picture = nullptr;
        evidence.data_url = url->second;
    };
    for (CriterionScore& criterion : criteria)
        std::ranges::for_each(criterion.pictures, shrink);
    if (overview)
        shrink(*overview);
}

CriterionScore decided(const Criterion& criterion, Outcome outcome, std::string message) {
    return {criterion.name, outcome, outcome == Outcome::fail ? 0 : criterion.points, criterion.points,
            std::move(message)};
}

Score unassessed(const Rubric& rubric, Outcome outcome, const std::string& message) {
    Score score{.seems_unrelated = outcome == Outcome::fail};
    for (const Criterion& criterion : rubric.criteria)
        score.criteria.push_back(decided(criterion, outcome, message));
    return score;
}

std::string points_text(double points) {
    return fmt::format("{:.10g}", points);
}

} // namespace glibview::rubric

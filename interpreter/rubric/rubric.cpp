#include "rubric/rubric.hpp"

#include <set>

namespace glibview::rubric {

double Rubric::possible_points() const {
    double sum = 0;
    for (const Criterion& criterion : criteria)
        sum += criterion.points;
    return sum;
}

std::vector<std::size_t> Rubric::pictures_with_alternatives(const Criterion& criterion) const {
    std::set<std::size_t> found;
    for (const std::size_t used : criterion.pictures) {
        for (std::optional picture = used; picture; picture = pictures[*picture].parent) {
            if (!pictures[*picture].alternatives.empty())
                found.insert(*picture);
        }
    }
    return {found.begin(), found.end()};
}

} // namespace glibview::rubric

#include "tuning/program_matching.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::tuning {
namespace {

/// Scores how alike two Programs are. The score is 0 if they can't be the same Program.
int similarity(const ProgramFingerprint& a, const ProgramFingerprint& b) {
    const bool same_shapes = a.shapes == b.shapes && a.shapes != 0;
    if (a.name.empty() != b.name.empty() ||
        (a.name != b.name && a.shaders != b.shaders && !(a.values == b.values && same_shapes)))
        return 0;
    return (a.name == b.name ? 32 : 0) + (a.shaders == b.shaders ? 8 : 0) + (a.values == b.values ? 3 : 0) +
           (same_shapes ? 4 : 0) + (a.transforms == b.transforms ? 2 : 0) +
           ((a.shapes == 0) == (b.shapes == 0) ? 1 : 0);
}

class ProgramMatcher {
public:
    ProgramMatcher(std::span<const ProgramFingerprint> earlier, std::size_t first_removed,
                   std::span<const ProgramFingerprint> now)
        : earlier_(earlier), now_(now), first_removed_(first_removed), matches_(now.size()),
          successors_(earlier.size()) {}

    std::vector<std::optional<ProgramMatch>> trace() && {
        pair_the_unchanged();
        pair_the_most_alike();
        find_copies();
        return std::move(matches_);
    }

private:
    void pair(std::size_t earlier, std::size_t now) {
        if (successors_[earlier] || matches_[now])
            return;
        successors_[earlier] = now;
        matches_[now] = {earlier};
    }

    void pair_the_unchanged() {
        std::multimap<ProgramFingerprint, std::size_t> unpaired;
        for (std::size_t i = 0; i < earlier_.size(); ++i)
            unpaired.emplace(earlier_[i], i);
        for (std::size_t i = 0; i < now_.size(); ++i) {
            if (const auto first = unpaired.lower_bound(now_[i]);
                first != unpaired.end() && first->first == now_[i])
                pair(unpaired.extract(first).mapped(), i);
        }
    }

    /// Calls `visit` with each earlier Program that is not far from `now` in the file, which bounds the work.
    template <class Visit>
    void for_each_near(std::size_t now, Visit visit) const {
        constexpr std::size_t reach = 100;
        for (std::size_t i = now - std::min(now, reach); i < std::min(now + reach, earlier_.size()); ++i)
            visit(i);
    }

    void pair_the_most_alike() {
        std::vector<std::tuple<int, std::size_t, std::size_t>> candidates;
        for (std::size_t now = 0; now < now_.size(); ++now) {
            for_each_near(now, [&](std::size_t earlier) {
                if (const int score =
                        successors_[earlier] || matches_[now] ? 0 : similarity(earlier_[earlier], now_[now]))
                    candidates.emplace_back(-score, earlier, now);
            });
        }
        std::ranges::sort(candidates);
        for (const auto& [score, earlier, now] : candidates) {
            if (earlier < first_removed_ || !may_be_a_copy(now, -score))
                pair(earlier, now);
        }
    }

    /// Whether a Program is at least this similar to one that is already matched. Then it may be a copy of
    /// that one, and need not be a removed Program that has come back.
    bool may_be_a_copy(std::size_t now, int min_similarity) const {
        bool may = false;
        for_each_near(now, [&](std::size_t earlier) {
            may = may || (successors_[earlier] && similarity(earlier_[earlier], now_[now]) >= min_similarity);
        });
        return may;
    }

    void find_copies() {
        for (std::size_t now = 0; now < now_.size(); ++now) {
            for_each_near(now, [&](std::size_t earlier) {
                const std::optional<std::size_t>& successor = successors_[earlier];
                if (!matches_[now] && successor && now_[now].name == earlier_[earlier].name &&
                    similarity(earlier_[earlier], now_[now]) ==
                        similarity(earlier_[earlier], now_[*successor]))
                    matches_[now] = {earlier, true};
            });
        }
    }

    std::span<const ProgramFingerprint> earlier_, now_;
    std::size_t first_removed_;
    std::vector<std::optional<ProgramMatch>> matches_;
    std::vector<std::optional<std::size_t>> successors_;
};

} // namespace

std::uint64_t stable_hash(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a.
    for (const char byte : text)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hash;
}

std::vector<ProgramFingerprint> fingerprints_of(const scene::Scene& scene) {
    std::vector<std::string> shapes(scene.programs.size());
    std::vector<std::string> transforms(scene.programs.size());
    for (const scene::Draw& draw : scene.draws) {
        shapes[draw.program].append(
            draw.where.line() > 0 ? line_location(draw.where.file, draw.where.line()).text() : "") += '\n';
        transforms[draw.program] +=
            fmt::format("{:.4g} ", fmt::join(&draw.model[0][0], &draw.model[0][0] + 16, " "));
    }
    std::vector<ProgramFingerprint> fingerprints;
    for (std::size_t i = 0; i < scene.programs.size(); ++i) {
        std::string shaders;
        for (const std::optional<scene::FileName>& file : scene.programs[i].files.items)
            shaders += (file ? file->name : "") + '\n';
        std::string values;
        for (const scene::Parameter& parameter : scene.programs[i].parameters)
            values += fmt::format("{} {:g}\n", parameter.name, fmt::join(parameter.value, " "));
        fingerprints.push_back({scene.programs[i].name, stable_hash(shaders), stable_hash(values),
                                shapes[i].empty() ? 0 : stable_hash(shapes[i]), stable_hash(transforms[i])});
    }
    return fingerprints;
}

std::vector<std::optional<ProgramMatch>> match_programs(std::span<const ProgramFingerprint> earlier,
                                                        std::size_t first_removed,
                                                        std::span<const ProgramFingerprint> now) {
    return ProgramMatcher(earlier, first_removed, now).trace();
}

} // namespace glibview::tuning

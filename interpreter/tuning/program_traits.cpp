#include "tuning/program_traits.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview {
namespace {

/// 0 if they can't be the same Program.
int likeness(const ProgramTraits& a, const ProgramTraits& b) {
    const bool same_shapes = a.shapes == b.shapes && a.shapes != 0;
    if (a.name.empty() != b.name.empty() ||
        (a.name != b.name && a.shaders != b.shaders && !(a.values == b.values && same_shapes)))
        return 0;
    return (a.name == b.name ? 32 : 0) + (a.shaders == b.shaders ? 8 : 0) + (a.values == b.values ? 3 : 0) +
           (same_shapes ? 4 : 0) + (a.places == b.places ? 2 : 0) +
           ((a.shapes == 0) == (b.shapes == 0) ? 1 : 0);
}

class Tracer {
public:
    Tracer(std::span<const ProgramTraits> earlier, std::size_t first_lost, std::span<const ProgramTraits> now)
        : earlier_(earlier), now_(now), first_lost_(first_lost), lineages_(now.size()),
          heirs_(earlier.size()) {}

    std::vector<std::optional<Lineage>> trace() && {
        pair_the_unchanged();
        pair_the_most_alike();
        find_twins();
        return std::move(lineages_);
    }

private:
    void pair(std::size_t earlier, std::size_t now) {
        if (heirs_[earlier] || lineages_[now])
            return;
        heirs_[earlier] = now;
        lineages_[now] = {earlier};
    }

    void pair_the_unchanged() {
        std::multimap<ProgramTraits, std::size_t> unpaired;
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
                        heirs_[earlier] || lineages_[now] ? 0 : likeness(earlier_[earlier], now_[now]))
                    candidates.emplace_back(-score, earlier, now);
            });
        }
        std::ranges::sort(candidates);
        for (const auto& [score, earlier, now] : candidates) {
            if (earlier < first_lost_ || !may_be_a_copy(now, -score))
                pair(earlier, now);
        }
    }

    /// Whether it is at least this like a Program that goes on, so that it need not be a lost one come back.
    bool may_be_a_copy(std::size_t now, int least_likeness) const {
        bool may = false;
        for_each_near(now, [&](std::size_t earlier) {
            may = may || (heirs_[earlier] && likeness(earlier_[earlier], now_[now]) >= least_likeness);
        });
        return may;
    }

    void find_twins() {
        for (std::size_t now = 0; now < now_.size(); ++now) {
            for_each_near(now, [&](std::size_t earlier) {
                const std::optional<std::size_t>& heir = heirs_[earlier];
                if (!lineages_[now] && heir && now_[now].name == earlier_[earlier].name &&
                    likeness(earlier_[earlier], now_[now]) == likeness(earlier_[earlier], now_[*heir]))
                    lineages_[now] = {earlier, true};
            });
        }
    }

    std::span<const ProgramTraits> earlier_, now_;
    std::size_t first_lost_;
    std::vector<std::optional<Lineage>> lineages_;
    std::vector<std::optional<std::size_t>> heirs_;
};

} // namespace

std::uint64_t digest(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325; // FNV-1a.
    for (const char byte : text)
        hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
    return hash;
}

std::vector<ProgramTraits> traits_of(const Scene& scene) {
    std::vector<std::string> shapes(scene.programs.size());
    std::vector<std::string> places(scene.programs.size());
    for (const Draw& draw : scene.draws) {
        shapes[draw.program].append(
            draw.where.line() > 0 ? line_location(draw.where.file, draw.where.line()).text() : "") += '\n';
        places[draw.program] +=
            fmt::format("{:.4g} ", fmt::join(&draw.model[0][0], &draw.model[0][0] + 16, " "));
    }
    std::vector<ProgramTraits> traits;
    for (std::size_t i = 0; i < scene.programs.size(); ++i) {
        std::string shaders;
        for (const std::optional<FileName>& file : scene.programs[i].files.items)
            shaders += (file ? file->name : "") + '\n';
        std::string values;
        for (const Parameter& parameter : scene.programs[i].parameters)
            values += fmt::format("{} {:g}\n", parameter.name, fmt::join(parameter.value, " "));
        traits.push_back({scene.programs[i].name, digest(shaders), digest(values),
                          shapes[i].empty() ? 0 : digest(shapes[i]), digest(places[i])});
    }
    return traits;
}

std::vector<std::optional<Lineage>> trace_programs(std::span<const ProgramTraits> earlier,
                                                   std::size_t first_lost,
                                                   std::span<const ProgramTraits> now) {
    return Tracer(earlier, first_lost, now).trace();
}

} // namespace glibview

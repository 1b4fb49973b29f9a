#include "debug/inspect/painted_watch.hpp"

#include "debug/inspect/debug_values.hpp"
#include "glsl/instrument/shown_expression.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::debug {
namespace {

using WatchesByDraw = std::map<std::size_t, DrawWatch>;

class WatchFinder {
public:
    WatchFinder(Inspector& inspector, const Surface& surface, const glsl::WatchSelector& selector,
                scene::Stage last_stage)
        : inspector_(inspector), loaded_(*inspector.gpu().loaded), surface_(surface), selector_(selector),
          last_stage_(last_stage) {}

    Result<WatchesByDraw> find() {
        WatchesByDraw watches = in_last_stage(&WatchFinder::as_variable);
        if (!watches.empty())
            return watches;
        const std::vector<const glsl::SiteTable*> tables = tables_on_surface();
        if (const std::optional<std::string> why = glsl::explain_missing_watch(tables, selector_))
            return Failure{*why};
        watches = in_last_stage(&WatchFinder::as_expression);
        if (!watches.empty())
            return watches;
        if (const std::optional<Surface> other = other_surface())
            return Failure{fmt::format("'{}' belongs to a shader that draws into {}", selector_.name,
                                       *other ? fmt::format("unit {}", loaded_.scene.textures[**other].unit)
                                              : "the window")};
        Failure failure = nearest_miss_ ? nearest_miss_->failure : Failure();
        if (!nearest_miss_ || (failure.code == "unknown-name"_code && failure.where.text() == selector_.name))
            failure.message = glsl::explain_unknown_watch(tables, selector_);
        return failure;
    }

private:
    using Resolver = std::optional<DrawWatch> (WatchFinder::*)(std::size_t draw,
                                                               const glsl::SiteTable& table);

    WatchesByDraw in_last_stage(Resolver resolve) {
        WatchesByDraw watches;
        std::map<const glsl::SiteTable*, std::optional<DrawWatch>> known;
        for (const scene::Stage stage : stages_last_first) {
            if (stage > last_stage_ || !watches.empty())
                continue;
            for (const std::size_t draw : draws_on(inspector_.gpu(), surface_)) {
                const auto [entry, is_new] = known.try_emplace(&sites_of(inspector_, draw, stage));
                if (is_new && !entry->first->sites.empty())
                    entry->second = (this->*resolve)(draw, *entry->first);
                if (const std::optional<DrawWatch>& watch = entry->second)
                    watches.emplace(draw, *watch);
            }
        }
        return watches;
    }

    std::optional<DrawWatch> as_variable(std::size_t /*draw*/, const glsl::SiteTable& table) {
        std::optional<glsl::ResolvedWatch> resolved = glsl::resolve_watch(table, selector_);
        return resolved ? std::optional(DrawWatch{std::move(*resolved)}) : std::nullopt;
    }

    std::optional<DrawWatch> as_expression(std::size_t draw, const glsl::SiteTable& table) {
        const ProgramUse use = program_use(loaded_, draw);
        auto shown =
            glsl::show_expression(*loaded_.shaders[use.program], use.variant, table.stage, selector_);
        if (auto* found = std::get_if<glsl::ShownExpression>(&shown))
            return DrawWatch{std::move(found->resolved), std::move(found->program)};
        auto& miss = std::get<glsl::ExpressionFailure>(shown);
        if (!nearest_miss_ || miss.unknown_names < nearest_miss_->unknown_names)
            nearest_miss_ = std::move(miss);
        return std::nullopt;
    }

    std::vector<const glsl::SiteTable*> tables_on_surface() const {
        std::set<const glsl::SiteTable*> seen;
        std::vector<const glsl::SiteTable*> tables;
        for (const std::size_t draw : draws_on(inspector_.gpu(), surface_)) {
            for (const scene::Stage stage : stages_last_first) {
                if (const glsl::SiteTable* table = &sites_of(inspector_, draw, stage);
                    stage <= last_stage_ && seen.insert(table).second)
                    tables.push_back(table);
            }
        }
        return tables;
    }

    /// The surface of a draw that has the variable, and is not on the one that is inspected.
    std::optional<Surface> other_surface() const {
        for (std::size_t draw = 0; draw < loaded_.scene.draws.size(); ++draw) {
            const auto has_it = [&](scene::Stage stage) {
                return glsl::resolve_watch(sites_of(inspector_, draw, stage), selector_).has_value();
            };
            if (!is_drawn_on(loaded_.scene, draw, surface_) && std::ranges::any_of(stages_last_first, has_it))
                return std::make_optional(surface_of(loaded_.scene, draw));
        }
        return std::nullopt;
    }

    Inspector& inspector_;
    const load::LoadedScene& loaded_;
    const Surface& surface_;
    const glsl::WatchSelector& selector_;
    scene::Stage last_stage_;
    std::optional<glsl::ExpressionFailure> nearest_miss_;
};

} // namespace

Result<PaintedWatch*> find_painted_watch(Inspector& inspector, const Surface& surface,
                                         const glsl::WatchSelector& selector, scene::Stage last_stage) {
    constexpr std::size_t most_kept = 8;
    std::list<PaintedWatch>& painted = inspector.painted;
    const std::tuple key(selector, surface, last_stage);
    if (const auto known = std::ranges::find(painted, key, &PaintedWatch::key); known != painted.end()) {
        painted.splice(painted.begin(), painted, known);
        return &painted.front();
    }
    Result<WatchesByDraw> watches = WatchFinder(inspector, surface, selector, last_stage).find();
    if (!watches)
        return watches.failure();
    if (painted.size() == most_kept)
        painted.pop_back();
    return &painted.emplace_front(PaintedWatch{key, std::move(*watches)});
}

const Result<InstrumentedProgram>& painter_for(Inspector& inspector, PaintedWatch& painted,
                                               std::size_t draw) {
    const DrawWatch& watch = painted.by_draw.at(draw);
    return painted.programs.find(inspector.gpu(), draw,
                                 {.mode = glsl::InstrumentMode::paint,
                                  .stage = watch.resolved.stage,
                                  .painted_sites = watch.resolved.sites,
                                  .column = watch.resolved.column},
                                 watch.shaders.get());
}

} // namespace glibview::debug

#include "app/panels/pipeline.hpp"

#include "app/handlers.hpp"
#include "base/limits.hpp"
#include "debug/inspect/probe_labels.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

std::string compact_count(std::uint64_t count) {
    if (count < 10'000)
        return std::to_string(count);
    const bool is_millions = count >= 999'500;
    return fmt::format("{:.3g}{}", std::min(static_cast<double>(count) / (is_millions ? 1e6 : 1e3), 999.),
                       is_millions ? 'M' : 'k');
}

PipelineRow pipeline_row(const scene::Scene& scene, const debug::PipelineStatistics& counts,
                         std::span<const debug::StatisticsColumn> columns) {
    const scene::Draw& draw = scene.draws[counts.draw];
    const std::string_view text = debug::command_text(draw);
    const Place where = place_of(draw.where);
    PipelineRow row{
        fmt::format("{} {}", where.line, text.substr(0, text.find_first_of(" \t("))),
        fmt::format("{}  {}\nProgram {}", where.label, text, debug::program_name(scene, counts.draw)), where};
    bool is_lost = false;
    for (const debug::StatisticsColumn& column : columns) {
        const debug::PipelineStatistics::Count& count = counts.*column.count;
        if (!count) {
            row.cells.push_back(
                {"-", "This shape doesn't use this stage, or the driver can't count it", CountKind::none});
            continue;
        }
        const bool counts_removed = column.count == &debug::PipelineStatistics::discarded ||
                                    column.count == &debug::PipelineStatistics::hidden;
        const bool ends_here = !is_lost && count == (counts_removed ? counts.fragments : 0U);
        const CountKind kind = is_lost || *count == 0 ? CountKind::none : CountKind::some;
        row.cells.push_back({compact_count(*count),
                             fmt::format("{}: {}\n{}", column.title, *count, column.meaning),
                             ends_here ? CountKind::lost_here : kind});
        is_lost = is_lost || ends_here;
    }
    return row;
}

} // namespace

PipelineModel pipeline_model(const Workspace& workspace, const Document& document) {
    const auto& query = document.inspection.queries.counts;
    if (!workspace.shows_pipeline || !query.latest())
        return {};
    if (!*query.latest() || (*query.latest())->empty())
        return {.remark = *query.latest() ? "This scene draws no shapes." : query.latest()->error()};

    const std::vector<debug::PipelineStatistics>& all_counts = **query.latest();
    PipelineModel model;
    std::vector<debug::StatisticsColumn> columns;
    for (const debug::StatisticsColumn& column : debug::statistics_columns) {
        if (std::ranges::any_of(all_counts,
                                [&](const auto& counts) { return (counts.*column.count).has_value(); })) {
            columns.push_back(column);
            model.columns.emplace_back(column.title);
        }
    }
    for (const debug::PipelineStatistics& counts : all_counts)
        model.rows.push_back(pipeline_row(query.scene(), counts, columns));
    if (all_counts.size() == limits::analysed_draws)
        model.remark = fmt::format("These are the first {} shapes.", all_counts.size());
    return model;
}

void query_pipeline(const Workspace& workspace, Document& document) {
    const engine::FrameRequest* frame_request = document.picture.last_request();
    if (workspace.shows_pipeline && frame_request != nullptr && document.live.accepts_explanations() &&
        document.picture.is_from(*document.live.shown()))
        document.inspection.queries.counts.request(document.live, true, document.picture.request_count(),
                                                   [&] { return engine::CountShapes{*frame_request}; });
}

void handle(Workspace& workspace, const command::ShowPipeline& show) {
    workspace.shows_pipeline = show.is_shown;
}

} // namespace glibview::app

#pragma once

#include "app/panels/parts.hpp"

namespace glibview::app {

enum class CountKind {
    some,
    none,      ///< The count is zero or unknown, or the shape was lost at an earlier step.
    lost_here, ///< This is the step at which nothing of the shape is left.
};

struct PipelineCell {
    std::string text; ///< The count in at most five characters.
    std::string description;
    CountKind kind = CountKind::some;
};

struct PipelineRow {
    std::string label; ///< The line's number and the command's name.
    std::string description;
    Place where;
    std::vector<PipelineCell> cells; ///< One for each column.
};

/// How much of each shape is left after each step. It is empty until command::ShowPipeline has asked for it.
struct PipelineModel {
    std::vector<std::string> columns;
    std::vector<PipelineRow> rows;
    std::string remark; ///< Says why there are no rows, or that some are left out.
};

PipelineModel pipeline_model(const Workspace& workspace, const Document& document);
void query_pipeline(const Workspace& workspace, Document& document);

} // namespace glibview::app

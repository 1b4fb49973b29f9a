#include "glsl/trace/variables.hpp"
#include "app/debugger/values.hpp"
#include "app/handlers.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::app {
namespace {

constexpr int variable_digits = 5;
constexpr int exact_variable_digits = 9;
constexpr std::size_t most_parts_shown = 256;

const char* group_title(glsl::TracedVariable::Kind kind) {
    using enum glsl::TracedVariable::Kind;
    switch (kind) {
    case parameter: return "Parameters";
    case local: return "Locals";
    case input: return "Inputs";
    case output: return "Outputs";
    case uniform: return "Uniforms";
    case buffer: return "Buffers";
    case global:
    case member: break;
    }
    return "Globals";
}

/// Turns a variable's tree of parts into rows.
struct VariableLister {
    const Document& document;
    const glsl::Stepper& stepper;
    std::size_t first_new_step = 0;

    bool has_new_part(const glsl::VariableValue& value) const {
        return value.step >= first_new_step ||
               std::ranges::any_of(value.parts, [&](const auto& part) { return has_new_part(part); });
    }

    void add(std::vector<ValueRow>& rows, const glsl::VariableValue& value, std::string_view type_name,
             int depth) const {
        ValueRow row = value.step
                           ? value_row(document, stepper, value.name, {stepper.invocation(), *value.step})
                           : ValueRow{value.name,
                                      glsl::variable_text(stepper.timeline().trace(), value, variable_digits),
                                      std::string(trimmed(fmt::format("{} {}", type_name, value.path)))};
        row.depth = depth;
        row.is_new = has_new_part(value);
        const bool is_unfolded = document.inspection.debugger.unfolded.contains(value.path);
        if (!value.parts.empty()) {
            row.is_unfolded = is_unfolded;
            row.command = command::ToggleVariable{value.path};
        }
        rows.push_back(std::move(row));
        if (!is_unfolded)
            return;
        const std::size_t shown = std::min(value.parts.size(), most_parts_shown);
        for (const glsl::VariableValue& part : std::span(value.parts).first(shown))
            add(rows, part, "", depth + 1);
        if (shown < value.parts.size())
            rows.push_back({.name = "…",
                            .text = fmt::format("{} more", value.parts.size() - shown),
                            .depth = depth + 1});
    }
};

} // namespace

ValueRow value_row(const Document& document, const glsl::Stepper& stepper, std::string name,
                   glsl::ValueRef value) {
    const glsl::Trace& trace = stepper.timeline(value.invocation).trace();
    const glsl::Site& site = trace.site_of(value.step);
    ValueRow row{.name = std::move(name), .command = command::ShowOrigin{value.invocation, value.step}};
    if (glsl::is_mark(site.kind)) { // A structure or an array that a function returns is not recorded.
        row.text = "{…}";
        return row;
    }
    const glsl::WatchedValue watched{site.kind, site.name, site.type, trace.numbers_of(value.step)};
    row.text = glsl::value_text(site.type, watched.numbers, variable_digits);
    row.exact = fmt::format("{} {} = {}", to_string(site.type), row.name,
                            glsl::value_text(site.type, watched.numbers, exact_variable_digits));
    row.geometry = geometry_of(document, {site.name, site.where.file->path(), site.where.line()});
    row.swatch = swatch_of(watched);
    row.is_finite = watched.is_finite();
    return row;
}

std::vector<VariableGroup> variable_groups(const Document& document, const glsl::Stepper& stepper,
                                           glsl::StopIndex frame) {
    const glsl::Timeline& timeline = stepper.timeline();
    const glsl::StopIndex before =
        timeline.step(stepper.stop(), glsl::StepKind::over, glsl::Direction::backwards);
    const VariableLister lister{document, stepper, timeline.stops()[before].step};
    std::vector<VariableGroup> groups;
    for (const glsl::ScopedVariable& variable : glsl::variables_at(timeline, stepper.stop(), frame)) {
        if (groups.empty() || groups.back().title != group_title(variable.kind))
            groups.push_back({group_title(variable.kind)});
        lister.add(groups.back().rows, variable.value, variable.type_name, 0);
    }
    return groups;
}

void handle(Workspace& /*workspace*/, Document& document, const command::ChooseFrame& choose) {
    if (begin_change(document) != nullptr)
        document.inspection.debugger.frame = choose.index;
}

void handle(Workspace& /*workspace*/, Document& document, const command::ToggleVariable& toggle) {
    std::set<std::string>& unfolded = document.inspection.debugger.unfolded;
    if (begin_change(document) != nullptr && unfolded.erase(toggle.path) == 0)
        unfolded.insert(toggle.path);
}

} // namespace glibview::app

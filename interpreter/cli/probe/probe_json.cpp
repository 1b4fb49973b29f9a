#include "base/printable.hpp"
#include "base/text.hpp"
#include "cli/probe/report.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace glibview::cli {
namespace {

using ProbeJson = nlohmann::ordered_json;

ProbeJson number_json(double number, glsl::BaseType base) {
    if (base == glsl::BaseType::boolean)
        return number != 0;
    if (base == glsl::BaseType::integer || base == glsl::BaseType::unsigned_integer)
        return static_cast<std::int64_t>(number);
    // JSON has no NaN or infinity. Python's float() and JavaScript's Number() can read these strings.
    if (!std::isfinite(number))
        return std::isnan(number) ? "NaN" : number > 0 ? "Infinity" : "-Infinity";
    if (base == glsl::BaseType::double_)
        return number;
    // Use the shortest digits that give the float back: 0.1, and not 0.10000000149.
    return parse_number(fmt::format("{}", static_cast<float>(number))).value_or(number);
}

ProbeJson numbers_json(const glsl::Type& type, std::span<const double> numbers) {
    if (numbers.size() == 1)
        return number_json(numbers[0], type.base);
    const auto rows = static_cast<std::size_t>(type.rows);
    const std::size_t step = numbers.size() > rows ? rows : 1;
    ProbeJson list = ProbeJson::array();
    for (std::size_t i = 0; i < numbers.size(); i += step)
        list.push_back(numbers_json(type, numbers.subspan(i, step)));
    return list;
}

void add_listed_file(ProbeJson& json, const glsl::AnnotatedFile& listed) {
    const std::string file = listed.file->name();
    for (int number = 1; const glsl::AnnotatedLine& line : listed.lines) {
        for (const glsl::WatchedValue& value : line.values) {
            json["values"].push_back({{"file", file},
                                      {"line", number},
                                      {"name", value.name},
                                      {"type", to_string(value.type)},
                                      {"value", numbers_json(value.type, value.numbers)},
                                      {"count", value.count}});
            if (value.emitted)
                json["values"].back()["emit"] = *value.emitted;
        }
        if (line.runs)
            json["lines"].push_back(
                {{"file", file}, {"line", number}, {"count", *line.runs}, {"cost", line.cost}});
        ++number;
    }
}

void add_trace(ProbeJson& json, const glsl::Trace& trace) {
    ProbeJson& steps = json["trace"] = ProbeJson::array();
    for (const glsl::ListedStep& step : glsl::listed_steps(trace)) {
        ProbeJson& entry = steps.emplace_back();
        entry["file"] = step.where.file->name();
        entry["line"] = step.where.line();
        entry["function"] = step.function;
        entry["depth"] = step.depth;
        entry["name"] = step.value.name;
        entry["value"] = numbers_json(step.value.type, step.value.numbers);
        if (step.value.emitted)
            entry["emit"] = *step.value.emitted;
    }
    json["trace_stopped"] = nullptr;
    if (const std::optional<TraceCut> cut = cut_of(trace))
        json["trace_stopped"] = {
            {"file", cut->where.file->name()}, {"line", cut->where.line()}, {"steps", cut->steps}};
}

void add_run(ProbeJson& json, const glsl::AnnotatedSource& listing, const std::optional<glsl::Trace>& trace) {
    for (const glsl::AnnotatedFile& listed : listing.files)
        add_listed_file(json, listed);
    json["cost"] = listing.cost;
    if (trace)
        add_trace(json, *trace);
}

ProbeJson invocation_json(const debug::InvocationListing& run) {
    ProbeJson json{{"primitive", run.primitive},
                   {"number", run.number},
                   {"values", ProbeJson::array()},
                   {"lines", ProbeJson::array()}};
    add_run(json, run.listing, run.trace);
    return json;
}

} // namespace

std::string probe_json(const scene::Scene& scene, const debug::ProbeRequest& request,
                       const debug::Probe& probe) {
    ProbeJson json{{"at", {request.pixel.x, request.pixel.y}},
                   {"stage", stage_words[request.stage]},
                   {"color", nullptr},
                   {"depth", number_json(probe.depth, glsl::BaseType::float_)},
                   {"program", nullptr},
                   {"drawn_by", nullptr},
                   {"problem", nullptr},
                   {"values", ProbeJson::array()},
                   {"lines", ProbeJson::array()}};
    if (const auto& color = probe.color)
        json["color"] = numbers_json({glsl::BaseType::float_, 4},
                                     std::array<double, 4>{color->r, color->g, color->b, color->a});
    const bool is_compute = request.stage == scene::Stage::compute;
    if (is_compute) {
        json["at"] = json["depth"] = nullptr;
        json["invocation"] = {request.invocation.x, request.invocation.y, request.invocation.z};
    }
    if (probe.draw || is_compute) {
        const scene::Draw& draw =
            probe.draw ? scene.draws[*probe.draw] : scene.compute.dispatches[request.dispatch].draw_context;
        json["program"] = scene.programs[draw.program].label();
        if (draw.where.line() > 0)
            json["drawn_by"] = {{"file", draw.where.file->name()}, {"line", draw.where.line()}};
    }
    if (probe.problem)
        json["problem"] = probe.problem->message;
    if (request.records_steps)
        json["trace"] = ProbeJson::array();
    if (probe.listing)
        add_run(json, *probe.listing, probe.trace);
    else if (is_compute) // There is only one invocation, so a script need not look for it in the list.
        add_run(json, probe.invocations[0].listing, probe.invocations[0].trace);
    if (request.stage != scene::Stage::fragment)
        json["invocations"] = ProbeJson::array();
    for (const debug::InvocationListing& run : probe.invocations)
        json["invocations"].push_back(invocation_json(run));
    return printable_json(json.dump(2, ' ', false, ProbeJson::error_handler_t::replace)) + '\n';
}

} // namespace glibview::cli

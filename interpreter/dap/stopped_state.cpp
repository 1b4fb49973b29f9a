#include "dap/stopped_state.hpp"

#include "base/unicode.hpp"
#include "dap/breakpoints.hpp"
#include "glsl/trace/annotated_source.hpp"

namespace glibview::dap {
namespace {

/// A float has about this many significant digits.
constexpr int variable_digits = 7;
constexpr int inline_digits = 4;

/// The protocol's numbers count from 1.
std::size_t index_in(const Json& arguments, const char* name) {
    return arguments.at(name).get<std::size_t>() - 1;
}

std::string_view scope_name(glsl::TracedVariable::Kind kind) {
    using Kind = glsl::TracedVariable::Kind;
    switch (kind) {
    case Kind::parameter:
    case Kind::local: return "Locals";
    case Kind::input: return "Inputs";
    case Kind::output: return "Outputs";
    case Kind::uniform: return "Uniforms";
    case Kind::buffer: return "Buffers";
    default: return "Globals";
    }
}

/// The protocol counts columns in UTF-16 units.
std::size_t column_of(const Location& where) {
    const std::size_t start = std::min(where.file->line_start(where.line()), where.offset);
    std::size_t column = 1;
    for (auto text = std::string_view(where.file->text()).substr(start, where.offset - start);
         !text.empty();) {
        const DecodedCharacter character = first_character(text);
        column += character.code_point > 0xFFFF ? 2 : 1;
        text.remove_prefix(character.length_bytes);
    }
    return column;
}

} // namespace

std::optional<Result<Json>> StoppedState::answer(const std::string& command, const Json& arguments) {
    const auto frame = [&] {
        return arguments.contains("frameId") ? frame_numbered(index_in(arguments, "frameId"))
                                             : Frame{stepper_.invocation(), stepper_.stop()};
    };
    if (command == "stackTrace")
        return Result<Json>(stack_trace(index_in(arguments, "threadId")));
    if (command == "scopes")
        return Result<Json>(scopes(frame()));
    if (command == "variables")
        return Result<Json>(variables(index_in(arguments, "variablesReference")));
    if (command == "evaluate")
        return evaluated(frame(), arguments.at("expression").get<std::string>());
    if (command == "glibview/inlineValues")
        return Result<Json>(
            inline_values(frame(), to_path(arguments.at("source").at("path").get<std::string>())));
    if (command == "source") {
        const glsl::Trace& trace =
            stepper_.trace().invocations.at(index_in(arguments, "sourceReference")).trace;
        return Result<Json>(Json{{"content", trace.table.file->text()}});
    }
    return std::nullopt;
}

StoppedState::Frame StoppedState::frame_numbered(std::size_t number) const {
    const std::size_t invocation = number % stops_.size();
    return {invocation,
            stepper_.timeline(invocation).call_stack(stops_[invocation]).at(number / stops_.size()).stop};
}

Json StoppedState::stack_trace(std::size_t invocation) const {
    const glsl::StopIndex stop = stops_.at(invocation);
    Json frames = Json::array();
    for (const glsl::StackFrame& frame : stepper_.timeline(invocation).call_stack(stop)) {
        const Path& path = frame.where.file->path();
        Json source{{"name", to_utf8(path.filename())}};
        // A shader that is built into glibview has no file, so the editor must ask for its text.
        if (files_.stamp(path).exists)
            source["path"] = to_utf8(canonical_path(path));
        else
            source["sourceReference"] = invocation + 1;
        frames.push_back({{"id", frames.size() * stops_.size() + invocation + 1},
                          {"name", frame.function},
                          {"source", source},
                          {"line", frame.where.line()},
                          {"column", column_of(frame.where)}});
    }
    return {{"stackFrames", frames}, {"totalFrames", frames.size()}};
}

std::vector<glsl::ScopedVariable> StoppedState::variables_of(const Frame& frame) const {
    return glsl::variables_at(stepper_.timeline(frame.invocation), stops_[frame.invocation], frame.stop);
}

Json StoppedState::scopes(const Frame& frame) {
    Json found = Json::array();
    const auto start_scope = [&](std::string_view name) {
        lists_.push_back({frame.invocation});
        found.push_back({{"name", name}, {"variablesReference", lists_.size()}, {"expensive", false}});
    };
    start_scope("Locals"); // The editor unfolds the first scope, which should always be the same one.
    for (glsl::ScopedVariable& variable : variables_of(frame)) {
        if (found.back()["name"].get<std::string>() != scope_name(variable.kind))
            start_scope(scope_name(variable.kind));
        lists_.back().variables.push_back(std::move(variable));
    }
    return {{"scopes", found}};
}

std::size_t StoppedState::reference_to_parts(std::size_t invocation, const glsl::VariableValue& value) {
    if (value.parts.empty())
        return 0;
    VariableList& list = lists_.emplace_back(VariableList{invocation});
    const glsl::Trace& trace = stepper_.timeline(invocation).trace();
    for (const glsl::VariableValue& part : value.parts)
        list.variables.push_back(
            {.type_name = part.step ? to_string(trace.site_of(*part.step).type) : "", .value = part});
    return lists_.size();
}

Json StoppedState::variables(std::size_t reference) {
    const VariableList list = lists_.at(reference); // This is a copy, since more lists are added below.
    Json found = Json::array();
    for (const auto& [kind, type_name, value] : list.variables) {
        found.push_back({{"name", value.name},
                         {"value", glsl::variable_text(stepper_.timeline(list.invocation).trace(), value,
                                                       variable_digits)},
                         {"type", type_name},
                         {"evaluateName", value.path},
                         {"variablesReference", reference_to_parts(list.invocation, value)}});
    }
    return {{"variables", found}};
}

Result<Json> StoppedState::evaluated(const Frame& frame, const std::string& text) {
    const Result<Expression> expression = parse_expression(text);
    if (!expression)
        return expression.failure();
    const glsl::Trace& trace = stepper_.timeline(frame.invocation).trace();
    const std::vector<glsl::ScopedVariable> in_scope = variables_of(frame);
    const Result<Value> value = evaluate(*expression, trace, in_scope);
    if (!value)
        return value.failure();
    if (value->whole != nullptr)
        return Json{{"result", glsl::variable_text(trace, *value->whole, variable_digits)},
                    {"variablesReference", reference_to_parts(frame.invocation, *value->whole)}};
    return Json{{"result", glsl::value_text(value->type, value->numbers, variable_digits)},
                {"type", to_string(value->type)},
                {"variablesReference", 0}};
}

/// Each line shows the values that it gave last, so far in this call of its function.
Json StoppedState::inline_values(const Frame& frame, const Path& file) const {
    const glsl::Timeline& timeline = stepper_.timeline(frame.invocation);
    const glsl::Trace& trace = timeline.trace();
    const std::size_t now = timeline.stops()[stops_[frame.invocation]].step;
    Json values = Json::array();
    for (glsl::Index index = 0; index < trace.table.sites.size(); ++index) {
        const glsl::Site& site = trace.table.sites[index];
        const std::optional<std::size_t> step =
            site.is_listed ? timeline.last_step_at(index, now) : std::nullopt;
        if (!step || timeline.call_of(*step) != timeline.stops()[frame.stop].call ||
            canonical_path(site.where.file->path()) != canonical_path(file))
            continue;
        values.push_back({{"line", site.where.line()},
                          {"text", glsl::value_prefix({site.kind, site.name}) +
                                       glsl::value_text(site.type, trace.numbers_of(*step), inline_digits)}});
    }
    return {{"values", values}};
}

} // namespace glibview::dap

#include "glsl/inspect/watch_selector.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <map>
#include <set>

namespace glibview::glsl {
namespace {

/// Reads what follows a watch's name: nothing, "[1]", ".z" or "[1].z".
bool read_selectors(std::string_view rest, ResolvedWatch& resolved) {
    const Type& type = resolved.watch.type;
    const auto take_index = [&](int count) -> std::optional<int> {
        if (rest.size() < 3 || rest[0] != '[' || rest[2] != ']' || rest[1] < '0' || rest[1] >= '0' + count)
            return std::nullopt;
        return std::exchange(rest, rest.substr(3))[1] - '0';
    };
    if (is_matrix(type)) {
        const auto column = take_index(type.columns);
        if (!column)
            return rest.empty();
        resolved.column = *column;
    }
    if (type.rows > 1 && rest.size() == 2 && rest[0] == '.') {
        const std::size_t letter = std::string_view("xyzwrgbastpq").find(rest[1]);
        resolved.component = static_cast<int>(letter % 4);
        return letter != std::string_view::npos && *resolved.component < type.rows;
    }
    if (type.rows > 1)
        resolved.component = take_index(type.rows);
    return rest.empty();
}

std::optional<ResolvedWatch> match_watch(const Watch& watch, const WatchSelector& selector) {
    if (watch.kind == Watch::Kind::color || watch.kind == Watch::Kind::emitted ||
        !selector.name.starts_with(watch.name) || (selector.line && watch.where.line() != *selector.line) ||
        (!selector.file.empty() && watch.where.file->path() != selector.file))
        return std::nullopt;
    ResolvedWatch resolved{watch};
    const bool fits = read_selectors(std::string_view(selector.name).substr(watch.name.size()), resolved);
    return fits ? std::optional(resolved) : std::nullopt;
}

} // namespace

Result<WatchSelector> parse_watch_selector(std::string_view text) {
    const std::size_t colon = text.find(':');
    WatchSelector selector;
    for (const std::string_view piece : split(text.substr(0, colon), " \t"))
        selector.name += piece;
    bool is_valid = !selector.name.empty();
    if (colon != std::string_view::npos) {
        const std::string_view digits = trimmed(text.substr(colon + 1));
        const char* end = digits.data() + digits.size();
        int& line = selector.line.emplace(0);
        is_valid = is_valid && std::from_chars(digits.data(), end, line).ptr == end && line > 0;
    }
    if (!is_valid)
        return Failure{fmt::format(
            "'{}' is not a variable's name, or a name and a line, such as normal or normal:30", text)};
    return selector;
}

std::optional<ResolvedWatch> resolve_watch(const InstrumentationPlan& plan, const WatchSelector& selector) {
    // The first declared variable wins a tie.
    const auto rank = [](const Watch& watch) { return std::pair(!watch.is_outer, watch.variable); };
    const std::vector<WatchCodes> codes = watch_codes(plan);
    std::optional<ResolvedWatch> best;
    for (Index i = 0; i < plan.watches.size(); ++i) {
        auto resolved = match_watch(plan.watches[i], selector);
        if (!resolved || (best && rank(best->watch) < rank(resolved->watch)))
            continue;
        resolved->stage = plan.stage;
        resolved->code = selector.line ? codes[i].on_line : codes[i].anywhere;
        best = std::move(resolved);
    }
    return best;
}

std::string explain_missing_watch(std::span<const InstrumentationPlan* const> plans,
                                  const WatchSelector& selector) {
    std::vector<std::string> names;
    std::set<int> lines;
    for (const InstrumentationPlan* plan : plans) {
        for (const Watch& watch : plan->watches) {
            names.push_back(watch.name);
            if (match_watch(watch, {.name = selector.name, .file = selector.file}))
                lines.insert(watch.where.line());
        }
    }
    if (!lines.empty())
        return fmt::format("'{}' gets no value on line {}; it gets one on line{} {}", selector.name,
                           selector.line.value_or(0), lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    for (const std::string& name : names) {
        if (name.starts_with(selector.name + ".") || name.starts_with(selector.name + "["))
            return fmt::format("'{}' has parts; choose one, such as '{}'", selector.name, name);
    }
    return fmt::format("no shader here gives '{}' a value{}", selector.name,
                       did_you_mean(selector.name, names));
}

std::vector<WatchCodes> watch_codes(const InstrumentationPlan& plan) {
    std::map<std::tuple<Index, std::string_view, const SourceFile*, int>, int> codes;
    const auto code_for = [&](const Watch& watch, const Location& where) {
        const int unused = static_cast<int>(codes.size());
        return codes.try_emplace({watch.variable, watch.name, where.file.get(), where.line()}, unused)
            .first->second;
    };
    std::vector<WatchCodes> result;
    result.reserve(plan.watches.size());
    for (const Watch& watch : plan.watches) {
        // Two `return`s have nothing in common but the word.
        const Location anywhere = watch.variable == none ? watch.where : Location();
        result.push_back({code_for(watch, watch.where), code_for(watch, anywhere)});
    }
    return result;
}

} // namespace glibview::glsl

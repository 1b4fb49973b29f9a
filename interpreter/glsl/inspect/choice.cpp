#include "glsl/inspect/choice.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <charconv>
#include <map>
#include <set>

namespace glibview::glsl {
namespace {

/// Reads what follows a watch's name: nothing, "[1]", ".z" or "[1].z".
bool read_selectors(std::string_view rest, Chosen& chosen) {
    const Type& type = chosen.watch.type;
    const auto take_index = [&](int count) -> std::optional<int> {
        if (rest.size() < 3 || rest[0] != '[' || rest[2] != ']' || rest[1] < '0' || rest[1] >= '0' + count)
            return std::nullopt;
        return std::exchange(rest, rest.substr(3))[1] - '0';
    };
    if (is_matrix(type)) {
        const auto column = take_index(type.columns);
        if (!column)
            return rest.empty();
        chosen.column = *column;
    }
    if (type.rows > 1 && rest.size() == 2 && rest[0] == '.') {
        const std::size_t letter = std::string_view("xyzwrgbastpq").find(rest[1]);
        chosen.component = static_cast<int>(letter % 4);
        return letter != std::string_view::npos && *chosen.component < type.rows;
    }
    if (type.rows > 1)
        chosen.component = take_index(type.rows);
    return rest.empty();
}

std::optional<Chosen> match_watch(const Watch& watch, const Choice& choice) {
    if (watch.kind == Watch::Kind::color || watch.kind == Watch::Kind::emitted ||
        !choice.name.starts_with(watch.name) || (choice.line && watch.where.line() != *choice.line) ||
        (!choice.file.empty() && watch.where.file->path() != choice.file))
        return std::nullopt;
    Chosen chosen{watch};
    const bool fits = read_selectors(std::string_view(choice.name).substr(watch.name.size()), chosen);
    return fits ? std::optional(chosen) : std::nullopt;
}

} // namespace

Result<Choice> parse_choice(std::string_view text) {
    const std::size_t colon = text.find(':');
    Choice choice;
    for (const std::string_view piece : split(text.substr(0, colon), " \t"))
        choice.name += piece;
    bool is_valid = !choice.name.empty();
    if (colon != std::string_view::npos) {
        const std::string_view digits = trimmed(text.substr(colon + 1));
        const char* end = digits.data() + digits.size();
        int& line = choice.line.emplace(0);
        is_valid = is_valid && std::from_chars(digits.data(), end, line).ptr == end && line > 0;
    }
    if (!is_valid)
        return Failure{fmt::format(
            "'{}' is not a variable's name, or a name and a line, such as normal or normal:30", text)};
    return choice;
}

std::optional<Chosen> find_choice(const Plan& plan, const Choice& choice) {
    // Of equals, the first declared wins.
    const auto rank = [](const Watch& watch) { return std::pair(!watch.is_outer, watch.variable); };
    const std::vector<WatchCodes> codes = watch_codes(plan);
    std::optional<Chosen> best;
    for (Index i = 0; i < plan.watches.size(); ++i) {
        auto chosen = match_watch(plan.watches[i], choice);
        if (!chosen || (best && rank(best->watch) < rank(chosen->watch)))
            continue;
        chosen->stage = plan.stage;
        chosen->code = choice.line ? codes[i].on_line : codes[i].anywhere;
        best = std::move(chosen);
    }
    return best;
}

std::string explain_missing(std::span<const Plan* const> plans, const Choice& choice) {
    std::vector<std::string> names;
    std::set<int> lines;
    for (const Plan* plan : plans) {
        for (const Watch& watch : plan->watches) {
            names.push_back(watch.name);
            if (match_watch(watch, {.name = choice.name, .file = choice.file}))
                lines.insert(watch.where.line());
        }
    }
    if (!lines.empty())
        return fmt::format("'{}' gets no value on line {}; it gets one on line{} {}", choice.name,
                           choice.line.value_or(0), lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    for (const std::string& name : names) {
        if (name.starts_with(choice.name + ".") || name.starts_with(choice.name + "["))
            return fmt::format("'{}' has parts; choose one, such as '{}'", choice.name, name);
    }
    return fmt::format("no shader here gives '{}' a value{}", choice.name, did_you_mean(choice.name, names));
}

std::vector<WatchCodes> watch_codes(const Plan& plan) {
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

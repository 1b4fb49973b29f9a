#include "glsl/instrument/watch_selector.hpp"

#include "base/text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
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

bool can_be_painted(const Site& site) {
    return site.is_listed && site.kind != SiteKind::emitted;
}

/// The listing writes its names without spaces.
std::string without_spaces(std::string name) {
    std::erase_if(name, [](char c) { return c == ' ' || c == '\t'; });
    return name;
}

std::optional<ResolvedWatch> match_watch(const Site& site, const WatchSelector& selector) {
    if (!can_be_painted(site) || !selector.name.starts_with(site.name) ||
        (selector.line && site.where.line() != *selector.line) ||
        (!selector.file.empty() && site.where.file->path() != selector.file))
        return std::nullopt;
    ResolvedWatch resolved{{site.name, site.type, site.where}};
    const bool fits = read_selectors(std::string_view(selector.name).substr(site.name.size()), resolved);
    return fits ? std::optional(resolved) : std::nullopt;
}

} // namespace

Result<WatchSelector> parse_watch_selector(std::string_view text) {
    // Each `?` of the expression has a colon of its own.
    const bool has_line = std::ranges::count(text, ':') > std::ranges::count(text, '?');
    const std::size_t colon = has_line ? text.rfind(':') : std::string_view::npos;
    WatchSelector selector{std::string(trimmed(text.substr(0, colon)))};
    bool is_valid = !selector.name.empty();
    if (has_line) {
        const std::string_view digits = trimmed(text.substr(colon + 1));
        const char* end = digits.data() + digits.size();
        int& line = selector.line.emplace(0);
        is_valid = is_valid && std::from_chars(digits.data(), end, line).ptr == end && line > 0;
    }
    if (!is_valid)
        return Failure{fmt::format("'{}' is not a variable's name, or a name and a line, such as normal or "
                                   "normal:30; an expression can take the place of the name",
                                   text)};
    return selector;
}

std::optional<ResolvedWatch> resolve_watch(const SiteTable& table, const WatchSelector& selector) {
    const WatchSelector plain{without_spaces(selector.name), selector.line, selector.file};
    // The first declared variable wins a tie.
    const auto rank = [&](const Site& site) {
        return std::pair(site.function != none && site.function != table.main_function, site.part.variable);
    };
    std::optional<ResolvedWatch> best;
    const Site* last = nullptr;
    for (const Site& site : table.sites) {
        if (auto resolved = last && rank(*last) < rank(site) ? std::nullopt : match_watch(site, plain)) {
            best = std::move(resolved);
            last = &site;
        }
    }
    if (!best)
        return std::nullopt;
    best->stage = table.stage;
    // Two `return`s have nothing in common but the word.
    const bool takes_one_line = selector.line || last->part.variable == none;
    for (Index i = 0; i < table.sites.size(); ++i) {
        const Site& site = table.sites[i];
        if (can_be_painted(site) && site.part.variable == last->part.variable && site.name == last->name &&
            (!takes_one_line ||
             (site.where.file == last->where.file && site.where.line() == last->where.line())))
            best->sites.push_back(i);
    }
    return best;
}

std::optional<std::string> explain_missing_watch(std::span<const SiteTable* const> tables,
                                                 const WatchSelector& selector) {
    const std::string name = without_spaces(selector.name);
    std::set<int> lines;
    const Site* part = nullptr;
    for (const SiteTable* table : tables) {
        for (const Site& site : table->sites) {
            if (match_watch(site, {.name = name, .file = selector.file}))
                lines.insert(site.where.line());
            else if (!part && site.is_listed &&
                     (site.name.starts_with(name + ".") || site.name.starts_with(name + "[")))
                part = &site;
        }
    }
    if (!lines.empty())
        return fmt::format(
            "'{0}' gets no value on line {1}; it gets one on line{2} {3}. For the value that it "
            "has there, write '({0}):{1}'",
            name, selector.line.value_or(0), lines.size() > 1 ? "s" : "", fmt::join(lines, ", "));
    if (part != nullptr)
        return fmt::format("'{}' has parts; choose one, such as '{}'", name, part->name);
    return std::nullopt;
}

std::string explain_unknown_watch(std::span<const SiteTable* const> tables, const WatchSelector& selector) {
    std::vector<std::string> names;
    for (const SiteTable* table : tables) {
        for (const Site& site : table->sites) {
            if (site.is_listed)
                names.push_back(site.name);
        }
    }
    return fmt::format("no shader here gives '{}' a value{}", selector.name,
                       did_you_mean(selector.name, names));
}

} // namespace glibview::glsl

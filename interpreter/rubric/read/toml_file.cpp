#include "rubric/read/toml_file.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"
#include "base/unicode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::rubric {
namespace {

/// Names the characters that a word processor or a web page slips in, since they are hard to see.
std::string syntax_error_text(const Location& place, std::string_view description) {
    const std::string_view text = place.file->text();
    const std::string_view rest = text.substr(place.offset);
    if (rest.starts_with("\xE2\x80\x9C") || rest.starts_with("\xE2\x80\x98"))
        return "this quote is curly, but TOML needs straight ones";
    if (rest.starts_with("\xC2\xA0"))
        return "this is a no-break space; delete it, and type an ordinary space";
    if (text.find('\r') != std::string_view::npos && text.find('\n') == std::string_view::npos)
        return "these lines end in CR alone, which TOML doesn't allow; save the file with LF or CRLF";
    return fmt::format("this is not correct TOML. {}", description);
}

} // namespace

TomlFile::TomlFile(Source source, Diagnostics& diagnostics)
    : source_(std::move(source)), diagnostics_(diagnostics) {
    // Each dot of a key nests a table, and the library frees tables by recursion.
    const std::string& text = source_->text();
    if (text.size() > limits::rubric_bytes || std::ranges::count(text, '.') > limits::rubric_dots) {
        diagnostics_.error("limit"_code, {source_},
                           fmt::format("a rubric can have at most {} bytes, and {} dots",
                                       limits::rubric_bytes, limits::rubric_dots));
        return;
    }
    try {
        root_ = toml::parse(text);
    } catch (const toml::parse_error& failure) {
        const Location place{source_, offset_of(failure.source().begin)};
        error(place, syntax_error_text(place, failure.description()));
    }
}

std::size_t TomlFile::offset_of(const toml::source_position& position) const {
    const int line = std::clamp(static_cast<int>(position.line), 1, source_->line_count());
    const std::string_view text = source_->line_text(line);
    std::size_t length = 0;
    for (toml::source_index column = 1; column < position.column && length < text.size(); ++column)
        length += first_character(text.substr(length)).length_bytes;
    return source_->line_start(line) + length;
}

Location TomlFile::location_of(const toml::source_region& region) const {
    const std::size_t begin = offset_of(region.begin);
    return {source_, begin, std::max(offset_of(region.end), begin) - begin};
}

Location TomlFile::inside_quotes(const toml::node& text) const {
    const Location quoted = where(text);
    const std::size_t quotes =
        quoted.text().starts_with(R"(""")") || quoted.text().starts_with("'''") ? 3 : 1;
    return quoted.length < 2 * quotes ? quoted
                                      : Location{source_, quoted.offset + quotes, quoted.length - 2 * quotes};
}

std::vector<TomlEntry> TomlFile::entries_of(const toml::table& table) const {
    std::vector<TomlEntry> found;
    for (const auto& [key, value] : table)
        found.push_back({std::string(key.str()), location_of(key.source()), &value});
    std::ranges::sort(found, {}, [](const TomlEntry& entry) { return entry.where.offset; });
    return found;
}

std::vector<TomlEntry> TomlFile::entries(const TomlEntry& table, std::string_view example) const {
    if (const toml::table* values = table.value->as_table())
        return entries_of(*values);
    error(where(*table.value), fmt::format("'{}' must be a table, as in: {}", table.key, example));
    return {};
}

std::vector<TomlEntry> TomlFile::items(const TomlEntry& list) const {
    const toml::array* values = list.value->as_array();
    if (values == nullptr)
        return {list};
    std::vector<TomlEntry> found;
    for (const toml::node& value : *values)
        found.push_back({list.key, where(value), &value});
    return found;
}

std::optional<std::string> TomlFile::text(const TomlEntry& entry) const {
    auto found = entry.value->value_exact<std::string>();
    if (found && !trimmed(*found).empty())
        return found;
    error(where(*entry.value), fmt::format("'{}' needs some text in quotes here", entry.key));
    return std::nullopt;
}

std::optional<double> TomlFile::number(const TomlEntry& entry, double least, double most) const {
    const auto found = entry.value->is_number() ? entry.value->value<double>() : std::nullopt;
    if (found && *found >= least && *found <= most)
        return found;
    const auto quoted = entry.value->value_exact<std::string>();
    if (quoted && parse_number(*quoted))
        error(where(*entry.value), "a number has no quotes",
              {replacement(where(*entry.value), fmt::format("{}", *parse_number(*quoted)))});
    else
        error(where(*entry.value),
              fmt::format("'{}' needs a number from {:g} to {:g} here", entry.key, least, most));
    return std::nullopt;
}

std::optional<bool> TomlFile::boolean(const TomlEntry& entry) const {
    const auto found = entry.value->value_exact<bool>();
    if (!found)
        error(where(*entry.value), fmt::format("'{}' must be true or false, with no quotes", entry.key));
    return found;
}

std::optional<std::size_t> TomlFile::choice(const TomlEntry& entry, std::span<const std::string> known,
                                            std::string_view complaint) const {
    const auto name = text(entry);
    if (!name)
        return std::nullopt;
    if (const auto found = std::ranges::find(known, *name); found != known.end())
        return static_cast<std::size_t>(found - known.begin());
    const Location place = inside_quotes(*entry.value);
    error(place, fmt::format("{} '{}'{}", complaint, *name, did_you_mean(*name, known)),
          spelling_fixes(place, *name, known));
    return std::nullopt;
}

void TomlFile::error(const Location& where, std::string message, std::vector<Fix> fixes) const {
    diagnostics_.error("bad-rubric"_code, where, std::move(message), std::move(fixes));
}

void TomlFile::unknown_key(const TomlEntry& entry, const std::vector<std::string>& known,
                           std::string_view advice) const {
    std::string hint = did_you_mean(entry.key, known);
    if (hint.empty())
        hint = advice.empty() ? fmt::format("; the keys here are {}", fmt::join(known, ", "))
                              : fmt::format("; {}", advice);
    error(entry.where, fmt::format("unknown key '{}'{}", entry.key, hint),
          spelling_fixes(entry.where, entry.key, known));
}

} // namespace glibview::rubric

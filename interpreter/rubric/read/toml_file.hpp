#pragma once

#include "base/diagnostics.hpp"

#include <toml++/toml.hpp>

namespace glibview::rubric {

/// A key of a table, with its value.
struct TomlEntry {
    std::string key;
    Location where; ///< The key.
    const toml::node* value = nullptr;
};

/// A parsed TOML file, whose values are read with their types checked. A function that returns nothing has
/// reported an error at the value.
class TomlFile {
public:
    /// After a syntax error, the file has no entries.
    TomlFile(Source source, Diagnostics& diagnostics);

    const Source& source() const { return source_; }
    Diagnostics& diagnostics() const { return diagnostics_; }
    Location where(const toml::node& value) const { return location_of(value.source()); }
    /// The characters between a string's quotes.
    Location inside_quotes(const toml::node& text) const;

    /// The entries of the whole file, or of a table, in the order in which they are written.
    std::vector<TomlEntry> entries() const { return entries_of(root_); }
    std::vector<TomlEntry> entries(const TomlEntry& table, std::string_view example) const;
    /// The items of a list, each under the list's key. Any other value counts as a list of one.
    std::vector<TomlEntry> items(const TomlEntry& list) const;

    std::optional<std::string> text(const TomlEntry& entry) const;
    std::optional<double> number(const TomlEntry& entry, double least, double most) const;
    std::optional<bool> boolean(const TomlEntry& entry) const;
    /// The index in `known` of a string. The error is `complaint`, followed by the string.
    std::optional<std::size_t> choice(const TomlEntry& entry, std::span<const std::string> known,
                                      std::string_view complaint) const;

    void error(const Location& where, std::string message, std::vector<Fix> fixes = {}) const;
    /// Reports a key that is not one of `known`. `advice` is for a key that is like none of them.
    void unknown_key(const TomlEntry& entry, const std::vector<std::string>& known,
                     std::string_view advice = "") const;

private:
    std::vector<TomlEntry> entries_of(const toml::table& table) const;
    Location location_of(const toml::source_region& region) const;
    std::size_t offset_of(const toml::source_position& position) const;

    Source source_;
    Diagnostics& diagnostics_;
    toml::table root_;
};

} // namespace glibview::rubric

#pragma once

#include "language/features.hpp"

namespace glibview::language::lsp {

/// What the protocol calls a Category. Its older clients know only the first 18 kinds of completion and of
/// symbol.
struct CategoryNames {
    std::string_view name;
    int completion_kind;
    int symbol_kind;
    std::string_view token_type;
    std::string_view token_modifiers = {}; ///< The modifiers, with spaces between them.
};

/// These are in the order of Category.
inline constexpr auto category_names = std::to_array<CategoryNames>({
    {"keyword", 14, 13, "keyword"},
    {"command", 14, 6, "keyword"},
    {"type", 7, 5, "type"},
    {"structure", 7, 5, "struct"},
    {"function", 3, 12, "function"},
    {"macro", 12, 14, "macro"},
    {"variable", 6, 13, "variable"},
    {"parameter", 6, 13, "parameter"},
    {"constant", 12, 14, "variable", "readonly"},
    {"uniform", 10, 7, "variable", "readonly uniform"},
    {"input", 6, 13, "parameter", "readonly input"},
    {"output", 6, 13, "parameter", "output"},
    {"member", 5, 8, "property"},
    {"value", 12, 14, "enumMember"},
    {"file", 17, 1, "string"},
    {"folder", 17, 1, "string"},
    {"block", 9, 2, "namespace"},
    {"number", 12, 16, "number"},
    {"comment", 1, 15, "comment"},
});
static_assert(category_names.size() == static_cast<std::size_t>(Category::comment) + 1);

constexpr const CategoryNames& names_of(Category category) {
    return category_names[static_cast<std::size_t>(category)];
}

} // namespace glibview::language::lsp

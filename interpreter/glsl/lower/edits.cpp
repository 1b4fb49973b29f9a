#include "glsl/lower/edits.hpp"

#include "glsl/lower/names.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

/// Before GLSL 4.20, qualifiers must be in a fixed order.
std::ptrdiff_t qualifier_rank(tok::Kind word) {
    constexpr auto order = std::to_array<tok::Set>({{tok::kw_precise, tok::kw_subroutine},
                                                    {tok::kw_invariant},
                                                    {tok::kw_flat, tok::kw_smooth, tok::kw_noperspective},
                                                    {tok::kw_centroid, tok::kw_sample, tok::kw_patch},
                                                    {tok::kw_const},
                                                    {tok::kw_in, tok::kw_out, tok::kw_uniform}});
    return std::ranges::find_if(order, [&](const tok::Set& words) { return words.contains(word); }) -
           order.begin();
}

std::string qualifiers_text(Qualifiers qualifiers) {
    std::string text;
    for (const auto& [name, value] : qualifiers.layout)
        text +=
            fmt::format("{}{}{}{}", text.empty() ? "layout(" : ", ", name, value.empty() ? "" : " = ", value);
    if (!text.empty())
        text += ") ";
    std::ranges::stable_sort(qualifiers.words, {}, qualifier_rank);
    for (const tok::Kind word : qualifiers.words)
        text += fmt::format("{} ", tok::spellings[word]);
    return text;
}

} // namespace

void Qualifiers::remove(const tok::Set& kinds) {
    std::erase_if(words, [&](tok::Kind word) { return kinds.contains(word); });
}

void Qualifiers::remove_layout(std::string_view name) {
    std::erase_if(layout, [&](const auto& item) { return item.first == name; });
}

TokenEdits::TokenEdits(const Shader& shader) : shader_(shader) {
    for (const Variable& variable : shader.variables)
        names.emplace_back(variable.name);
}

void TokenEdits::remove(TokenRange range) {
    for (Index token = range.begin; token < range.end; ++token)
        replace(token, "");
}

void TokenEdits::rewrite(TokenRange range, std::string text) {
    remove(range);
    rewritten_.erase(rewritten_.lower_bound(range.begin), rewritten_.lower_bound(range.end));
    replace(range.begin, std::move(text));
    rewritten_.emplace(range.begin, std::pair(range.end, wraps_.size()));
}

void TokenEdits::wrap(TokenRange range, std::string before, std::string after) {
    if (!range.empty() && !(before.empty() && after.empty()))
        wraps_.push_back({range, std::move(before), std::move(after)});
}

Qualifiers TokenEdits::written_qualifiers(const Declaration& declaration) const {
    Qualifiers written;
    for (const syntax::LayoutItem& item : declaration.layout) {
        const auto value =
            item.expression == none ? std::nullopt : shader_.expressions[item.expression].value;
        written.layout.emplace_back(item.name, value
                                                   ? std::to_string(*value)
                                                   : shader_.text({item.tokens.begin + 2, item.tokens.end}));
    }
    for (const Index token : declaration.qualifiers)
        written.words.push_back(shader_.kind(token));
    return written;
}

Qualifiers& TokenEdits::qualifiers(Index variable) {
    const auto [entry, is_new] = qualifiers_.try_emplace(variable);
    if (is_new)
        entry->second = written_qualifiers(shader_.declarations[shader_.variables[variable].declaration]);
    return entry->second;
}

Qualifiers& TokenEdits::block_qualifiers(Index declaration) {
    return block_qualifiers_.try_emplace(declaration, written_qualifiers(shader_.declarations[declaration]))
        .first->second;
}

void TokenEdits::demote_to_global(Index variable) {
    qualifiers(variable) = {};
}

void TokenEdits::demote_to_zeroed_global(Index variable, int array_size) {
    const Variable& declared = shader_.variables[variable];
    Type type = declared.type;
    if (type.array_size < 0 && array_size > 0 &&
        shader_.kind(declared.declarator.end - 2) == tok::left_bracket) {
        type.array_size = array_size;
        replace(declared.declarator.end - 2, fmt::format("[{}", array_size));
    }
    demote_to_global(variable);
    if (const std::string zero = zero_text(type); !zero.empty() && declared.initialiser == none)
        wrap(declared.declarator, "", " = " + zero);
}

void TokenEdits::write_qualifiers(const Declaration& declaration, const Qualifiers& qualifiers) {
    remove({declaration.tokens.begin, declaration.type_tokens.begin});
    wrap(declaration.type_tokens, qualifiers_text(qualifiers), "");
}

void TokenEdits::split(const Declaration& declaration) {
    write_qualifiers(declaration, qualifiers(declaration.variables[0]));
    const bool is_known =
        innermost(declaration.type).base != BaseType::unknown && declaration.type.array_size == 0;
    const std::string type = is_known || declaration.has_members ? type_text(declaration.type)
                                                                 : shader_.text(declaration.type_tokens);
    for (std::size_t i = 1; i < declaration.variables.size(); ++i) {
        const TokenRange declarator = declaration.declarators[i].tokens;
        replace(declarator.begin - 1, ";");
        wrap(declarator, fmt::format("{}{} ", qualifiers_text(qualifiers(declaration.variables[i])), type),
             "");
    }
}

void TokenEdits::finish() {
    const auto rename = [&](Index token, Index variable) {
        if (token != none && shader_.text(token) != names[variable])
            replacements_.try_emplace(token, names[variable]);
    };
    const auto is_changed = [&](Index variable) { return qualifiers_.contains(variable); };
    for (const auto& [declaration, qualifiers] : block_qualifiers_)
        write_qualifiers(shader_.declarations[declaration], qualifiers);
    for (const Declaration& declaration : shader_.declarations) {
        if (declaration.kind != Declaration::Kind::variables)
            continue;
        if (std::ranges::any_of(declaration.variables, is_changed))
            split(declaration);
        for (std::size_t i = 0; i < declaration.variables.size(); ++i)
            rename(declaration.declarators[i].name, declaration.variables[i]);
    }
    for (const VariableUse& use : shader_.uses)
        rename(use.token, use.variable);
    for (std::size_t i = 0; i < wraps_.size(); ++i) {
        const auto after = rewritten_.upper_bound(wraps_[i].range.begin);
        if (after == rewritten_.begin())
            continue;
        if (const auto [end, earlier_wraps] = std::prev(after)->second;
            wraps_[i].range.end <= end && i < earlier_wraps)
            wraps_[i] = {wraps_[i].range};
    }
}

} // namespace glibview::glsl

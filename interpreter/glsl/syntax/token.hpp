#pragma once

#include <array>
#include <cstdint>
#include <initializer_list>
#include <limits>
#include <span>
#include <string_view>

namespace glibview::glsl {

/// A position in one of a shader's lists.
using Index = std::uint32_t;
using Indices = std::span<const Index>;
constexpr Index none = std::numeric_limits<Index>::max();

template <class List>
Index size_of(const List& list) {
    return static_cast<Index>(list.size());
}

/// The tokens from `begin` up to `end`, which is not included.
struct TokenRange {
    Index begin = 0;
    Index end = 0;

    bool empty() const { return begin >= end; }
    bool contains(Index token) const { return token >= begin && token < end; }
};

namespace tok {

// clang-format off
enum Kind : std::uint8_t {
    end, number, quoted, invalid_character,

    left_paren, right_paren, left_bracket, right_bracket, left_brace, right_brace,
    dot, comma, semicolon, colon, question, hash, hash_hash,
    plus_plus, minus_minus, bang, tilde,
    or_or, xor_xor, and_and, equal_equal, not_equal, less, greater, less_equal, greater_equal,
    plus, minus, star, slash, percent, shift_left, shift_right, ampersand, bar, caret,
    // The compound assignments are in the order of the operators above, which compound_operator() relies on.
    plus_equal, minus_equal, star_equal, slash_equal, percent_equal, shift_left_equal, shift_right_equal,
    ampersand_equal, bar_equal, caret_equal,
    equal,

    identifier,
    kw_break, kw_continue, kw_default, kw_discard, kw_do, kw_else, kw_false, kw_for, kw_if, kw_return,
    kw_struct, kw_switch, kw_true, kw_while,
    kw_attribute, kw_const, kw_in, kw_inout, kw_out, kw_uniform, kw_varying,
    // The later keywords were ordinary names in GLSL 1.10, so the parser recognises them by position.
    kw_buffer, kw_centroid, kw_coherent, kw_flat, kw_highp, kw_invariant, kw_lowp, kw_mediump,
    kw_noperspective, kw_patch, kw_precise, kw_readonly, kw_restrict, kw_sample, kw_shared, kw_smooth,
    kw_subroutine, kw_volatile, kw_writeonly,
    kw_case, kw_layout, kw_precision,
};

constexpr auto spellings = std::to_array<std::string_view>({
    "", "", "", "",
    "(", ")", "[", "]", "{", "}",
    ".", ",", ";", ":", "?", "#", "##",
    "++", "--", "!", "~",
    "||", "^^", "&&", "==", "!=", "<", ">", "<=", ">=",
    "+", "-", "*", "/", "%", "<<", ">>", "&", "|", "^",
    "+=", "-=", "*=", "/=", "%=", "<<=", ">>=",
    "&=", "|=", "^=",
    "=",
    "",
    "break", "continue", "default", "discard", "do", "else", "false", "for", "if", "return",
    "struct", "switch", "true", "while",
    "attribute", "const", "in", "inout", "out", "uniform", "varying",
    "buffer", "centroid", "coherent", "flat", "highp", "invariant", "lowp", "mediump",
    "noperspective", "patch", "precise", "readonly", "restrict", "sample", "shared", "smooth",
    "subroutine", "volatile", "writeonly",
    "case", "layout", "precision"});
// clang-format on
static_assert(spellings.size() == kw_precision + 1 && spellings[equal] == "=");

class Set {
public:
    constexpr Set(std::initializer_list<Kind> kinds) {
        for (const Kind kind : kinds)
            add(kind);
    }
    /// The kinds from `first` to `last`, with both included.
    static constexpr Set between(Kind first, Kind last) {
        Set set{};
        for (int kind = first; kind <= last; ++kind)
            set.add(kind);
        return set;
    }
    constexpr bool contains(Kind kind) const { return (bits_[kind / 64] >> (kind % 64) & 1U) != 0; }

private:
    constexpr void add(int kind) { bits_[kind / 64] |= std::uint64_t{1} << (kind % 64); }

    std::array<std::uint64_t, 2> bits_{};
};

constexpr Set symbols = Set::between(left_paren, equal);
constexpr Set assignments = Set::between(plus_equal, equal);
constexpr Set logical{or_or, xor_xor, and_and};
constexpr Set equalities{equal_equal, not_equal};
constexpr Set orderings = Set::between(less, greater_equal);
constexpr Set arithmetic = Set::between(plus, slash);
constexpr Set shifts{shift_left, shift_right};
constexpr Set statement_ends{semicolon, left_brace, right_brace};

constexpr Set words = Set::between(identifier, kw_precision);
constexpr Set keywords_of_all_versions = Set::between(kw_break, kw_varying);
constexpr Set qualifiers = Set::between(kw_attribute, kw_writeonly);
constexpr Set precisions{kw_lowp, kw_mediump, kw_highp};
constexpr Set interpolations{kw_flat, kw_noperspective, kw_centroid, kw_sample};

/// Returns the operator of a compound assignment: `+` for `+=`.
constexpr Kind compound_operator(Kind assignment) {
    return static_cast<Kind>(assignment - plus_equal + plus);
}

} // namespace tok

struct Token {
    std::string_view text;
    /// The token's place in the source. A token of a macro's body has the place of the macro's name where it
    /// was used.
    Index file = 0;
    Index offset = 0;
    Index length = 0;
    tok::Kind kind = tok::end;
    bool starts_line : 1 = false;
    bool has_leading_space : 1 = false;
    bool from_macro : 1 = false; ///< True if the token comes from a macro's body or arguments.
    /// True if a macro with parameters, or added code, made the token. Its place then can't be edited.
    bool from_macro_call : 1 = false;
    /// True for a macro's name inside its own expansion, which is not expanded again.
    bool is_unexpandable : 1 = false;

    bool is_word() const { return tok::words.contains(kind); }
};

using TokenSpan = std::span<const Token>;

} // namespace glibview::glsl

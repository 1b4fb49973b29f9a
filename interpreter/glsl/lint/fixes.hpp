#pragma once

#include "glsl/semantics/shader.hpp"

// Fixes to a shader's text, described by its tokens. Tokens are read after macros are expanded, so some are
// not where the user typed them. An edit that touches such a token gives no fix,
// which is better than a wrong one.
namespace glibview::glsl {

/// Ways to solve one problem, the best first. The list is empty if no edit is safe.
using Fixes = std::vector<Fix>;

/// The end of a message, with the fixes and the related places that go with it.
struct Hint {
    std::string text;
    Fixes fixes;
    std::vector<RelatedPlace> related;

    Hint() = default;
    Hint(Fixes only_fixes) : fixes(std::move(only_fixes)) {}
    explicit Hint(std::string ending, Fixes its_fixes = {}, std::vector<RelatedPlace> places = {})
        : text(std::move(ending)), fixes(std::move(its_fixes)), related(std::move(places)) {}
};

inline TokenRange one_token(Index token) {
    return {token, token + 1};
}

/// Collects the edits of one fix. If any of them is unsafe, there is no fix.
class FixBuilder {
public:
    FixBuilder(const Shader& shader, std::string title) : shader_(&shader), fix_{std::move(title)} {}

    /// Makes the edits that follow apply to another stage.
    FixBuilder& in(const Shader& shader);
    FixBuilder& replace(TokenRange range, std::string text);
    /// Removes the tokens and the spaces after them.
    FixBuilder& remove(TokenRange range);
    FixBuilder& insert_before(Index token, std::string text);
    FixBuilder& insert_after(Index token, std::string text);
    /// Adds code before a token, on a line of its own if the token starts a line.
    FixBuilder& insert_line_before(Index token, std::string_view code);
    /// Adds code after a token, on a line of its own if the token ends a line.
    FixBuilder& insert_line_after(Index token, std::string_view code);
    /// Adds a declaration above the global declaration or function that holds `token`. The token must be in
    /// the shader's own file, since other stages may share an included file.
    FixBuilder& declare_above(Index token, std::string_view code);
    /// Respells every use of a variable, but not its declaration.
    FixBuilder& replace_uses(const Variable& variable, const std::string& text);
    /// Adds the edits of the first of `fixes`, which must not be empty for there to be a fix.
    FixBuilder& include(const Fixes& fixes);
    /// Returns the tokens as the user typed them, for use in another edit.
    std::string_view quote(TokenRange range);

    Fixes build() const;

private:
    /// Returns where the tokens are, or nothing if it is unsafe to edit there. That cancels the fix.
    std::optional<Location> locate(TokenRange range);

    const Shader* shader_;
    Fix fix_;
    bool is_safe_ = true;
};

// Each of these makes the one fix that its name says, with a title that quotes the text.
Fixes replace_fix(const Shader& shader, TokenRange range, const std::string& text);
Fixes remove_fix(const Shader& shader, TokenRange range);
Fixes prepend_fix(const Shader& shader, Index token, const std::string& text);
Fixes append_fix(const Shader& shader, Index token, const std::string& text);
Fixes declare_fix(const Shader& shader, Index token, const std::string& code);

/// Replaces `whole` by a pattern such as "pow({0}, {1})", filled in with the user's text of one or two parts.
Fixes pattern_fix(const Shader& shader, TokenRange whole, std::string_view pattern, TokenRange first,
                  std::optional<TokenRange> second = std::nullopt);

/// Turns a declaration such as `float x = 1.;` into an assignment.
Fixes remove_type_fix(const Shader& shader, const Variable& variable);

/// Replaces one qualifier of a variable by another. With empty text it removes the qualifier.
Fixes qualifier_fix(const Shader& shader, const Variable& variable, tok::Kind qualifier,
                    const std::string& text);

/// A zero as a student would write it: "0.", "0" or "vec3(0)".
std::string zero_literal(const Type& type);

/// The declaration of a variable, if it declares nothing else; otherwise null.
const Declaration* sole_declaration(const Shader& shader, const Variable& variable);

/// The token that closes the bracket or brace at `open`, or none.
Index closing_bracket(const Shader& shader, Index open);

/// A name that the user may have meant.
struct NameCandidate {
    /// From the nearest scope to the farthest.
    enum class Scope { local, global, built_in, macro };

    std::string name;
    Scope scope = Scope::global;
    bool has_wrong_type = false; ///< True if its type is known not to fit where the misspelt name stands.
};

std::vector<NameCandidate> name_candidates(std::span<const std::string> names);

/// The few candidates that `name` may be a misspelling of, the likeliest first. Those that are equally close
/// are ranked by whether the type fits, then by letter case, and then by scope.
std::vector<std::string> similar_names(std::string_view name, std::vector<NameCandidate> candidates);

/// "; did you mean 'x'?" for the name at `token`, with a fix for each similar name. The hint is empty if
/// there is none. If the token declares `variable`, the fixes respell its uses too.
Hint spelling_hint(const Shader& shader, Index token, std::vector<NameCandidate> candidates,
                   const Variable* variable = nullptr);

} // namespace glibview::glsl

#pragma once

#include "glsl/lower/rewrite.hpp"
#include "glsl/semantics/shader.hpp"

namespace glibview::glsl {

/// A variable's qualifiers, to be written anew.
struct Qualifiers {
    std::vector<std::pair<std::string_view, std::string>> layout; ///< Names, and values or nothing.
    std::vector<tok::Kind> words;

    void remove(const tok::Set& kinds);
    void remove_layout(std::string_view name);
};

/// Changes to one stage's tokens. No edit adds a line among the user's, so its text must hold no line end and
/// no // comment. Start new names with "glv_", which no user's name keeps.
class TokenEdits {
public:
    struct Wrap {
        TokenRange range;
        std::string before;
        std::string after;
        bool is_innermost = false;
    };

    explicit TokenEdits(const Shader& shader);

    void replace(Index token, std::string text) { replacements_[token] = std::move(text); }
    void remove(TokenRange range);
    /// Replaces some tokens, and forgets the edits that were made inside them.
    void rewrite(TokenRange range, std::string text);
    /// Puts text around some tokens. Wraps nest as their ranges do; of equal ranges, the later is outside.
    void wrap(TokenRange range, std::string before, std::string after);
    /// Puts text around some tokens, inside all other wraps of the same range.
    void wrap_innermost(TokenRange range, std::string before, std::string after) {
        wraps_.push_back({range, std::move(before), std::move(after), true});
    }

    /// Returns a variable's qualifiers, to be changed. Its declaration is then split from its neighbours' and
    /// written anew.
    Qualifiers& qualifiers(Index variable);
    Qualifiers& block_qualifiers(Index declaration);
    /// Turns an input, an output or a uniform into an ordinary global.
    void demote_to_global(Index variable);
    /// Turns a variable into an ordinary global that starts at zero. `array_size` is for an array that is
    /// declared without a size.
    void demote_to_zeroed_global(Index variable, int array_size = 0);

    /// Turns `names` and qualifiers into edits of tokens. Call it after all other edits.
    void finish();

    const std::map<Index, std::string>& replacements() const { return replacements_; }
    const std::vector<Wrap>& wraps() const { return wraps_; }

    /// For each of the Shader's variables, built-in ones too,
    /// the expression that reads it in the rewritten text.
    std::vector<std::string> names;
    std::vector<std::string> function_names;

    std::vector<std::string> prelude;  ///< Lines of declarations before the user's text.
    std::vector<std::string> epilogue; ///< Lines of declarations after the user's text.
    /// Statements for a new main(), around its call of the user's. Until these have run, globals that are
    /// initialised from inputs or uniforms have no value yet.
    std::vector<std::string> before_main;
    std::vector<std::string> after_main;

    /// In the fragment stage, an expression for the vec4 that is drawn to the first target. Empty if none is.
    std::string color;

private:
    Qualifiers written_qualifiers(const Declaration& declaration) const;
    void write_qualifiers(const Declaration& declaration, const Qualifiers& qualifiers);
    void split(const Declaration& declaration);

    const Shader& shader_;
    std::map<Index, std::string> replacements_;
    std::vector<Wrap> wraps_;
    /// By the first token of each rewritten range: its end, and how many wraps came before it.
    std::map<Index, std::pair<Index, std::size_t>> rewritten_;
    std::map<Index, Qualifiers> qualifiers_;       ///< The key is a variable.
    std::map<Index, Qualifiers> block_qualifiers_; ///< The key is a declaration.
};

/// Further edits to one stage, for debugging it.
struct Instrumentation {
    /// The fragment stage's own outputs become ordinary globals, and `edit` must declare another:
    ///
    ///     edits.prelude.push_back("layout(location = 0) out vec4 glv_shown;");
    ///     edits.wrap(statement.tokens, "{ ", " glv_seen = " + edits.names[variable] + "; }");
    ///     edits.after_main.push_back("glv_shown = " + edits.color + ";");
    bool replaces_outputs = false;
    /// Called after lowering's own passes.
    /// A declaration may have become several, so put no braces around one.
    std::function<void(const Shader&, TokenEdits&)> edit;
    /// With any but the fragment stage, the stages are emulated whatever the target. An `edit` must then
    /// define `debug_output_function`.
    scene::Stage stage = scene::Stage::fragment;
    /// Called for each stage, after lowering's own passes and before `edit`.
    std::function<void(const Shader&, TokenEdits&)> edit_every_stage;
    int least_version = 0; ///< The version of GLSL that the added code needs.
    /// Called once all stages are core GLSL, and before any is emulated or turned into GLSL ES.
    std::function<void(RewrittenProgram&)> edit_lowered;
};

RewrittenProgram rewrite(const ShaderProgram& program, const ShaderVariant& variant, int newest_version,
                         const Instrumentation& instrumentation);

} // namespace glibview::glsl

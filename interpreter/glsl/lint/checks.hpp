#pragma once

#include "glsl/lint/fixes.hpp"
#include "glsl/semantics/nonconforming.hpp"
#include "glsl/semantics/program.hpp"

#include <fmt/format.h>

// The checks that find likely mistakes in a shader, such as `1/2` or a variable that is never set. A check
// reads the analysed shader and reports warnings, and never changes the shader. A false warning misleads a
// beginner, so a check says nothing about an expression whose type is unknown.
namespace glibview::glsl {

/// What every check gets: one stage, its program, and where to report.
struct LintContext {
    const ShaderProgram& program;
    const Shader& shader;
    Diagnostics& diagnostics;

    /// Reports a warning at `place`, which is a token, some tokens or a Location. The hint ends the message.
    template <class At, class... Values>
    void warn(const Code& code, const At& place, Hint hint, fmt::format_string<Values...> message,
              Values&&... values) const {
        if (is_full())
            return;
        if constexpr (std::is_same_v<At, Location>)
            diagnostics.add({fmt::format(message, std::forward<Values>(values)...) + hint.text, place, code,
                             Severity::warning, std::move(hint.related), std::move(hint.fixes)});
        else
            warn(code, shader.where(place), std::move(hint), message, std::forward<Values>(values)...);
    }
    template <class At, class... Values>
    void warn(const Code& code, const At& place, fmt::format_string<Values...> message,
              Values&&... values) const {
        warn(code, place, Hint(), message, std::forward<Values>(values)...);
    }
    /// True if more warnings would be dropped, so that a costly hint needn't be made.
    bool is_full() const { return diagnostics.is_full(Severity::warning); }
    bool is_supplied(const Shader& stage) const { return program.source.is_supplied[stage.stage]; }
};

/// True if the shader has an error that may be a mistyped assignment. Warnings about unwritten variables
/// would then only repeat that error.
bool may_miss_writes(const Shader& shader);

/// "line 3 declares a new 'v'; leave out the 'vec2' there", if a local shadows the variable. Otherwise the
/// hint is empty. `of_stage` follows the line's number.
Hint shadowing_hint(const Shader& shader, const Variable& variable, std::string_view of_stage = "");

// Each check is in a source file of its own.
void check_version(const LintContext& context);
void check_nonconforming(const LintContext& context);
void check_interfaces(const LintContext& context);
void check_unset_values(const LintContext& context);
void check_results(const LintContext& context);
void check_webgl(const LintContext& context);

} // namespace glibview::glsl

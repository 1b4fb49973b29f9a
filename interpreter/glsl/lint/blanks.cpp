#include "glsl/lint/lint.hpp"
#include "glsl/semantics/shader.hpp"

#include <fmt/format.h>

namespace glibview::glsl {

bool report_blanks(const Shader& shader, Diagnostics& diagnostics) {
    Diagnostics found;
    constexpr tok::Set before_values{tok::equal, tok::left_paren, tok::comma, tok::kw_return};
    constexpr tok::Set after_values{tok::semicolon, tok::right_paren, tok::comma};
    for (Index first = 0; first < size_of(shader.tokens); ++first) {
        if (shader.kind(first) != tok::question)
            continue;
        TokenRange blank{first, first + 1};
        while (shader.kind(blank.end) == tok::question && !shader.tokens[blank.end].has_leading_space &&
               !shader.tokens[blank.end].starts_line)
            ++blank.end;
        // One mark is the conditional operator, unless it stands alone where a value must.
        if (blank.end > first + 1 || (first > 0 && before_values.contains(shader.kind(first - 1)) &&
                                      after_values.contains(shader.kind(blank.end))))
            found.error("unfilled-blank"_code, shader.where(blank),
                        fmt::format("'{}' is a blank to fill in: put your own code here",
                                    std::string(blank.end - first, '?')));
        first = blank.end - 1;
    }
    diagnostics.append(found);
    return found.has_errors();
}

} // namespace glibview::glsl

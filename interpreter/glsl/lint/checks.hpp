#pragma once

#include "glsl/semantics/lapses.hpp"
#include "glsl/semantics/program.hpp"

#include <fmt/format.h>

namespace glibview::glsl {

/// One stage under review.
struct Review {
    const Program& program;
    const Shader& shader;
    Diagnostics& diagnostics;

    /// `place` is a token, some tokens or a Location.
    template <class At, class... Values>
    void warn(const Code& code, const At& place, fmt::format_string<Values...> message,
              Values&&... values) const {
        if (diagnostics.is_full(Severity::warning))
            return;
        if constexpr (std::is_same_v<At, Location>)
            diagnostics.warning(code, place, fmt::format(message, std::forward<Values>(values)...));
        else
            warn(code, shader.where(place), message, std::forward<Values>(values)...);
    }
    bool is_supplied(const Shader& stage) const { return program.source.is_supplied[stage.stage]; }
};

/// Whether a slip that the driver will refuse may stand where a write was meant. What such a shader leaves
/// unwritten is no news.
bool may_miss_writes(const Shader& shader);

/// "line 3 declares a new 'v'; leave out the 'vec2' there", if a local hides the variable; or else empty.
/// `of_stage` follows the line's number.
std::string describe_hiding(const Shader& shader, const Variable& variable, std::string_view of_stage = "");

// One for each file.
void check_version(const Review& review);
void check_tolerated(const Review& review);
void check_interfaces(const Review& review);
void check_unset_values(const Review& review);
void check_results(const Review& review);
void check_webgl(const Review& review);

} // namespace glibview::glsl

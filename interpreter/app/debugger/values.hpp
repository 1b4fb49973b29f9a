#pragma once

#include "app/debugger/debug_session.hpp"
#include "app/panels/parts.hpp"

namespace glibview::app {

/// A variable, a part of one, or a function's result.
struct ValueRow {
    std::string name;
    std::string text;     ///< Such as "(0, 0.6, 0.8)", "{t = 1, hit = true}" or "no value yet".
    std::string exact;    ///< The type, the name and all of the digits.
    std::string geometry; ///< A vector's space, kind and length, as whole sentences. It may be empty.
    std::optional<glm::vec3> swatch; ///< Set for a value that seems to be a colour.
    bool is_finite = true;
    bool is_new = false;             ///< The statement before this one has written the value.
    int depth = 0;                   ///< How many structures or arrays the value lies in.
    std::optional<bool> is_unfolded; ///< Set for a structure or an array, whose parts follow if it is true.
    /// Folds or unfolds a structure or an array. For any other value, it shows where that came from.
    std::optional<Command> command;
};

struct VariableGroup {
    std::string title; ///< Such as "Locals" or "Uniforms".
    std::vector<ValueRow> rows;
};

/// Where a value came from.
struct OriginModel {
    ValueRow value;
    std::string story; ///< A sentence that says who wrote the value, and leads on to `sources`.
    std::vector<ValueRow> sources;
    Menu corners; ///< The vertices that wrote a value which was then interpolated.
};

/// The row of one value of the trace. Its command shows where the value came from.
ValueRow value_row(const Document& document, const glsl::Stepper& stepper, std::string name,
                   glsl::ValueRef value);

/// The variables that are in scope in the frame of the call stack whose statement is at `frame`.
std::vector<VariableGroup> variable_groups(const Document& document, const glsl::Stepper& stepper,
                                           glsl::StopIndex frame);

std::optional<OriginModel> origin_model(const Document& document, const glsl::Stepper& stepper);

/// Finds the session's origin in a trace that has replaced the one in which it was found, or forgets it.
void find_origin_again(DebugSession& session);

} // namespace glibview::app

#pragma once

#include "base/files.hpp"
#include "glsl/trace/stepper.hpp"
#include "glsl/trace/variables.hpp"

#include <nlohmann/json.hpp>

namespace glibview::dap {

using Json = nlohmann::json;

/// Answers the requests that look at a run while it is stopped. The protocol names lists of variables by
/// numbers that last until the run moves, and so does this object. A request with a wrong number throws
/// std::out_of_range.
class StoppedState {
public:
    /// `stops` has each invocation's place. `stepper` and `files` must outlive this object.
    StoppedState(const glsl::Stepper& stepper, std::vector<glsl::StopIndex> stops, const Files& files)
        : stepper_(stepper), stops_(std::move(stops)), files_(files) {}

    /// Returns the body of the response, or nothing if the command is not one of these.
    std::optional<Result<Json>> answer(const std::string& command, const Json& arguments);

private:
    struct Frame {
        std::size_t invocation = 0;
        glsl::StopIndex stop = 0; ///< The statement that this frame's function is at.
    };
    /// The variables of a scope, or the parts of a structure or an array.
    struct VariableList {
        std::size_t invocation = 0;
        std::vector<glsl::ScopedVariable> variables;
    };

    /// A frame's number depends only on its invocation and its depth, so it still fits after a new trace.
    Frame frame_numbered(std::size_t number) const;
    Json stack_trace(std::size_t invocation) const;
    Json scopes(const Frame& frame);
    Json variables(std::size_t reference);
    Result<Json> evaluated(const Frame& frame, const std::string& text);
    Json inline_values(const Frame& frame, const Path& file) const;

    std::vector<glsl::ScopedVariable> variables_of(const Frame& frame) const;
    /// The number by which the parts of a value can be asked for. It is 0 if the value has none.
    std::size_t reference_to_parts(std::size_t invocation, const glsl::VariableValue& value);

    const glsl::Stepper& stepper_;
    std::vector<glsl::StopIndex> stops_;
    const Files& files_;
    std::vector<VariableList> lists_;
};

} // namespace glibview::dap

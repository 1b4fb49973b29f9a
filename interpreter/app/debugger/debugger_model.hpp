#pragma once

#include "app/debugger/loops.hpp"
#include "app/debugger/values.hpp"

namespace glibview::app {

/// A place in a run of a shader, and all that the shader knew there.
struct StopModel {
    std::size_t stop = 0; ///< The place on the timeline, from 0. command::GoToStop sets it.
    std::size_t stop_count = 1;
    /// This changes with each of the user's commands, and not with a new trace. A view then scrolls to
    /// `where`.
    std::size_t move_count = 0;
    std::string position; ///< Such as "Step 12 of 340".
    Place where;          ///< The statement that is about to run, in the chosen frame.
    std::string code;     ///< The line on which that statement starts.
    Menu invocations;     ///< The fragment, and the runs of the earlier stages that led to it.
    Menu call_stack;      ///< The innermost function comes first.
    std::vector<VariableGroup> variables;
    std::optional<OriginModel> origin;
    Menu loops;
    std::optional<LoopModel> loop;
};

struct DebuggerModel {
    std::optional<StopModel> stop;
    /// Why there is no stop, or else anything that the user should know of the run. It may be empty.
    std::string remark;
};

/// Null unless the user is stepping. The model is made again only when it has changed.
std::shared_ptr<const DebuggerModel> debugger_model(Document& document);

} // namespace glibview::app

#include "engine/client/engine_failure.hpp"

#include <fmt/format.h>

namespace glibview::engine {

EngineActivity activity_of(const Request& request) {
    if (std::holds_alternative<LoadScene>(request))
        return EngineActivity::loading;
    if (std::holds_alternative<ExplainFrame>(request) || std::holds_alternative<CheckFrame>(request) ||
        std::holds_alternative<CountShapes>(request))
        return EngineActivity::explaining;
    const bool compiles =
        std::holds_alternative<CompileScene>(request) || std::holds_alternative<ListShaders>(request);
    return compiles ? EngineActivity::compiling : EngineActivity::drawing;
}

std::string_view to_string(EngineActivity activity) {
    return activity >= EngineActivity::drawing ? "drawing this scene" : "loading or compiling this scene";
}

Failure EngineFailure::diagnostic() const {
    if (kind == Kind::crash)
        return {.message = fmt::format("glibview or the graphics driver crashed while {} ({})",
                                       to_string(activity), cause),
                .code = "crash"_code};
    return {.message = cause,
            .code = kind == Kind::out_of_memory  ? "out-of-memory"_code
                    : kind == Kind::timeout      ? "timeout"_code
                    : kind == Kind::interruption ? "interrupted"_code
                                                 : "crash"_code};
}

EngineFailure engine_failure_from(const Failure& failure, EngineActivity activity) {
    return {.kind = failure.code == "out-of-memory"_code ? EngineFailure::Kind::out_of_memory
                                                         : EngineFailure::Kind::gpu_reset,
            .cause = failure.message,
            .activity = activity};
}

} // namespace glibview::engine

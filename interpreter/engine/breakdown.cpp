#include "engine/breakdown.hpp"

#include <fmt/format.h>

namespace glibview::engine {

Activity activity_of(const Request& request) {
    if (std::holds_alternative<ReadScene>(request))
        return Activity::reading;
    if (std::holds_alternative<ExplainFrame>(request) || std::holds_alternative<CountShapes>(request))
        return Activity::explaining;
    const bool compiles =
        std::holds_alternative<PrepareScene>(request) || std::holds_alternative<ListShaders>(request);
    return compiles ? Activity::compiling : Activity::drawing;
}

std::string_view to_string(Activity activity) {
    return activity >= Activity::drawing ? "drawing this scene" : "loading or compiling this scene";
}

Failure Breakdown::failure() const {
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

Breakdown breakdown_after(const Failure& failure, Activity activity) {
    return {.kind = failure.code == "out-of-memory"_code ? Breakdown::Kind::out_of_memory
                                                         : Breakdown::Kind::gpu_reset,
            .cause = failure.message,
            .activity = activity};
}

} // namespace glibview::engine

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

std::string Breakdown::message() const {
    return is_crash ? fmt::format("glibview or the graphics driver crashed while {} ({})",
                                  to_string(activity), cause)
                    : cause;
}

} // namespace glibview::engine

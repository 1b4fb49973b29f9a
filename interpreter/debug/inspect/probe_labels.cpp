#include "debug/inspect/probe_labels.hpp"

#include "base/text.hpp"
#include "glsl/trace/annotated_source.hpp"

#include <algorithm>

namespace glibview::debug {

std::string color_text(glm::vec4 color, int digits) {
    return glsl::value_text({glsl::BaseType::float_, 4},
                            std::array<double, 4>{color.r, color.g, color.b, color.a}, digits);
}

std::string program_name(const scene::Scene& scene, std::size_t draw) {
    const std::size_t program = scene.draws[draw].program;
    return program == 0 ? "none (OpenGL 1 lighting)" : scene.programs[program].label();
}

std::string_view command_text(const scene::Draw& draw) {
    if (draw.where.line() == 0)
        return "";
    const std::string_view text = draw.where.file->line_text(draw.where.line());
    return trimmed(text.substr(0, std::min(text.find('#'), text.find("//"))));
}

std::string invocation_name(scene::Stage stage, const InvocationListing& run) {
    if (stage == scene::Stage::vertex)
        return fmt::format("vertex {}", run.number);
    return fmt::format("{} {} of {} {}", stage == scene::Stage::tess_evaluation ? "corner" : "invocation",
                       run.number, stage == scene::Stage::geometry ? "primitive" : "patch", run.primitive);
}

std::string compute_invocation_name(glm::ivec3 id) {
    return fmt::format("invocation {},{},{}", id.x, id.y, id.z);
}

} // namespace glibview::debug

#include "grade/check_scene.hpp"

#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::grade {
namespace {

/// A Program's name can be any text, so characters that could change the path are replaced.
std::string name_for_file(const scene::SceneProgram& program) {
    std::string name = program.name.empty() ? "OpenGL1" : program.label();
    const auto is_unsafe = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(name, is_unsafe, '_');
    return name;
}

} // namespace

Status emit_glsl(engine::OpenScene& open, const Path& folder) {
    const auto shaders = open.engine.ask(engine::ListShaders());
    if (!shaders)
        return shaders.failure();
    std::error_code reported_by_writing;
    std::filesystem::create_directories(folder, reported_by_writing);
    for (const engine::RewrittenText& shader : *shaders) {
        const std::string name =
            fmt::format("{}.{}{}{}", to_utf8(open.summary.path.stem()),
                        name_for_file(open.summary.scene.programs[shader.program]),
                        shader.variant == 0 ? "" : fmt::format(".{}", shader.variant + 1),
                        scene::stage_extensions[shader.stage]);
        if (Status written = system::write_file_atomically(folder / to_path(name), shader.text); !written)
            return written;
    }
    return {};
}

} // namespace glibview::grade

#include "cli/check/emit_glsl.hpp"

#include "load/variant.hpp"
#include "system/pending_file.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview {
namespace {

/// A Program's name is any text, and must not steer the path.
std::string name_for_file(const Program& program) {
    std::string name = program.name.empty() ? "OpenGL1" : program.label();
    const auto is_unsafe = [](char c) {
        return static_cast<unsigned char>(c) <= ' ' ||
               std::string_view(R"(/\:*?"<>|)").find(c) != std::string_view::npos;
    };
    std::ranges::replace_if(name, is_unsafe, '_');
    return name;
}

/// For each Program, those that its draws need, in order.
std::vector<std::vector<glsl::Variant>> variants_in(const LoadedScene& loaded) {
    std::vector<std::vector<glsl::Variant>> variants(loaded.programs.size());
    for (std::size_t draw = 0; draw < loaded.meshes.size(); ++draw) {
        std::vector<glsl::Variant>& own = variants[loaded.scene.draws[draw].program];
        if (glsl::Variant variant = variant_for(loaded, draw); std::ranges::count(own, variant) == 0)
            own.push_back(std::move(variant));
    }
    for (std::vector<glsl::Variant>& own : variants)
        own.resize(std::max<std::size_t>(own.size(), 1));
    return variants;
}

void write_stages(const glsl::RewrittenProgram& rewritten, const Path& stem, Diagnostics& diagnostics) {
    for (const Stage stage : all_stages) {
        const auto& shader = rewritten.stages[stage];
        if (!shader)
            continue;
        if (const Status written = write_file_atomically(Path(stem) += stage_extensions[stage], shader->text);
            !written)
            diagnostics.error({}, written.error());
    }
}

} // namespace

void emit_glsl(const LoadedScene& loaded, const Path& folder, Diagnostics& diagnostics) {
    std::error_code reported_by_writing;
    std::filesystem::create_directories(folder, reported_by_writing);
    const auto variants = variants_in(loaded);
    for (std::size_t i = 0; i < loaded.programs.size(); ++i) {
        const auto& shaders = loaded.programs[i].shaders;
        if (!shaders || shaders->failed)
            continue;
        const std::string name = to_utf8(loaded.path.stem()) + "." + name_for_file(loaded.scene.programs[i]);
        for (std::size_t n = 0; n < variants[i].size(); ++n)
            write_stages(glsl::rewrite(*shaders, variants[i][n]),
                         folder / to_path(n == 0 ? name : fmt::format("{}.{}", name, n + 1)), diagnostics);
    }
}

} // namespace glibview

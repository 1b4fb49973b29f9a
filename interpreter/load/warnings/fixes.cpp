#include "load/warnings/fixes.hpp"

#include "base/source.hpp"
#include "base/text.hpp"
#include "glsl/semantics/shader.hpp"

#include <fmt/format.h>

#include <set>

namespace glibview::load {

std::vector<Fix> if_glib_exists(const LoadedScene& loaded, std::vector<Fix> fixes) {
    if (loaded.generated)
        fixes.clear();
    return fixes;
}

std::vector<Fix> uniform_renaming(const glsl::ShaderProgram& shaders, const glsl::Uniform& uniform,
                                  const std::string& new_name) {
    std::vector<Location> places;
    for (const auto& shader : shaders.shaders.items) {
        for (glsl::Index index = 0; shader && index < shader->variables.size(); ++index) {
            const glsl::Variable& variable = shader->variables[index];
            if (variable.storage != glsl::Storage::uniform || variable.name != uniform.name)
                continue;
            places.push_back(shader->where(variable.token));
            for (const glsl::VariableUse& use : shader->uses) {
                if (use.variable == index)
                    places.push_back(shader->where(use.token));
            }
        }
    }

    Fix fix{fmt::format("Rename '{}' to '{}' in the shaders", uniform.name, new_name)};
    std::set<std::pair<Source, std::size_t>> seen; // Two stages may include one file.
    for (const Location& place : places) {
        if (place.text() != uniform.name)
            return {};
        if (seen.emplace(place.file, place.offset).second)
            fix.edits.push_back({place, new_name});
    }
    return fix.edits.empty() ? std::vector<Fix>() : std::vector{fix};
}

std::optional<Location> word_in_declaration(const glsl::Uniform& uniform, std::string_view word) {
    const Location& name = uniform.where;
    if (name.line() == 0)
        return std::nullopt;
    const std::string_view text = name.file->text();
    const std::size_t start = name.file->line_start(name.line());
    std::optional<Location> last;
    for (const std::string_view part : split(text.substr(start, name.offset - start), " \t(),;")) {
        if (part == word)
            last = Location{name.file, static_cast<std::size_t>(part.data() - text.data()), part.size()};
    }
    return last;
}

} // namespace glibview::load

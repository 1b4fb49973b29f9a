#pragma once

#include "glsl/front_end.hpp"
#include "support/scratch_folder.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <set>
#include <sstream>

// The tables in tests/glsl/cases. "== name" starts a case, and "-- name" one of its parts: a shader (a.vert,
// a.tesc, a.tese, a.geom, a.frag), a file to include, "scene" for GLIB commands, or "says" for the messages.
namespace glibview::test {

struct ShaderCase {
    std::string name;
    std::map<std::string, std::string> parts;

    std::string part(const std::string& key) const { return parts.contains(key) ? parts.at(key) : ""; }
    bool is_refused() const { return part("says").find(": error: ") != std::string::npos; }
};

inline void PrintTo(const ShaderCase& shader_case, std::ostream* stream) {
    *stream << shader_case.name;
}

inline std::vector<ShaderCase> shader_cases() {
    std::vector<ShaderCase> cases;
    std::set<Path> tables;
    for (const auto& entry : std::filesystem::directory_iterator(project_file("tests/glsl/cases")))
        tables.insert(entry.path());
    for (const Path& table : tables) {
        std::istringstream file(contents_of(table));
        std::string part;
        for (std::string line; std::getline(file, line);) {
            if (line.starts_with("== ")) {
                cases.push_back({line.substr(3)});
            } else if (line.starts_with("-- ")) {
                part = line.substr(3);
                if (part.starts_with("a.")
                        ? std::ranges::count(scene::stage_extensions.items, part.substr(1)) == 0
                        : part != "scene" && part != "says" && part.find('.') == std::string::npos)
                    throw std::runtime_error(fmt::format("a case can have no part '{}'", part));
                cases.back().parts[part] = "";
            } else {
                cases.back().parts[part] += line + "\n";
            }
        }
    }
    return cases;
}

inline std::string case_name(const testing::TestParamInfo<ShaderCase>& info) {
    std::string name = info.param.name;
    std::ranges::replace_if(
        name, [](unsigned char c) { return std::isalnum(c) == 0; }, '_');
    return name;
}

/// A missing vertex or fragment shader is a plain one.
inline glsl::ShaderProgram analyse_case(ShaderCase shaders, Diagnostics& diagnostics) {
    shaders.parts.try_emplace("a.vert", "void main() { gl_Position = ftransform(); }");
    shaders.parts.try_emplace("a.frag", "void main() { gl_FragColor = vec4(1.); }");
    const auto read = [&](std::string_view name, const Source& /*from*/) -> Result<Source> {
        const auto found = shaders.parts.find(std::string(name));
        if (found == shaders.parts.end())
            return Failure{fmt::format("cannot find '{}'", name)};
        return make_source(to_path(name), found->second);
    };
    glsl::ProgramSource source;
    for (const scene::Stage stage : scene::all_stages) {
        if (const auto file = read(fmt::format("a{}", scene::stage_extensions[stage]), nullptr))
            source.stages[stage] = *file;
    }
    const auto commands = [&](const std::string& line) {
        return shaders.part("scene").find(line + "\n") != std::string::npos;
    };
    source.gstap = commands("GSTAP");
    for (std::size_t i = 0; i < scene::primitive_names.size(); ++i) {
        if (commands(fmt::format("GeometryInput gl_{}", scene::primitive_names[i])))
            source.geometry_input = static_cast<scene::Primitive>(i);
        if (commands(fmt::format("GeometryOutput gl_{}", scene::primitive_names[i])))
            source.geometry_output = static_cast<scene::Primitive>(i);
    }
    return glsl::analyse(source, read, diagnostics);
}

inline glsl::ShaderProgram analyse_fragment(std::string text, Diagnostics& diagnostics) {
    return analyse_case({.parts = {{"a.frag", std::move(text)}}}, diagnostics);
}

inline std::string headlines(const Diagnostics& diagnostics) {
    std::string text;
    for (const Diagnostic& diagnostic : diagnostics.all())
        text += headline(diagnostic) + "\n";
    return text;
}

} // namespace glibview::test

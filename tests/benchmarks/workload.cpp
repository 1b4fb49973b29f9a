#include "workload.hpp"

#include <fmt/format.h>
#include <fmt/ostream.h>

#include <cmath>
#include <fstream>
#include <numbers>

namespace glibview::bench {
namespace {

std::string bundled(std::string_view name) {
    return test::contents_of(test::project_file("scenes") / name);
}

std::string replaced(std::string text, std::string_view from, std::string_view to) {
    return text.replace(text.find(from), from.size(), to);
}

/// `pattern` with each number below `count` in turn.
std::string repeated(std::string_view pattern, int count) {
    std::string text;
    for (int i = 0; i < count; ++i)
        text += fmt::format(fmt::runtime(pattern), i);
    return text;
}

std::string chained_variables(int count) {
    std::string text = "Variable v0 <0 0 1>\n";
    for (int i = 1; i < count; ++i)
        text += fmt::format("Variable v{} $(v{} + 1)\n", i, i - 1);
    return text;
}

constexpr std::string_view bare_vertex_shader = R"(#version 410 core
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 st;
uniform mat4 uProjection;
out vec2 vST;
out vec3 vColor, vNormal, vToLight, vToEye;
void main() {
    vec3 eye = position - vec3(0., 0., 2.);
    vST = st;
    vColor = vec3(1., .9, 0.);
    vNormal = normal;
    vToLight = vec3(5., 5., 0.) - eye;
    vToEye = -eye;
    gl_Position = uProjection * vec4(eye, 1.);
})";

} // namespace

const test::ScratchFolder& workspace() {
    static const test::ScratchFolder folder;
    if (!std::filesystem::exists(folder / "oval.vert")) {
        folder.write("oval.vert", bundled("oval.vert"));
        folder.write("oval.frag", bundled("oval.frag"));
        folder.write("bare.vert", bare_vertex_shader);
        folder.write("bare.frag", replaced(replaced(bundled("oval.frag"), "330 compatibility",
                                                    "410 core\nout vec4 drawn;"),
                                           "gl_FragColor", "drawn"));
    }
    return folder;
}

Path sphere_model(int triangles) {
    Path path = workspace() / fmt::format("sphere{}.obj", triangles);
    if (std::filesystem::exists(path))
        return path;
    const int cells = static_cast<int>(std::lround(std::sqrt(triangles / 2.0)));
    const int points = cells + 1;
    std::ofstream file(path);
    for (int i = 0; i < points * points; ++i) {
        const std::div_t place = std::div(i, points);
        const double s = static_cast<double>(place.rem) / cells;
        const double t = static_cast<double>(place.quot) / cells;
        const double ring = std::sin(std::numbers::pi * t);
        fmt::print(file, "v {0:f} {1:f} {2:f}\nvn {0:f} {1:f} {2:f}\nvt {3:f} {4:f}\n",
                   -ring * std::sin(2 * std::numbers::pi * s), -std::cos(std::numbers::pi * t),
                   -ring * std::cos(2 * std::numbers::pi * s), s, t);
    }
    for (int i = 0; i < cells * cells; ++i) {
        const int first = 1 + i / cells * points + i % cells;
        fmt::print(file, "f {0}/{0}/{0} {1}/{1}/{1} {3}/{3}/{3}\nf {1}/{1}/{1} {2}/{2}/{2} {3}/{3}/{3}\n",
                   first, first + 1, first + points + 1, first + points);
    }
    return path;
}

Path oval_scene(std::string_view name, std::string_view shapes) {
    return workspace().write(name, replaced(bundled("oval.glib"), "Sphere 1 50 50", shapes));
}

Path scene_with(std::string_view things, int count) {
    const std::string name = fmt::format("{}{}", things, count);
    const auto with_shader = [&](const std::string& declarations, const std::string& statements,
                                 const std::string& values) {
        workspace().write(name + ".frag",
                          fmt::format("#version 330 compatibility\nin vec2 vST;\n{}void main() {{\nfloat sum "
                                      "= vST.s;\n{}gl_FragColor = vec4(sum);\n}}\n",
                                      declarations, statements));
        return fmt::format("Fragment {}.frag\nProgram Big {}\nBox", name, values);
    };
    std::string shapes;
    if (things == "lines")
        shapes = repeated("Rotate {} 0 1 0\n", count) + "Box";
    else if (things == "shapes")
        shapes = repeated("Rotate 1 1 2 3\nBox .{:05} .01 1\n", count);
    else if (things == "spheres")
        shapes = fmt::format(
            "For i 1 {}\nPushMatrix\nRotate $(i + 360 * Timer) 0 1 0\nTranslate $(random(i)) 0 0\n"
            "Scale .01\nColor $(random(-i)) 1 1\nSphere 1 8 8\nPopMatrix\nEndFor",
            count);
    else if (things == "variables")
        shapes = chained_variables(count) + "Box";
    else if (things == "uniforms")
        shapes = with_shader(repeated("uniform float u{};\n", count), repeated("sum += u{};\n", count),
                             repeated("u{} <0 0 1> \\\n", count));
    else if (things == "statements")
        shapes = with_shader("", repeated("sum = sum * vST.t + {}.;\n", count), "");
    else
        shapes = "Obj " + to_utf8(sphere_model(count).filename());
    return oval_scene(name + ".glib", shapes);
}

Path folder_of_scenes(int count) {
    for (int i = 0; i < count; ++i) {
        const std::string name = fmt::format("class{}/{}/oval", count, i);
        workspace().write(name + ".glib", bundled("oval.glib"));
        workspace().write(name + ".vert", bundled("oval.vert"));
        workspace().write(name + ".frag", replaced(bundled("oval.frag"), "gl_FragColor =",
                                                   fmt::format("gl_FragColor = .9{:03} *", i)));
    }
    return workspace() / fmt::format("class{}", count);
}

} // namespace glibview::bench

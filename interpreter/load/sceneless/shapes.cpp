#include "load/sceneless/shapes.hpp"

#include "base/limits.hpp"
#include "glsl/semantics/shader.hpp"
#include "load/load_context.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::load {
namespace {

/// Each shape is about 2 units across.
constexpr auto stock = std::to_array<StockShape>({
    {"sphere", "Sphere", "a sphere", "Sphere 1 100 100\n", "Sphere 1 25 13\n"},
    {"quad", "Quad", "a quad", "QuadXY 0 1.2 128 128\n", "QuadXY 0 1.2 8 8\n"},
    {"box", "Box", "a box", "Rotate 25 1 0 0\nRotate 35 0 1 0\nBox 1.5 1.5 1.5\n"},
    {"torus", "Torus", "a torus", "Rotate 40 1 0 0\nTorus .9 .4 60 120\n",
     "Rotate 40 1 0 0\nTorus .9 .4 12 24\n"},
    {"cylinder", "Cylinder", "a cylinder", "Rotate 25 1 0 0\nTranslate 0 -.9 0\nCylinder .8 1.8 100 50\n"},
    {"cone", "Cone", "a cone", "Rotate 15 1 0 0\nTranslate 0 -.8 0\nCone .9 1.9\n"},
    {"teapot", "Teapot", "a teapot", "Rotate -70 1 0 0\nScale .85\nTeapot\n"},
    {whole_view_shape, "Whole view", "the whole view", "ScreenQuad\n"},
});

int patch_size(const glsl::ShaderProgram& shaders) {
    if (const auto& control = shaders.shaders[scene::Stage::tess_control]) {
        const auto* item = control->find_stage_layout(glsl::Storage::output, "vertices");
        if (item != nullptr && item->expression != glsl::none)
            return std::clamp(control->expressions[item->expression].value.value_or(3), 1,
                              limits::patch_vertices);
    }
    const auto& evaluation = shaders.shaders[scene::Stage::tess_evaluation];
    return evaluation && !evaluation->find_stage_layout(glsl::Storage::input, "triangles") ? 4 : 3;
}

std::string control_point(glm::vec3 point) {
    return fmt::format("    glTexCoord {:.3g} {:.3g}\n    glVertex {:.3g} {:.3g} {:.3g}\n", .5 + .5 * point.x,
                       .5 + .5 * point.y, point.x, point.y, point.z);
}

/// The control points of one patch: a ball's centre, the points of a curve, or those of a hill row by row.
std::string control_points(int count, bool is_curve) {
    if (count == 1)
        return control_point(glm::vec3(0));
    const auto side = static_cast<int>(std::lround(std::sqrt(count)));
    const auto across = [](int index, int all) {
        return 2.F * static_cast<float>(index) / static_cast<float>(all - 1) - 1;
    };
    std::string points;
    for (int i = 0; i < count; ++i) {
        const glm::vec2 cell(across(i % side, std::max(side, 2)), across(i / side, std::max(side, 2)));
        if (is_curve || side * side != count)
            points += control_point({across(i, count), i % 2 == 0 ? -.8F : .8F, 0});
        else
            points += control_point({cell, 1 - std::max(std::abs(cell.x), std::abs(cell.y))});
    }
    return points;
}

PreviewShape one_patch(const glsl::ShaderProgram& shaders, int size) {
    return {.description = "one patch",
            .commands = fmt::format(
                "LineWidth 3\nNumPatchVertices {}\nglBegin gl_patches\n{}glEnd\n", size,
                control_points(size, shaders.tessellation_output_primitive == scene::Primitive::lines))};
}

} // namespace

std::span<const StockShape> stock_shapes() {
    return stock;
}

const StockShape* find_stock_shape(std::string_view name) {
    const auto found = std::ranges::find(stock, name, &StockShape::name);
    return found == stock.end() ? nullptr : &*found;
}

PreviewShape choose_preview_shape(const glsl::ShaderProgram& shaders, const std::string& wanted) {
    const bool tessellates =
        shaders.shaders[scene::Stage::tess_control] || shaders.shaders[scene::Stage::tess_evaluation];
    const scene::Primitive taken =
        tessellates ? scene::Primitive::patches
                    : shaders.geometry_input_primitive.value_or(scene::Primitive::triangles);
    if (const int size = patch_size(shaders); tessellates && size != 3)
        return one_patch(shaders, size);
    switch (taken) {
    case scene::Primitive::points:
        return {"", "a cloud of points", "PointSize 4\nScale .7\nPointCloud 5 5 5\n"};
    case scene::Primitive::lines: return {"", "a wire sphere", "Rotate -70 1 0 0\nWireSphere 1 24 12\n"};
    case scene::Primitive::lines_adjacency:
        return {"", "one line with adjacency",
                "LineWidth 3\nLinesAdjacency [-1 -.8 0] [-.4 1 0] [.4 -1 0] [1 .8 0]\n"};
    default: break;
    }
    const StockShape* shape = find_stock_shape(wanted);
    const std::string_view command = taken == scene::Primitive::triangles ? "Model"
                                     : tessellates                        ? "ObjPatch"
                                                                          : "ObjAdj";
    if (shape == nullptr)
        return {wanted, to_utf8(to_path(wanted).filename()),
                fmt::format("Materials on\n{} {}\n", command, quoted_if_needed(wanted)), true,
                taken == scene::Primitive::triangles};
    if (taken != scene::Primitive::triangles)
        return {"sphere", "a sphere", fmt::format("{} builtin:sphere\n", command), false, false};
    const bool is_coarse = shaders.geometry_input_primitive && !shape->coarse_commands.empty();
    return {wanted, std::string(shape->description),
            std::string(is_coarse ? shape->coarse_commands : shape->commands)};
}

} // namespace glibview::load

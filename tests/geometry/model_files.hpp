#pragma once

#include "base/find_file.hpp"
#include "base/memory_files.hpp"
#include "geometry/models/model.hpp"
#include "mesh_values.hpp"
#include "support/messages.hpp"

namespace glibview::test {

/// Every model is named m.obj, since its contents decide what it is.
class ModelFiles : public testing::Test {
protected:
    std::optional<geometry::Mesh> read_file_named(const Path& path, scene::shape::ModelOptions chosen) {
        diagnostics = {};
        const auto find_beside = [&](std::string_view name) { return find_file(files, name, "").found; };
        auto model = geometry::read_model({files, path, chosen, {}, find_beside, diagnostics, progress});
        if (!model) {
            diagnostics.add(as_error(model.failure(), {}));
            return std::nullopt;
        }
        maps = model->textures;
        return model->mesh;
    }

    std::optional<geometry::Mesh>
    read(std::string_view bytes, scene::shape::ModelTopology form = scene::shape::ModelTopology::triangles) {
        files.write("m.obj", std::string(bytes));
        return read_file_named("m.obj", {form, options.materials, options.fitted});
    }

    geometry::Mesh mesh(std::string_view bytes,
                        scene::shape::ModelTopology form = scene::shape::ModelTopology::triangles) {
        const auto result = read(bytes, form);
        EXPECT_EQ(to_string(diagnostics), "");
        return result.value_or(geometry::Mesh{});
    }

    /// "LINE: message".
    std::string fault(std::string_view bytes) {
        if (read(bytes) || diagnostics.all().size() != 1)
            return "not one fault";
        return fmt::format("{}: {}", diagnostics.all()[0].where.line(), diagnostics.all()[0].message);
    }

    static float total_area(const geometry::Mesh& triangles) {
        const auto corners = drawn(triangles, scene::Attribute::position);
        double area = 0;
        for (std::size_t i = 0; i + 2 < corners.size(); i += 3)
            area += glm::length(glm::cross(corners[i + 1] - corners[i], corners[i + 2] - corners[i])) / 2;
        return static_cast<float>(area);
    }

    MemoryFiles files;
    scene::shape::ModelOptions options;
    Diagnostics diagnostics;
    Progress progress;
    std::vector<geometry::ModelTexture> maps;
};

} // namespace glibview::test

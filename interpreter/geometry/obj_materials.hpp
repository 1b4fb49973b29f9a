#pragma once

#include "geometry/model_formats.hpp"

#include <set>

namespace glibview {

/// The materials of an OBJ file. What is missing is a warning, since the model can be drawn without it.
class ObjMaterials {
public:
    using Place = std::function<Location()>; ///< Made only if it is needed.

    explicit ObjMaterials(ModelJob& job) : job_(job) {}

    /// What follows `mtllib`: one name with spaces in it, or several.
    void read_libraries(std::string_view names, const Place& here);
    void use(const std::string& name, const Place& here);

private:
    struct Listed {
        std::optional<glm::vec4> color;
        std::optional<ModelMap> map;
    };

    Status read_library(std::string_view name);

    ModelJob& job_;
    std::map<std::string, Listed> materials_;
    std::set<std::string, std::less<>> libraries_;
    bool has_warned_ = false;
};

} // namespace glibview

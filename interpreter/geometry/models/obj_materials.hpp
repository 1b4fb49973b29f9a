#pragma once

#include "geometry/models/model_formats.hpp"

#include <set>

namespace glibview::geometry {

/// The materials of an OBJ file. A missing material is only a warning,
/// since the model can be drawn without it.
class ObjMaterials {
public:
    /// A location is costly, so it is made only for a warning.
    using LazyLocation = std::function<Location()>;

    explicit ObjMaterials(ModelContext& context) : context_(context) {}

    /// `names` is the text after `mtllib`. That is one name with spaces in it, or several names.
    void read_libraries(std::string_view names, const LazyLocation& here);
    void use(const std::string& name, const LazyLocation& here);

private:
    struct MtlEntry {
        std::optional<glm::vec4> color;
        std::optional<ModelTexture> map;
    };

    Status read_library(std::string_view name);

    ModelContext& context_;
    std::map<std::string, MtlEntry> materials_;
    std::set<std::string, std::less<>> libraries_;
    bool has_warned_ = false;
};

} // namespace glibview::geometry

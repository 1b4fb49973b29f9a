#include "render/uniforms/fixed_function_state.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <map>

namespace glibview::render {
namespace {

// These constants give glman's lighting, which the GLIB reference describes.
constexpr double scene_ambient = 0.3;
constexpr double material_specular = 0.7;
constexpr double material_shininess = 8;
constexpr glm::vec4 uncolored_ambient{0.5, 0.5, 0.5, 1};

template <class Numbers>
scene::Value flattened(const Numbers& numbers) {
    return {glm::value_ptr(numbers), glm::value_ptr(numbers) + sizeof numbers / sizeof(float)};
}

FixedFunctionValue always(scene::Value value) {
    return [value = std::move(value)](const FixedFunctionState& /*state*/) { return value; };
}

FixedFunctionValue grey(double level) {
    return always({level, level, level, 1});
}

bool remove_suffix(std::string_view& name, std::string_view suffix) {
    const bool found = name.ends_with(suffix);
    name.remove_suffix(found ? suffix.size() : 0);
    return found;
}

FixedFunctionValue matrix_value(std::string_view name, int elements) {
    using Matrix = glm::mat4 (*)(const FixedFunctionState&);
    static const std::map<std::string_view, Matrix> matrices{
        {"gl_ModelViewMatrix", [](const FixedFunctionState& state) { return state.model_view; }},
        {"gl_ProjectionMatrix", [](const FixedFunctionState& state) { return state.projection; }},
        {"gl_ModelViewProjectionMatrix",
         [](const FixedFunctionState& state) { return state.projection * state.model_view; }},
        {"gl_TextureMatrix", [](const FixedFunctionState& state) { return state.texture; }},
    };
    const bool transposed = remove_suffix(name, "Transpose");
    const bool inverted = remove_suffix(name, "Inverse");
    const auto found = matrices.find(name);
    if (found == matrices.end())
        return {};
    return [=, source = found->second](const FixedFunctionState& state) {
        const glm::mat4 matrix = inverted ? glm::inverse(source(state)) : source(state);
        scene::Value value = flattened(transposed ? glm::transpose(matrix) : matrix);
        const scene::Value identity = flattened(glm::mat4(1)); // The other texture units have this matrix.
        for (int i = 1; i < elements; ++i)
            value.insert(value.end(), identity.begin(), identity.end());
        return value;
    };
}

glm::mat3 normal_matrix(const FixedFunctionState& state) {
    const glm::mat3 linear(state.model_view);
    return glm::determinant(linear) == 0 ? glm::mat3(1) : glm::transpose(glm::inverse(linear));
}

scene::Value ambient_color(const FixedFunctionState& state) {
    return flattened(state.color.value_or(uncolored_ambient));
}

scene::Value diffuse_color(const FixedFunctionState& state) {
    return flattened(state.color.value_or(glm::vec4(1)));
}

scene::Value scene_color(const FixedFunctionState& state) {
    const scene::Value ambient = ambient_color(state);
    return {scene_ambient * ambient[0], scene_ambient * ambient[1], scene_ambient * ambient[2], 1};
}

scene::Value half_vector(const FixedFunctionState& state) {
    const glm::vec3 position(state.light_position);
    const glm::vec3 to_light = glm::length(position) > 0 ? glm::normalize(position) : position;
    const glm::vec3 sum = to_light + glm::vec3(0, 0, 1);
    return flattened(glm::vec4(glm::length(sum) > 0 ? glm::normalize(sum) : sum, 1));
}

std::map<std::string, FixedFunctionValue, std::less<>> make_fixed_values() {
    std::map<std::string, FixedFunctionValue, std::less<>> values{
        {"gl_NormalMatrix", [](const FixedFunctionState& state) { return flattened(normal_matrix(state)); }},
        {"gl_NormalScale", always({1})},
        {"gl_LightModel.ambient", grey(scene_ambient)},
        {"gl_LightSource[0].position",
         [](const FixedFunctionState& state) { return flattened(state.light_position); }},
        {"gl_LightSource[0].halfVector", half_vector},
        {"gl_LightSource[0].diffuse", grey(1)},
        {"gl_LightSource[0].specular", grey(1)},
        {"gl_Fog.density", always({1})},
        {"gl_Fog.end", always({1})},
        {"gl_Fog.scale", always({1})},
        {"gl_Point.size", [](const FixedFunctionState& state) { return scene::Value{state.point_size}; }},
        {"gl_RasterPointSize",
         [](const FixedFunctionState& state) { return scene::Value{state.raster_point_size}; }},
        {"gl_Point.sizeMax", always({64})},
        {"gl_Point.fadeThresholdSize", always({1})},
        {"gl_Point.distanceConstantAttenuation", always({1})},
    };
    // The other lights have OpenGL's defaults; try_emplace leaves light 0's own values.
    for (const char digit : std::string_view("01234567")) {
        const std::string light = std::string("gl_LightSource[") + digit + "].";
        for (const char* color : {"ambient", "diffuse", "specular"})
            values.try_emplace(light + color, grey(0));
        values.try_emplace(light + "position", always({0, 0, 1, 0}));
        values.try_emplace(light + "halfVector", always({0, 0, 1, 1}));
        values.try_emplace(light + "spotDirection", always({0, 0, -1}));
        values.try_emplace(light + "spotCutoff", always({180}));
        values.try_emplace(light + "spotCosCutoff", always({-1}));
        values.try_emplace(light + "constantAttenuation", always({1}));
    }
    for (const std::string side : {"gl_Front", "gl_Back"}) {
        values[side + "Material.emission"] = values[side + "LightProduct[0].ambient"] = grey(0);
        values[side + "Material.ambient"] = ambient_color;
        values[side + "Material.diffuse"] = values[side + "LightProduct[0].diffuse"] = diffuse_color;
        values[side + "Material.specular"] = values[side + "LightProduct[0].specular"] =
            grey(material_specular);
        values[side + "Material.shininess"] = always({material_shininess});
        values[side + "LightModelProduct.sceneColor"] = scene_color;
    }
    return values;
}

} // namespace

FixedFunctionValue fixed_function_value(std::string_view name, int elements) {
    if (!name.starts_with("gl_"))
        return {};
    static const auto values = make_fixed_values();
    const auto found = values.find(name);
    return found != values.end() ? found->second : matrix_value(name, elements);
}

} // namespace glibview::render

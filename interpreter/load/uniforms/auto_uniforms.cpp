#include "load/uniforms/auto_uniforms.hpp"

#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"

#include <algorithm>

namespace glibview::load {
namespace {

using AutoKind = AutoUniform::Kind;

struct AutoUniformName {
    AutoKind kind;
    std::string_view types;
    std::string_view names;  ///< The exact names of glibview, LearnOpenGL, three.js and Shadertoy.
    std::string_view likely; ///< The names that GuessNames accepts, as plain_uniform_name() spells them.
};

constexpr auto auto_uniform_names = std::to_array<AutoUniformName>({
    {AutoKind::model, "mat4", "uModelMatrix model modelMatrix", "m model modeling world objecttoworld geo"},
    {AutoKind::view, "mat4", "uViewMatrix view viewMatrix", "v view viewing lookat worldtoview"},
    {AutoKind::projection, "mat4", "projection projectionMatrix", "p proj projection persp perspective"},
    {AutoKind::model_view, "mat4", "modelViewMatrix", "mv modelview viewmodel worldview"},
    {AutoKind::view_projection, "mat4", "", "vp pv viewproj viewprojection projview projectionview"},
    {AutoKind::model_view_projection, "mat4", "",
     "mvp pvm wvp modelviewproj modelviewprojection worldviewproj worldviewprojection"},
    {AutoKind::eye_normals, "mat3 mat4", "normalMatrix", "n nm norm normal"},
    {AutoKind::eye_position, "vec3", "cameraPosition viewPos camPos",
     "camera campos camposition camerapos cameraposition eye eyepos eyeposition viewpos viewposition"},
    {AutoKind::resolution, "vec2 vec3", "iResolution", "resolution screensize viewportsize windowsize"},
    {AutoKind::seconds, "float", "iTime iGlobalTime", ""},
    {AutoKind::frame_seconds, "float", "iTimeDelta iDeltaTime u_delta", ""},
    {AutoKind::frame_number, "int float", "iFrame u_frame", ""},
    {AutoKind::frame_rate, "float", "iFrameRate", ""},
    {AutoKind::drag, "vec2 vec4", "iMouse", ""},
    {AutoKind::mouse_buttons, "vec4", "iMouseButton", ""},
    {AutoKind::date, "vec4", "iDate u_date", ""},
    {AutoKind::sample_rate, "float", "iSampleRate", ""},
    {AutoKind::channel_seconds, "float[4]", "iChannelTime", ""},
    {AutoKind::channel_sizes, "vec3[4]", "iChannelResolution", ""},
});

/// These are supplied only to a shader with an ISF header, since any author might choose such a name.
constexpr auto isf_auto_uniform_names = std::to_array<AutoUniformName>({
    {AutoKind::resolution, "vec2", "RENDERSIZE", ""},
    {AutoKind::seconds, "float", "TIME", ""},
    {AutoKind::frame_seconds, "float", "TIMEDELTA", ""},
    {AutoKind::frame_number, "int", "FRAMEINDEX", ""},
    {AutoKind::calendar_date, "vec4", "DATE", ""},
});

std::optional<AutoUniform> auto_uniform_of_tool(const glsl::ShaderProgram& shaders,
                                                const glsl::Uniform& uniform) {
    const std::string type = to_string(uniform.type);
    const auto row = std::ranges::find(isf_auto_uniform_names, uniform.name, &AutoUniformName::names);
    if (shaders.environment == glsl::ShaderEnvironment::isf && row != isf_auto_uniform_names.end() &&
        row->types == type)
        return AutoUniform{row->kind};
    // glslCanvas and glslViewer give the size of u_tex0 as u_tex0Resolution.
    constexpr std::string_view suffix = "Resolution";
    if (type != "vec2" || !uniform.name.starts_with("u_") || !uniform.name.ends_with(suffix))
        return std::nullopt;
    const auto sampler = std::ranges::find(
        shaders.uniforms, uniform.name.substr(0, uniform.name.size() - suffix.size()), &glsl::Uniform::name);
    if (sampler == shaders.uniforms.end() || !sampler->used || to_string(sampler->type) != "sampler2D")
        return std::nullopt;
    return AutoUniform{.kind = AutoKind::texture_size, .sampler = &*sampler};
}

/// Reduces a name for matching: "u_ModelViewMat" becomes "modelview".
/// A block's member loses the block's name.
std::string plain_uniform_name(const glsl::Uniform& uniform) {
    const std::size_t start = uniform.linked_name.empty() ? 0 : uniform.name.rfind('.') + 1;
    std::string plain;
    for (const std::string& word : glsl::words_of_name(std::string_view(uniform.name).substr(start), "u"))
        plain += glsl::is_one_of(word, "mat matrix") ? "" : word;
    return plain;
}

std::optional<AutoUniform> auto_uniform_by_name(const scene::Scene& scene, const glsl::Uniform& uniform) {
    const std::string type = to_string(uniform.type);
    for (std::size_t camera = 0; camera < scene.cameras.size() && type == "mat4"; ++camera) {
        if (scene.cameras[camera].name == uniform.name)
            return AutoUniform{AutoKind::camera, camera};
    }
    const std::string plain = scene.guesses_names ? plain_uniform_name(uniform) : "";
    for (const AutoUniformName& row : auto_uniform_names) {
        if (!glsl::is_one_of(type, row.types))
            continue;
        if (glsl::is_one_of(uniform.name, row.names))
            return AutoUniform{row.kind};
        if (!plain.empty() && glsl::is_one_of(plain, row.likely))
            return AutoUniform{.kind = row.kind, .is_guessed = true};
    }
    return std::nullopt;
}

} // namespace

bool AutoUniform::follows_clock() const {
    return kind == Kind::seconds || kind == Kind::frame_number || kind == Kind::date ||
           kind == Kind::calendar_date || kind == Kind::channel_seconds;
}

std::optional<AutoUniform> find_auto_uniform(const scene::Scene& scene, const glsl::ShaderProgram& shaders,
                                             const glsl::Uniform& uniform) {
    if (uniform.has_initialiser)
        return std::nullopt;
    if (const auto by_tool = auto_uniform_of_tool(shaders, uniform))
        return by_tool;
    auto automatic = auto_uniform_by_name(scene, uniform);
    const auto declares = [&](AutoKind kind) {
        return std::ranges::any_of(shaders.uniforms, [&](const glsl::Uniform& other) {
            const auto by_name = auto_uniform_by_name(scene, other);
            return by_name && by_name->kind == kind;
        });
    };
    // A shader that lights in eye coordinates has its eye at 0.
    if (automatic && automatic->kind == AutoKind::eye_position && !declares(AutoKind::model) &&
        shaders.environment != glsl::ShaderEnvironment::three_js)
        return std::nullopt;
    // normalMatrix gives eye-space normals in three.js, and world-space normals in LearnOpenGL.
    if (automatic && automatic->kind == AutoKind::eye_normals &&
        std::ranges::count(shaders.uniforms, "model", &glsl::Uniform::name) > 0)
        automatic->kind = AutoKind::world_normals;
    return automatic;
}

std::vector<std::string> scene_matrix_names(const scene::Scene& scene, const glsl::Type& type) {
    std::vector<std::string> names;
    if (type != glsl::Type{glsl::BaseType::float_, 4, 4})
        return names;
    std::ranges::transform(scene.cameras, std::back_inserter(names), &scene::NamedCamera::name);
    names.insert(names.end(), {"uModelMatrix", "uViewMatrix"});
    return names;
}

} // namespace glibview::load

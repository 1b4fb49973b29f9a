#include "glsl/syntax/keywords.hpp"

#include "base/text.hpp"

#include <unordered_map>

namespace glibview::glsl {
namespace {

class WordVersions {
public:
    WordVersions(std::initializer_list<std::pair<int, std::string_view>> groups) {
        for (const auto& [version, words] : groups) {
            for (const std::string_view word : split(words, " "))
                versions_.emplace(word, version);
        }
    }

    std::optional<int> find(std::string_view word) const {
        const auto found = versions_.find(word);
        return found == versions_.end() ? std::nullopt : std::optional(found->second);
    }

private:
    std::unordered_map<std::string_view, int> versions_;
};

} // namespace

bool is_one_of(std::string_view word, std::string_view words) {
    for (std::size_t at = words.find(word); !word.empty() && at != std::string_view::npos;
         at = words.find(word, at + 1)) {
        const std::size_t end = at + word.size();
        if ((at == 0 || words[at - 1] == ' ') && (end == words.size() || words[end] == ' '))
            return true;
    }
    return false;
}

std::optional<int> reserved_since(std::string_view word) {
    static const WordVersions versions{
        {110, "asm class union enum typedef template this packed goto inline noinline volatile public static "
              "extern external interface long short half fixed unsigned input output hvec2 hvec3 hvec4 fvec2 "
              "fvec3 fvec4 sampler3DRect sizeof cast namespace using"},
        {120, "centroid invariant lowp mediump highp precision"},
        {130, "flat smooth noperspective uint uvec2 uvec3 uvec4 case common partition active superp filter "
              "row_major image1D image2D image3D imageCube imageBuffer samplerBuffer image1DShadow "
              "image2DShadow image1DArrayShadow image2DArrayShadow"},
        {140, "layout"},
        {400, "patch sample subroutine precise"},
        {420, "coherent restrict readonly writeonly resource atomic_uint"},
        {430, "buffer shared"},
    };
    return versions.find(word);
}

std::optional<int> qualifier_since(std::string_view word) {
    static const WordVersions versions{
        {420, "binding offset early_fragment_tests depth_any depth_greater depth_less depth_unchanged "
              "coherent volatile restrict readonly writeonly"},
        {430, "buffer std430"},
        {440, "component align xfb_buffer xfb_offset xfb_stride"},
    };
    return versions.find(word);
}

bool is_provided_extension(std::string_view name) {
    const std::size_t maker_end = name.starts_with("GL_") ? name.find('_', 3) : std::string_view::npos;
    if (maker_end == std::string_view::npos ||
        !is_one_of(name.substr(3, maker_end - 3), "ARB EXT NV OES GOOGLE"))
        return false;
    return is_one_of(
        name.substr(maker_end + 1),
        "gpu_shader4 gpu_shader5 geometry_shader geometry_shader4 geometry_point_size tessellation_shader "
        "tessellation_point_size shader_io_blocks texture_rectangle texture_array texture_3D draw_buffers "
        "draw_instanced shader_texture_lod compatibility standard_derivatives frag_depth shadow_samplers "
        "explicit_attrib_location explicit_uniform_location gpu_shader_fp64 separate_shader_objects "
        "shading_language_420pack shading_language_include shading_language_100 include_directive "
        "uniform_buffer_object shader_bit_encoding shader_subroutine texture_gather texture_cube_map_array "
        "texture_query_lod sample_shading sample_variables shader_multisample_interpolation "
        "texture_multisample texture_buffer texture_buffer_object texture_storage_multisample_2d_array "
        "fragment_coord_conventions viewport_array vertex_attrib_64bit shader_precision vertex_shader "
        "fragment_shader shader_objects shader_non_constant_global_initializers");
}

} // namespace glibview::glsl

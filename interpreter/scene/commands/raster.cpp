#include "base/text.hpp"
#include "scene/builder/scene_builder.hpp"

#include <fmt/format.h>

namespace glibview::scene::commands {
namespace {

template <class Choice>
void choose(Choice& choice, SceneBuilder& builder, const glib::Word& word,
            std::span<const std::string_view> names, std::string_view what) {
    if (const auto index = read_gl_name(builder, word, names, what, names[static_cast<std::size_t>(choice)]))
        choice = static_cast<Choice>(*index);
}

TextSpan span_of(const glib::Command& command) {
    return {static_cast<std::uint32_t>(command.where.offset),
            static_cast<std::uint32_t>(command.where.length)};
}

void set_capability(SceneBuilder& builder, const glib::Command& command, bool is_on) {
    DrawState& state = builder.state;
    constexpr auto names = std::to_array<std::string_view>(
        {"blend", "depth_test", "cull_face", "lighting", "point_smooth", "program_point_size",
         "vertex_program_point_size", "light0", "color_material", "normalize", "multisample", "dither",
         "point_sprite", "texture_1d", "texture_2d", "texture_3d", "texture_cube_map", "line_smooth",
         "polygon_smooth"});
    const std::array switches{
        &state.blend,        &state.depth_test,        &state.raster.culling_enabled, &state.lighting,
        &state.point_smooth, &state.shader_point_size, &state.shader_point_size};
    const glib::Word& word = command.words[0];
    const auto index = read_gl_name(builder, word, names, "a state that glibview has", names[0]);
    const bool has_switch = index && *index < switches.size();
    if (has_switch && switches[*index] == &state.raster.culling_enabled)
        state.raster.culling_set = span_of(command);
    if (has_switch)
        *switches[*index] = is_on;
    else if (index && !is_on)
        builder.diagnostics.note(
            "adjusted-argument"_code, word.where,
            fmt::format("glibview has no switch for {}, so this changes nothing", word.text));
}

} // namespace

void glBlendFunc(SceneBuilder& builder, const glib::Command& command) {
    RasterState& raster = builder.state.raster;
    raster.blending_set = span_of(command);
    const auto for_destination = std::span(blend_factor_names).first(blend_factor_names.size() - 1);
    choose(raster.source, builder, command.words[0], blend_factor_names, "a blend factor");
    choose(raster.destination, builder, command.words[1], for_destination, "a destination's blend factor");
}

void DepthFunc(SceneBuilder& builder, const glib::Command& command) {
    DepthFunction& function = builder.state.raster.depth_function;
    builder.state.raster.depth_function_set = span_of(command);
    if (command.words.empty())
        function = DepthFunction::less;
    else
        choose(function, builder, command.words[0], depth_function_names, "a depth function");
}

void DepthMask(SceneBuilder& builder, const glib::Command& command) {
    builder.state.raster.writes_depth = command.number(0) != 0;
}

void CullFace(SceneBuilder& builder, const glib::Command& command) {
    RasterState& raster = builder.state.raster;
    const glib::Word& word = command.words[0];
    raster.culling_set = span_of(command);
    raster.culling_enabled = !equal_ignoring_case(word.text, "off");
    if (!raster.culling_enabled)
        return;
    if (const auto faces = find_gl_name(word.text, faces_names))
        raster.cull_face = static_cast<Faces>(*faces);
    else
        builder.diagnostics.error("bad-argument"_code, word.where,
                                  fmt::format("CullFace takes back, front or off, not '{}'", word.text),
                                  {replacement(word.where, "back"), replacement(word.where, "front"),
                                   replacement(word.where, "off")});
}

void glCullFace(SceneBuilder& builder, const glib::Command& command) {
    choose(builder.state.raster.cull_face, builder, command.words[0], faces_names, "a face");
}

void glFrontFace(SceneBuilder& builder, const glib::Command& command) {
    constexpr auto names = std::to_array<std::string_view>({"ccw", "cw"});
    choose(builder.state.raster.front_is_clockwise, builder, command.words[0], names, "a winding");
}

void glShadeModel(SceneBuilder& builder, const glib::Command& command) {
    constexpr auto names = std::to_array<std::string_view>({"smooth", "flat"});
    choose(builder.state.flat, builder, command.words[0], names, "a shading model");
}

void glEnable(SceneBuilder& builder, const glib::Command& command) {
    set_capability(builder, command, true);
}

void glDisable(SceneBuilder& builder, const glib::Command& command) {
    set_capability(builder, command, false);
}

void glClearDepth(SceneBuilder& builder, const glib::Command& command) {
    if (command.number(0) != 1)
        builder.diagnostics.warning("adjusted-argument"_code, command.where, "depths are always cleared to 1",
                                    {replacement(command.numbers[0].where, "1")});
}

void glClear(SceneBuilder& builder, const glib::Command& command) {
    constexpr auto names =
        std::to_array<std::string_view>({"color_buffer_bit", "depth_buffer_bit", "stencil_buffer_bit"});
    std::array<bool, names.size()> is_named{};
    for (const glib::Word& word : command.words) {
        for (const std::string_view bit : split(word.text, "|")) {
            const auto start = static_cast<std::size_t>(bit.data() - word.text.data());
            const glib::Word part{std::string(bit), {word.where.file, word.where.offset + start, bit.size()}};
            if (const auto index = read_gl_name(builder, part, names, "a buffer", names[0]))
                is_named[*index] = true;
        }
    }
    builder.add_step(
        step::Clear{command.where, builder.background, builder.background_output, is_named[0], is_named[1]});
}

} // namespace glibview::scene::commands

#include "glsl/semantics/legacy_varyings.hpp"

#include "glsl/lower/passes.hpp"
#include "glsl/semantics/linkage.hpp"

#include <algorithm>

// Built-in varyings such as gl_FrontColor and gl_TexCoord are passed in an interface block, which lets a
// stage have an input and an output of one name, and an array for each vertex. It holds only what is
// mentioned, since outputs are scarce.
namespace glibview::glsl {
namespace {

bool is_color(std::string_view name) {
    return name.ends_with("Color");
}

LegacyVaryings block_members(const Shader& producer) {
    LegacyVaryings members = legacy_varyings(producer, Storage::output);
    for (const auto& [name, type] : legacy_varyings(*producer.consumer, Storage::input)) {
        if (!producer.feeds_fragments())
            members.emplace(name, type);
        if (const auto found = members.find(name); found != members.end())
            found->second.array_size = std::max(found->second.array_size, type.array_size);
    }
    return members;
}

/// The fragment stage may declare a colour again, to say how it is interpolated.
std::string interpolation_text(std::string_view color, const Shader& fragment, const ShaderVariant& variant) {
    const Variable* input =
        fragment.find_built_in(color.ends_with("SecondaryColor") ? "gl_SecondaryColor" : "gl_Color");
    for (const tok::Kind qualifier : {tok::kw_flat, tok::kw_noperspective, tok::kw_smooth}) {
        if (input && fragment.has_qualifier(*input, qualifier))
            return fmt::format("{} ", tok::spellings[qualifier]);
    }
    return variant.flat ? "flat " : "";
}

std::string block_text(const LegacyVaryings& members, const Shader& consumer, const ShaderVariant& variant) {
    std::string text = "glv_Varyings { ";
    for (const auto& [name, type] : members) {
        if (consumer.stage == scene::Stage::fragment && is_color(name))
            text += interpolation_text(name, consumer, variant);
        text += fmt::format("{} {}; ", to_string(type), core_name(name));
    }
    return text + "}";
}

void redirect_members(const LoweringContext& context, Storage storage) {
    for (const Expression& member : context.shader.expressions) {
        if (!is_legacy_member(context.shader, member, storage))
            continue;
        for (const Index token : {context.shader.uses[member.use].token, member.token})
            context.edits.replace(token, core_name(context.shader.text(token)));
    }
}

/// `gl_PositionIn[i]` becomes `gl_in[i].gl_Position`, and the whole array a list of those.
void redirect_geometry_inputs(const LoweringContext& context) {
    const Shader& shader = context.shader;
    for (const Expression& name : shader.expressions) {
        const Index index = name.kind == Expression::Kind::name ? shader.variable_of(name) : none;
        const BuiltIn* input = index == none ? nullptr : shader.variables[index].built_in;
        if (!input || input->kind != BuiltIn::Kind::geometry_input)
            continue;
        const std::string output = output_feeding(*input);
        const bool is_core = !find_built_in(output, scene::Stage::vertex)->is_legacy();
        const std::string member = "." + (is_core ? output : core_name(output));
        context.edits.names[index] = is_core ? "gl_in" : "glv_in";
        const tok::Kind next = shader.kind(name.tokens.end);
        if (next == tok::left_bracket && name.parent != none) {
            context.edits.wrap(shader.expressions[name.parent].tokens, "", member);
        } else if (next != tok::dot) {
            std::string list;
            for (int i = 0; i < input_vertex_count(context.program, scene::Stage::geometry); ++i)
                list += fmt::format("{}{}[{}]{}", i > 0 ? ", " : "", context.edits.names[index], i, member);
            context.edits.replace(name.token, fmt::format("{}({})", to_string(input->type), list));
        }
    }
}

void declare_fragment_input(const LoweringContext& context, const BuiltIn& input,
                            const LegacyVaryings& members) {
    const std::string name = core_name(input.name);
    const std::string front = output_feeding(input);
    if (!members.contains(front)) {
        context.edits.prelude.push_back(
            fmt::format("{} {} = {};", to_string(input.type), name, zero_text(input.type)));
    } else if (is_color(input.name)) {
        const std::string back = fmt::format("gl_Back{}", input.name.substr(3));
        context.edits.prelude.push_back(fmt::format("vec4 {};", name));
        // This avoids a ternary, which virglrenderer 0.10 turns into GLSL that its host refuses.
        context.edits.before_main.push_back(context.variant.two_sided && members.contains(back)
                                                ? fmt::format("{} = mix({}, {}, float(gl_FrontFacing));",
                                                              name, core_name(back), core_name(front))
                                                : fmt::format("{} = {};", name, core_name(front)));
    }
}

/// OpenGL clamps the built-in colours before it interpolates them.
void clamp_colors(const LoweringContext& context, const LegacyVaryings& members) {
    std::string clamps;
    for (const auto& member : members) {
        if (is_color(member.first))
            clamps += fmt::format("{0} = clamp({0}, 0., 1.); ", core_name(member.first));
    }
    if (clamps.empty())
        return;
    context.edits.prelude.push_back(fmt::format("void glv_clamp_colors() {{ {}}}", clamps));
    if (context.shader.stage != scene::Stage::geometry) {
        context.edits.after_main.emplace_back("glv_clamp_colors();");
        return;
    }
    context.edits.prelude.emplace_back("void glv_EmitVertex() { glv_clamp_colors(); EmitVertex(); }");
    for (const Expression& call : context.shader.expressions) {
        if (call.calls("EmitVertex"))
            context.edits.replace(call.token, "glv_EmitVertex");
    }
}

void receive(const LoweringContext& context) {
    const LegacyVaryings members = block_members(*context.shader.producer);
    if (!members.empty()) {
        context.edits.prelude.push_back(
            fmt::format("in {}{};", block_text(members, context.shader, context.variant),
                        context.shader.stage == scene::Stage::fragment ? "" : " glv_in[]"));
        redirect_members(context, Storage::input);
    }
    if (context.shader.stage == scene::Stage::geometry)
        redirect_geometry_inputs(context);
    for (const Variable& variable : context.shader.variables) {
        if (variable.built_in && variable.built_in->kind == BuiltIn::Kind::fragment_input)
            declare_fragment_input(context, *variable.built_in, members);
    }
}

void send(const LoweringContext& context) {
    const LegacyVaryings members = block_members(context.shader);
    if (context.shader.find_built_in("gl_ClipVertex") && !members.contains("gl_ClipVertex"))
        context.edits.prelude.emplace_back("vec4 glv_ClipVertex;");
    if (members.empty())
        return;
    const bool is_per_vertex = context.shader.stage == scene::Stage::tess_control;
    context.edits.prelude.push_back(
        fmt::format("out {}{};", block_text(members, *context.shader.consumer, context.variant),
                    is_per_vertex ? " glv_out[]" : ""));
    redirect_members(context, Storage::output);
    for (const auto& [name, type] : is_per_vertex ? LegacyVaryings() : members)
        context.edits.before_main.push_back(fmt::format("{} = {};", core_name(name), zero_text(type)));
    if (context.shader.feeds_fragments())
        clamp_colors(context, members);
}

} // namespace

void lower_legacy_varyings(const LoweringContext& context) {
    if (context.shader.producer)
        receive(context);
    if (context.shader.consumer)
        send(context);
}

} // namespace glibview::glsl

#include "base/text.hpp"
#include "glsl/lint/checks.hpp"
#include "glsl/lint/hints.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/semantics/legacy_varyings.hpp"
#include "glsl/semantics/linkage.hpp"

#include <fmt/ranges.h>

// Checks of each stage's inputs, outputs and uniforms against the shapes and the other stages.
namespace glibview::glsl {
namespace {

void check_attributes(const LintContext& context) {
    static const std::vector<std::string> fed{"aVertex", "aNormal", "aColor", "aTexCoord0", "Tangent"};
    for (const Variable& input : context.shader.variables) {
        if (input.storage != Storage::input || !input.is_read() || attribute_feeding(context.shader, input))
            continue;
        if (context.is_full())
            return;
        if (!input.built_in) {
            Hint hint = spelling_hint(context.shader, input.token, name_candidates(fed), &input);
            if (hint.text.empty())
                hint.text = fmt::format("; shapes supply {}", fmt::join(fed, ", "));
            context.warn("unfed-input"_code, input.token, hint,
                         "no shape supplies the vertex input '{}', so it reads as zero", input.name);
        } else if (input.name.starts_with("gl_MultiTexCoord")) {
            context.warn(
                "unfed-input"_code, input.first_read,
                FixBuilder(context.shader, "Write 'gl_MultiTexCoord0'")
                    .replace_uses(input, "gl_MultiTexCoord0")
                    .build(),
                "no shape supplies '{}', so it reads as zero; every texture can use gl_MultiTexCoord0",
                context.shader.text(input.first_read));
        }
    }
}

RelatedPlace declaration_in(const Shader& stage, const Variable& variable) {
    return {stage.where(variable.token),
            fmt::format("the {} shader declares '{}' here", scene::stage_names[stage.stage], variable.name)};
}

/// Gives a variable the type that it has in another stage.
Fixes retype_fix(const Shader& shader, const Variable& variable, const Type& type) {
    const Declaration* declaration = sole_declaration(shader, variable);
    if (!declaration || !is_numeric(type) || !is_numeric(type_at_vertex(shader, variable)))
        return {};
    return replace_fix(shader, one_token(declaration->type_name), to_string(type));
}

/// Says why nothing writes an input. The text follows the word "because".
Hint unfed_input_hint(const LintContext& context, const Variable& input) {
    const Shader& producer = *context.shader.producer;
    const std::string_view stage = scene::stage_names[producer.stage];
    if (input.linked_variable) {
        if (Hint hint =
                shadowing_hint(producer, *input.linked_variable, fmt::format(" of the {} shader", stage));
            !hint.text.empty())
            return hint;
        return Hint(fmt::format("the {} shader declares it but never writes it", stage), {},
                    {declaration_in(producer, *input.linked_variable)});
    }
    if (context.is_supplied(producer))
        return Hint("the program has no Vertex shader to write it");
    for (const Shader* earlier = producer.producer; earlier; earlier = earlier->producer) {
        if (const auto outputs = variables_by_name(*earlier, Storage::output); outputs.contains(input.name))
            return Hint(fmt::format("the {} shader doesn't pass it on from the {} shader", stage,
                                    scene::stage_names[earlier->stage]),
                        {}, {declaration_in(*earlier, *outputs.at(input.name))});
    }
    std::vector<NameCandidate> unread;
    for (const auto& [name, output] : variables_by_name(producer, Storage::output)) {
        if (!output->linked_variable)
            unread.push_back({.name = std::string(name),
                              .has_wrong_type = types_differ(type_at_vertex(producer, *output),
                                                             type_at_vertex(context.shader, input))});
    }
    Hint hint = spelling_hint(context.shader, input.token, std::move(unread), &input);
    hint.text = fmt::format("the {} shader has no 'out' of that name{}", stage, hint.text);
    return hint;
}

void check_inputs(const LintContext& context, bool is_quiet) {
    const Shader& shader = context.shader;
    for (const Variable& input : shader.variables) {
        if (!input.is_unwritten_input || !input.is_read())
            continue;
        const Type wanted = type_at_vertex(shader, input);
        const Type sent =
            input.linked_variable ? type_at_vertex(*shader.producer, *input.linked_variable) : Type{};
        if (types_differ(sent, wanted)) {
            const RelatedPlace output = declaration_in(*shader.producer, *input.linked_variable);
            context.diagnostics.add(
                {fmt::format("'{}' is {} here but {} on line {} of the {} shader; give both the same type",
                             input.name, with_article(wanted), with_article(sent), output.where.line(),
                             scene::stage_names[shader.producer->stage]),
                 shader.where(input.token),
                 "stage-mismatch"_code,
                 Severity::error,
                 {output},
                 retype_fix(shader, input, sent)});
        } else if (!is_quiet && (!input.linked_variable || input.linked_variable->initialiser == none) &&
                   !context.is_full()) {
            context.warn("unfed-input"_code, input.token, unfed_input_hint(context, input),
                         "'{}' reads as zero, because ", input.name);
        }
    }
}

/// The first token that mentions each element of gl_TexCoord. The key is -1 for an index that isn't constant.
std::map<int, Index> tex_coord_elements(const Shader& shader, Storage storage) {
    std::map<int, Index> elements;
    for (const VariableUse& use : shader.uses) {
        const Variable& variable = shader.variables[use.variable];
        if (variable.name == "gl_TexCoord" && variable.storage == storage && use.is_reachable)
            elements.emplace(shader.element_used(use).value_or(-1), use.token);
    }
    return elements;
}

void check_legacy_fragment_inputs(const LintContext& context) {
    const Shader& shader = context.shader;
    const std::string_view stage = scene::stage_names[shader.producer->stage];
    const LegacyVaryings sent = legacy_varyings(*shader.producer, Storage::output);
    for (const auto& [name, index] : shader.built_ins) {
        const Variable& input = shader.variables[index];
        const std::string output = output_feeding(*input.built_in);
        if (input.built_in->kind != BuiltIn::Kind::fragment_input || !input.is_read() ||
            sent.contains(output))
            continue;
        if (!context.is_supplied(shader))
            context.warn("unfed-input"_code, input.first_read,
                         "'{}' reads as zero here, because the {} shader never writes {}", name, stage,
                         output);
        else if (name == "gl_Color")
            context.warn(
                "no-result"_code, context.program.source.where,
                "with no Fragment shader the color is gl_FrontColor, which the {} shader never writes",
                stage);
    }
    if (!sent.contains("gl_TexCoord") || context.is_supplied(shader) || context.is_supplied(*shader.producer))
        return;
    const auto written = tex_coord_elements(*shader.producer, Storage::output);
    for (const auto& [element, token] : tex_coord_elements(shader, Storage::input)) {
        if (element >= 0 && !written.contains(element) && !written.contains(-1))
            context.warn("unfed-input"_code, token,
                         "'gl_TexCoord[{}]' reads as zero here, because the {} shader never writes it",
                         element, stage);
    }
}

/// Replaces the interpolation qualifiers of an output by `words`, which may be empty.
Fixes interpolation_fix(const Shader& shader, const Variable& output, const std::string& words) {
    const Declaration* declaration = sole_declaration(shader, output);
    if (!declaration)
        return {};
    FixBuilder fix(shader, fmt::format("Make '{}' {}", output.name, words.empty() ? "smooth" : words));
    for (const Index token : declaration->qualifiers) {
        const tok::Kind kind = shader.kind(token);
        if (tok::interpolations.contains(kind) || kind == tok::kw_smooth)
            fix.remove(one_token(token));
        else if (!words.empty() && (kind == tok::kw_out || kind == tok::kw_varying))
            fix.insert_before(token, words + " ");
    }
    return fix.build();
}

/// Since 4.30 the input's qualifier decides; before, the output's must be the same.
void check_interpolation(const LintContext& context) {
    const Shader& fragment = *context.shader.consumer;
    for (const Variable& output : context.shader.variables) {
        const Variable* input = output.storage == Storage::output ? output.linked_variable : nullptr;
        if (!input || !input->is_read() || fragment.language_version() >= 430)
            continue;
        const std::vector<tok::Kind> wanted = interpolation_of(fragment, *input);
        // An integer input must be flat, and the error for that says what to write.
        const bool is_refused =
            wanted.empty() && input->type.base != BaseType::float_ && is_numeric(input->type);
        if (is_refused || wanted == interpolation_of(context.shader, output))
            continue;
        std::string words;
        for (const tok::Kind word : wanted)
            words.append(words.empty() ? "" : " ") += tok::spellings[word];
        context.warn(
            "stage-mismatch"_code, output.token,
            Hint("", interpolation_fix(context.shader, output, words), {declaration_in(fragment, *input)}),
            "'{}' is interpolated as the fragment shader says, '{}'; write the same here", output.name,
            words.empty() ? "smooth" : words);
    }
}

void check_written_inputs(const LintContext& context) {
    const Shader& shader = context.shader;
    const auto wanted_next = shader.stage == scene::Stage::vertex
                                 ? variables_by_name(*shader.consumer, Storage::input)
                                 : std::map<std::string_view, const Variable*>();
    for (const auto& [index, token] : written_inputs(shader)) {
        const Variable& input = shader.variables[index];
        const std::string problem =
            fmt::format("'{}' is an input, which GLSL doesn't let you change", shader.text(token));
        if (input.built_in && input.built_in->kind == BuiltIn::Kind::geometry_input)
            context.diagnostics.error("written-input"_code, shader.where(token),
                                      problem + "; copy it to a variable");
        else if (!can_be_copied(input) || context.is_full())
            continue;
        else if (wanted_next.contains(input.name))
            context.warn("written-input"_code, input.token,
                         shader.has_qualifier(input, tok::kw_in)
                             ? qualifier_fix(shader, input, tok::kw_in, "out")
                             : qualifier_fix(shader, input, tok::kw_attribute, "varying"),
                         "'{}' is an input here, so the {} shader never gets it; declare it as 'out'",
                         input.name, scene::stage_names[shader.consumer->stage]);
        else
            context.warn("written-input"_code, token, copy_hint(shader, input, token), "{}", problem);
    }
}

void check_uniform_types(const LintContext& context) {
    for (const auto& [index, other, stage] : uniform_conflicts(context.program, context.shader)) {
        const Variable& own = context.shader.variables[index];
        const Declaration* declaration = sole_declaration(context.shader, own);
        const Fixes fixes = own.is_read() || !declaration ? retype_fix(context.shader, own, other->type)
                                                          : remove_fix(context.shader, declaration->tokens);
        context.diagnostics.add(
            {fmt::format("uniform '{}' is {} here but {} in the {} shader; {}", own.name,
                         with_article(own.type), with_article(other->type), scene::stage_names[stage],
                         own.is_read() ? "give both the same type" : "remove this unused one"),
             context.shader.where(own.token),
             "stage-mismatch"_code,
             own.is_read() ? Severity::error : Severity::warning,
             {declaration_in(*context.program.shaders[stage], *other)},
             fixes});
    }
}

/// Counts a type's components. The count stops at `most`, so that it can't overflow.
std::int64_t component_count(const Type& type, std::int64_t most) {
    if (type.array_size != 0)
        return std::min(std::max(type.array_size, 1) * component_count(element_of(type), most), most);
    if (!structure_of(type))
        return std::int64_t{type.components()} * (type.base == BaseType::double_ ? 2 : 1);
    std::int64_t count = 0;
    for (const StructMember& member : type.definition->members) {
        if (count < most)
            count += component_count(member.type, most);
    }
    return std::min(count, most);
}

/// Mesa's llvmpipe lets far more through than OpenGL promises,
/// and than NVIDIA's compiler takes (error C6033).
void check_geometry_output_size(const LintContext& context) {
    constexpr std::int64_t promised_components = 1024;
    const Shader& shader = context.shader;
    const syntax::LayoutItem* most = shader.find_stage_layout(Storage::output, "max_vertices");
    if (most == nullptr || most->expression == none)
        return;
    std::int64_t per_vertex = 0;
    for (const Variable& output : shader.variables) {
        const bool is_legacy = output.built_in && output.built_in->is_legacy();
        const bool is_dropped = is_user_variable(output, Storage::output) &&
                                !(output.linked_variable && output.linked_variable->is_read());
        if (output.storage == Storage::output && output.is_written() && !is_legacy && !is_dropped)
            per_vertex += component_count(output.type, promised_components);
    }
    for (const auto& [name, type] : legacy_varyings(shader, Storage::output))
        per_vertex += component_count(type, promised_components);
    const std::int64_t vertices = shader.expressions[most->expression].value.value_or(0);
    if (vertices * per_vertex > promised_components && per_vertex <= promised_components)
        context.warn(
            "geometry-too-large"_code, most->tokens,
            replace_fix(shader, most->tokens,
                        fmt::format("max_vertices = {}", promised_components / per_vertex)),
            "{} vertices of {} numbers each make {}, but NVIDIA's and other drivers refuse more than {}; "
            "write 'max_vertices = {}', or pass on fewer outputs",
            vertices, per_vertex, vertices * per_vertex, promised_components,
            promised_components / per_vertex);
}

/// Adds a layout declaration above the first code of the shader's own file.
Fixes layout_fix(const Shader& shader, const std::string& layout) {
    const auto first = std::ranges::find_if(
        shader.tokens, [](const Token& token) { return token.file == 0 && !token.from_macro; });
    return declare_fix(shader, static_cast<Index>(first - shader.tokens.begin()), layout);
}

void check_geometry_layout(const LintContext& context) {
    const Location file{context.shader.files[0]};
    if (!declared_primitive(context.shader, Storage::input) && !context.program.source.geometry_input)
        context.warn("no-layout"_code, file, layout_fix(context.shader, "layout(triangles) in;"),
                     "the geometry shader doesn't say what it takes; add 'layout(triangles) in;'");
    if (!declared_primitive(context.shader, Storage::output) && !context.program.source.geometry_output)
        context.warn("no-layout"_code, file, layout_fix(context.shader, "layout(triangle_strip) out;"),
                     "the geometry shader doesn't say what it makes; add 'layout(triangle_strip) out;'");
}

void check_compute_interface(const LintContext& context) {
    const Shader& shader = context.shader;
    for (const Variable& variable : shader.variables) {
        if (is_user_variable(variable, Storage::input) || is_user_variable(variable, Storage::output))
            context.diagnostics.error("bad-declaration"_code, shader.where(variable.token),
                                      "a compute shader has no 'in' or 'out' variables; it reads and writes "
                                      "buffers and images");
    }
    const auto is_given = [&](const char* name) {
        return shader.find_stage_layout(Storage::input, name) != nullptr;
    };
    if (std::ranges::none_of(std::array{"local_size_x", "local_size_y", "local_size_z"}, is_given))
        context.diagnostics.error("no-layout"_code, {shader.files[0]},
                                  "the compute shader doesn't say how large a work group is; add "
                                  "'layout(local_size_x = 64) in;'",
                                  layout_fix(shader, "layout(local_size_x = 64) in;"));
}

} // namespace

void check_interfaces(const LintContext& context) {
    const Shader& shader = context.shader;
    if (shader.stage == scene::Stage::compute) {
        check_compute_interface(context);
        check_written_inputs(context);
        return;
    }
    const bool is_quiet = may_miss_writes(shader.producer ? *shader.producer : shader);
    check_uniform_types(context);
    check_inputs(context, is_quiet);
    check_written_inputs(context);
    if (shader.stage == scene::Stage::vertex && !is_quiet)
        check_attributes(context);
    if (shader.stage == scene::Stage::geometry) {
        check_geometry_layout(context);
        check_geometry_output_size(context);
    }
    if (shader.stage == scene::Stage::fragment && !is_quiet)
        check_legacy_fragment_inputs(context);
    if (shader.feeds_fragments())
        check_interpolation(context);
}

} // namespace glibview::glsl

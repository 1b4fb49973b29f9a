#include "glsl/semantics/linkage.hpp"

#include "base/limits.hpp"
#include "glsl/semantics/attributes.hpp"

namespace glibview::glsl {
namespace {

/// An input matches an output by location if both have one, and otherwise by name.
void pair_varyings(Shader& producer, Shader& consumer) {
    producer.consumer = &consumer;
    consumer.producer = &producer;
    std::map<std::string_view, Variable*> by_name;
    std::map<std::pair<int, int>, Variable*> by_location;
    const auto location_of = [](const Shader& shader, const Variable& variable) {
        return std::pair(shader.layout_value(variable, "location").value_or(-1),
                         shader.layout_value(variable, "component").value_or(0));
    };
    for (Variable& output : producer.variables) {
        if (!is_user_variable(output, Storage::output))
            continue;
        by_name.emplace(output.name, &output);
        by_location.emplace(location_of(producer, output), &output);
    }
    for (Variable& input : consumer.variables) {
        if (!is_user_variable(input, Storage::input) || consumer.has_qualifier(input, tok::kw_attribute) ||
            !consumer.declarations[input.declaration].is_complete)
            continue;
        const auto location = location_of(consumer, input);
        Variable* output = location.first >= 0 && by_location.contains(location) ? by_location[location]
                                                                                 : by_name[input.name];
        input.linked_variable = output;
        if (output)
            output->linked_variable = &input;
        // A declaration that was skipped, or a block at that location, may write the input.
        const bool may_be_fed =
            producer.syntax_error ||
            (!output && location.first >= 0 && !by_location.empty() && consumer.language_version() >= 440);
        input.is_unwritten_input =
            !may_be_fed && (!output || !output->is_written() ||
                            types_differ(type_at_vertex(producer, *output), type_at_vertex(consumer, input)));
    }
}

void describe_primitives(ShaderProgram& program) {
    const ProgramSource& source = program.source;
    if (const auto& geometry = program.shaders[Stage::geometry]) {
        const Primitive made = assembled(source.geometry_output.value_or(Primitive::triangles));
        program.geometry_input_primitive =
            declared_primitive(*geometry, Storage::input)
                .value_or(assembled(source.geometry_input.value_or(Primitive::triangles)));
        program.geometry_output_primitive =
            declared_primitive(*geometry, Storage::output)
                .value_or(made == Primitive::points  ? made
                          : made == Primitive::lines ? Primitive::line_strip
                                                     : Primitive::triangle_strip);
    }
    if (const auto& evaluation = program.shaders[Stage::tess_evaluation]) {
        program.tessellation_output_primitive =
            evaluation->find_stage_layout(Storage::input, "point_mode") ? Primitive::points
            : evaluation->find_stage_layout(Storage::input, "isolines") ? Primitive::lines
                                                                        : Primitive::triangles;
    }
}

} // namespace

ShaderProgram link(const ProgramSource& source, PerStage<std::unique_ptr<Shader>> shaders) {
    ShaderProgram program{source};
    Shader* producer = nullptr;
    for (const Stage stage : all_stages) {
        Shader* shader = shaders[stage].get();
        if (!shader)
            continue;
        if (producer)
            pair_varyings(*producer, *shader);
        producer = shader;
        program.shaders[stage] = std::move(shaders[stage]);
        program.files.insert(program.files.end(), shader->files.begin(), shader->files.end());
        program.failed = program.failed || shader->failed;
    }
    program.uniforms = list_uniforms(program);
    if (program.shaders[Stage::compute])
        return program;
    describe_primitives(program);
    program.writes_point_size =
        program.shaders[Stage::fragment]->producer->find_built_in("gl_PointSize") != nullptr;
    program.reads_tex_coords = find_effective_read(program, Attribute::tex_coord);
    program.reads_tangents = find_first_read(*program.shaders[Stage::vertex], Attribute::tangent);
    return program;
}

std::map<std::string_view, const Variable*> variables_by_name(const Shader& shader, Storage storage) {
    std::map<std::string_view, const Variable*> variables;
    for (const Variable& variable : shader.variables) {
        if (is_user_variable(variable, storage))
            variables.emplace(variable.name, &variable);
    }
    return variables;
}

Type type_at_vertex(const Shader& shader, const Variable& variable) {
    const bool stage_has_arrays = variable.storage == Storage::input
                                      ? shader.stage != Stage::vertex && shader.stage != Stage::fragment
                                      : shader.stage == Stage::tess_control;
    const bool is_arrayed =
        stage_has_arrays && variable.type.array_size != 0 && !shader.has_qualifier(variable, tok::kw_patch);
    return is_arrayed ? element_of(variable.type) : variable.type;
}

bool types_differ(const Type& a, const Type& b) {
    const auto is_known = [](const Type& type) {
        return type.base != BaseType::unknown && type.base != BaseType::array && type.array_size >= 0;
    };
    return is_known(a) && is_known(b) && to_string(a) != to_string(b);
}

std::vector<tok::Kind> interpolation_of(const Shader& shader, const Variable& variable) {
    std::vector<tok::Kind> qualifiers{tok::kw_flat, tok::kw_noperspective, tok::kw_centroid, tok::kw_sample};
    std::erase_if(qualifiers,
                  [&](tok::Kind qualifier) { return !shader.has_qualifier(variable, qualifier); });
    return qualifiers;
}

std::vector<UniformConflict> uniform_conflicts(const ShaderProgram& program, const Shader& shader) {
    std::vector<UniformConflict> conflicts;
    for (const auto& other : program.shaders.items) {
        if (!other || other.get() == &shader)
            continue;
        const auto uniforms = variables_by_name(*other, Storage::uniform);
        for (Index i = 0; i < shader.variables.size(); ++i) {
            const Variable& own = shader.variables[i];
            const auto found =
                is_user_variable(own, Storage::uniform) ? uniforms.find(own.name) : uniforms.end();
            if (found == uniforms.end() || !types_differ(own.type, found->second->type))
                continue;
            const Variable& rival = *found->second;
            if (own.is_read() == rival.is_read() ? other->stage < shader.stage : rival.is_read())
                conflicts.push_back({i, &rival, other->stage});
        }
    }
    return conflicts;
}

std::optional<Primitive> declared_primitive(const Shader& geometry, Storage storage) {
    for (std::size_t i = 0; i < primitive_names.size(); ++i) {
        if (geometry.find_stage_layout(storage, primitive_names[i]))
            return static_cast<Primitive>(i);
    }
    return std::nullopt;
}

int input_vertex_count(const ShaderProgram& program, Stage stage) {
    return stage == Stage::geometry
               ? corner_count(program.geometry_input_primitive.value_or(Primitive::triangles))
               : limits::patch_vertices;
}

} // namespace glibview::glsl

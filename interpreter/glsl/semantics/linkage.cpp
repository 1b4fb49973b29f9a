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
    if (const auto& geometry = program.shaders[scene::Stage::geometry]) {
        const scene::Primitive made =
            scene::assembled(source.geometry_output.value_or(scene::Primitive::triangles));
        program.geometry_input_primitive =
            declared_primitive(*geometry, Storage::input)
                .value_or(scene::assembled(source.geometry_input.value_or(scene::Primitive::triangles)));
        program.geometry_output_primitive =
            declared_primitive(*geometry, Storage::output)
                .value_or(made == scene::Primitive::points  ? made
                          : made == scene::Primitive::lines ? scene::Primitive::line_strip
                                                            : scene::Primitive::triangle_strip);
    }
    if (const auto& evaluation = program.shaders[scene::Stage::tess_evaluation]) {
        program.tessellation_output_primitive =
            evaluation->find_stage_layout(Storage::input, "point_mode") ? scene::Primitive::points
            : evaluation->find_stage_layout(Storage::input, "isolines") ? scene::Primitive::lines
                                                                        : scene::Primitive::triangles;
    }
}

} // namespace

ShaderProgram link(const ProgramSource& source, scene::PerStage<std::unique_ptr<Shader>> shaders) {
    ShaderProgram program{source};
    Shader* producer = nullptr;
    for (const scene::Stage stage : scene::all_stages) {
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
    if (program.shaders[scene::Stage::compute])
        return program;
    describe_primitives(program);
    program.writes_point_size =
        program.shaders[scene::Stage::fragment]->producer->find_built_in("gl_PointSize") != nullptr;
    program.reads_tex_coords = find_effective_read(program, scene::Attribute::tex_coord);
    program.reads_tangents =
        find_first_read(*program.shaders[scene::Stage::vertex], scene::Attribute::tangent);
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
    const bool stage_has_arrays =
        variable.storage == Storage::input
            ? shader.stage != scene::Stage::vertex && shader.stage != scene::Stage::fragment
            : shader.stage == scene::Stage::tess_control;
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

std::optional<scene::Primitive> declared_primitive(const Shader& geometry, Storage storage) {
    for (std::size_t i = 0; i < scene::primitive_names.size(); ++i) {
        if (geometry.find_stage_layout(storage, scene::primitive_names[i]))
            return static_cast<scene::Primitive>(i);
    }
    return std::nullopt;
}

int input_vertex_count(const ShaderProgram& program, scene::Stage stage) {
    return stage == scene::Stage::geometry
               ? scene::corner_count(program.geometry_input_primitive.value_or(scene::Primitive::triangles))
               : limits::patch_vertices;
}

} // namespace glibview::glsl

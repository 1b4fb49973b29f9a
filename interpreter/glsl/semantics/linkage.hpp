#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// Linking: matches the inputs, outputs and uniforms of a program's stages.
namespace glibview::glsl {

/// Pairs each stage's inputs with the outputs of the stage before, and describes the whole.
ShaderProgram link(const ProgramSource& source, scene::PerStage<std::unique_ptr<Shader>> shaders);

/// The user's variables of one storage class, outside interface blocks.
std::map<std::string_view, const Variable*> variables_by_name(const Shader& shader, Storage storage);

/// A variable's type at one vertex. In a tessellation or geometry stage,
/// that leaves out the array over the vertices.
Type type_at_vertex(const Shader& shader, const Variable& variable);

/// Compares types from two stages. The result is false if either type is not fully known.
bool types_differ(const Type& a, const Type& b);

/// A variable's interpolation qualifiers, in a fixed order.
std::vector<tok::Kind> interpolation_of(const Shader& shader, const Variable& variable);

/// A uniform that has another type in another stage, which has the better claim to the name.
struct UniformConflict {
    Index own;
    const Variable* other_uniform;
    scene::Stage other_stage;
};

std::vector<UniformConflict> uniform_conflicts(const ShaderProgram& program, const Shader& shader);

/// The primitive that `layout(...) in;` or `layout(...) out;` names.
std::optional<scene::Primitive> declared_primitive(const Shader& geometry, Storage storage);

/// The size of the input arrays of a tessellation or geometry stage.
int input_vertex_count(const ShaderProgram& program, scene::Stage stage);

/// The user's uniforms of all stages, each once, in the order of their first declarations.
std::vector<Uniform> list_uniforms(const ShaderProgram& program);

} // namespace glibview::glsl

#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// What the stages of a program are to one another.
namespace glibview::glsl {

/// Pairs each stage's inputs with the outputs of the stage before, and describes the whole.
Program link(const ProgramSource& source, PerStage<std::unique_ptr<Shader>> shaders);

/// A stage's plain variables of one storage.
std::map<std::string_view, const Variable*> variables_by_name(const Shader& shader, Storage storage);

/// Without the array that a tessellation or geometry stage has, of one for each vertex.
Type type_at_vertex(const Shader& shader, const Variable& variable);

/// Of two stages. False where either is not known in full.
bool types_differ(const Type& a, const Type& b);

/// Of tok::interpolations, in their order.
std::vector<tok::Kind> interpolation_of(const Shader& shader, const Variable& variable);

/// A uniform that has another type in another stage, which has the better claim to the name.
struct UniformConflict {
    Index own;
    const Variable* rival;
    Stage rival_stage;
};

std::vector<UniformConflict> uniform_conflicts(const Program& program, const Shader& shader);

/// What `layout(...) in;` or `layout(...) out;` names.
std::optional<Primitive> declared_primitive(const Shader& geometry, Storage storage);

/// The size of the input arrays of a tessellation or geometry stage.
int input_vertex_count(const Program& program, Stage stage);

} // namespace glibview::glsl

#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

// Data-flow analysis asks where each value comes from and where it goes, without running the shader. The text
// alone can't say that, since a variable holds different values at different times. So flow/ walks a program
// once, in the order that it runs, and makes a graph with a node for each value: static single assignment
// form. A variable is only a name for its latest node. Where two paths meet, a `merge` node stands for either
// value. A call is expanded in place, so a function has nodes of its own for each call, and each stage's
// inputs are joined to the outputs of the stage before. Structures and short arrays are split into their
// numbers, vectors and matrices.
//
// Every other question is then a loop over the nodes:
//
//     components.cpp   forwards:  which components are set, which are constant, and what a value depends on
//     liveness.cpp     backwards: which values are read, and which reach the picture
//     geometry.hpp     forwards:  each vector's space, length and heading
//     describe.hpp     all of these in words, for one place in the text
namespace glibview::glsl::flow {

/// A position in DataFlow::values.
using ValueId = Index;

/// A bit for each component of a vector. Any other value has one component.
using ComponentMask = unsigned;

enum class Op : std::uint8_t {
    /// What a variable holds before it is written, an output after EmitVertex(), or a missing `return`.
    undefined,
    literal,
    input,   ///< An attribute, a uniform, or another value that comes from outside the program.
    varying, ///< An input, whose operands are the outputs of the stage before.
    merge,   ///< One of the operands, depending on the path or on an index.
    // These five only copy components of their operands, as Value::selectors says.
    read,
    write,
    parameter,
    shuffle, ///< A swizzle, or the constructor of a vector.
    insert,  ///< The second operand, with some components replaced by the first, as in `v.xy = a`.
    // The rest compute something.
    operation, ///< A unary or binary operator. Taking a matrix's column has the symbol `[`.
    call,      ///< A call of a built-in function.
    construct, ///< The constructor of a matrix, or a conversion.
    opaque,    ///< Anything else. It depends on all its operands.
};

/// The kinds of input from which a value is computed, as bits.
namespace dependency {
inline constexpr unsigned position = 1U << 0;
inline constexpr unsigned normal = 1U << 1;    ///< The normal or the tangent.
inline constexpr unsigned attribute = 1U << 2; ///< Any other input of the vertex shader.
inline constexpr unsigned texture = 1U << 3;
inline constexpr unsigned invocation = 1U << 4; ///< gl_FragCoord, gl_TessCoord, a buffer and the like.
inline constexpr unsigned uniform = 1U << 5;
inline constexpr unsigned matrix = 1U << 6; ///< A uniform that is a matrix.
} // namespace dependency

/// What is known of one component of a value.
struct Component {
    bool is_always_set = true;
    bool is_ever_set = true;
    /// For a component that is never set: the first `insert` that wrote others and left this one out.
    ValueId skipped_by = none;
    std::optional<float> constant;
    /// The value that made this component, before any copies, and which of its components this is.
    ValueId source = none;
    int source_component = 0;

    bool operator==(const Component&) const = default;
};

struct Value {
    struct Selector {
        std::uint8_t operand = 0;
        std::uint8_t component = 0;
    };

    Op op = Op::opaque;
    Type type;
    /// Operands come before the value, except that a loop's `merge` has one from the end of the loop.
    std::vector<ValueId> operands;
    /// The expression that gives the value. For a `write` it is the target, or none for an initialiser.
    Index expression = none;
    Index variable = none; ///< The variable that is read, written or still undefined.
    /// The conditions or the index that choose among the operands of a `merge`.
    ValueId control = none;
    /// For a `write` that uses its own variable, as `+=` does: the value that the variable had.
    ValueId builds_on = none;
    tok::Kind symbol = tok::end;
    std::array<Selector, 4> selectors{};
    ComponentMask accessed = 0; ///< The components that a `read` reads, or that a `write` writes.
    std::string name;           ///< The full name of an `input`, such as "uLight.position".
    scene::Stage stage = scene::Stage::vertex;
    Index statement = none;

    // The passes over the graph fill in the rest.
    std::array<Component, 4> components{};
    /// True if on some path the variable has been given a value that is not built on its own.
    bool is_initialised = true;
    unsigned dependencies = 0;
    ComponentMask read_components = 0; ///< The components that some `read` or a later stage may see.
    ComponentMask live_components = 0; ///< The components that may affect what the program draws or stores.

    int width() const { return is_vector(type) ? type.rows : 1; }
    ComponentMask all_components() const { return (1U << width()) - 1; }
    bool is_copy() const { return op >= Op::read && op <= Op::insert; }
    /// A scalar operand goes with every component of a vector, so an index that is too high gives the last.
    const Component& component(int index) const { return components[std::min(index, width() - 1)]; }
    /// The components that are set on every path, and those that are set on at least one.
    ComponentMask always_set() const;
    ComponentMask ever_set() const;
    /// True if the value is computed from uniforms and constants alone.
    bool is_uniform() const { return (dependencies & ~(dependency::uniform | dependency::matrix)) == 0; }
};

/// What a stage hands on in one output variable, or in one part of it.
struct Output {
    scene::Stage stage = scene::Stage::vertex;
    Index variable = none;
    std::string name; ///< The name by which the next stage finds it, such as "gl_TexCoord[0]".
    ValueId value = none;
};

struct DataFlow {
    scene::PerStage<const Shader*> shaders{};
    /// In the order in which they are computed. The list is empty if the program is too large to analyse.
    std::vector<Value> values;
    std::vector<Output> outputs;
    /// The values that matter in themselves: colours, positions, stores, and the conditions of `discard`.
    std::vector<ValueId> effects;

    const Value& operator[](ValueId id) const { return values[id]; }
    const Shader& shader_of(const Value& value) const { return *shaders[value.stage]; }
    /// The name of the built-in function that a `call` calls. It is empty for any other value.
    std::string_view function_of(const Value& value) const;
};

/// Analyses a linked program. The result points into the program's shaders.
DataFlow analyse_flow(const ShaderProgram& program);

/// The `input` values that a value is computed from, or that decide which path computes it.
std::vector<ValueId> inputs_of(const DataFlow& flow, std::span<const ValueId> values);

/// The `write` values that nothing reads, in any call of their function. One stands for each place in the
/// text.
std::vector<ValueId> unread_writes(const DataFlow& flow);

/// A variable whose colour is written and whose alpha never is.
struct UnsetAlpha {
    const Shader* shader;
    const Variable* variable;
    Index token; ///< The variable's first write.
};

/// Where the alpha of the fragment stage's output `color` is lost, if no path gives it one.
std::optional<UnsetAlpha> find_unset_alpha(const DataFlow& flow, Index color);

} // namespace glibview::glsl::flow

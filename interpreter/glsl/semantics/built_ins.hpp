#pragma once

#include "glsl/semantics/type.hpp"
#include "scene/stage.hpp"

#include <span>

// All that a shader has without declaring it. built_in_table.cpp has the data, from Khronos's specifications.
namespace glibview::glsl {

/// A bit for each Stage.
struct StageMask {
    unsigned bits = ~0U;

    constexpr StageMask operator|(StageMask others) const { return {bits | others.bits}; }
    static constexpr StageMask only(scene::Stage stage) { return {1U << static_cast<unsigned>(stage)}; }
    constexpr bool contains(scene::Stage stage) const { return (bits & only(stage).bits) != 0; }
};

struct BuiltIn {
    /// A core profile has only the first three kinds.
    enum class Kind {
        core_input,
        core_output,
        core_constant,
        constant,
        uniform,
        attribute,
        varying,         ///< gl_FrontColor: written by one stage for the next.
        fragment_input,  ///< gl_Color, as the fragment stage has it.
        geometry_input,  ///< gl_PositionIn, of GL_EXT_geometry_shader4.
        fragment_output, ///< gl_FragColor and gl_FragData.
        unused_output,   ///< gl_ClipVertex: no clip plane is ever on.
    };

    std::string name;
    Type type;
    Kind kind = Kind::core_input;
    StageMask stages;
    int since = 110;

    bool is_legacy() const { return kind > Kind::core_constant; }
};

enum class ParameterDirection : std::uint8_t { in, out, inout, optional };

/// The types of a function's parameters and of its result, for one of its overloads.
struct Signature {
    struct Parameter {
        Type type;
        ParameterDirection direction = ParameterDirection::in;
        bool is_generic = false; ///< A vector of the size that the call decides.
    };

    Type result;
    std::vector<Parameter> parameters;
};

/// One line of a specification, such as `T mix(T, T, float)`, which stands for several overloads.
struct OverloadPattern {
    /// The types that select one of the overloads.
    struct Instance {
        Type generic;
        OpaqueType opaque;
    };
    struct Slot {
        /// The parameter's type as messages show it. The text is empty where it would be too long.
        std::string_view spelling;
        Type (*type)(const Instance&);
        ParameterDirection direction = ParameterDirection::in;
    };
    enum class Shapes { scalar, scalar_or_vector, vector, matrix, sampler, image };

    Shapes shapes;
    std::vector<BaseType> bases; ///< The base types that the generic type can have.
    Slot result;
    std::vector<Slot> parameters;
};

struct BuiltInFunction {
    std::string_view name;
    std::vector<OverloadPattern> overload_patterns;
    int since = 110;
    StageMask stages;
    bool is_foldable = true; ///< A call with constant arguments is constant.

    /// The overloads that take this many arguments, and the same sampler or image.
    std::vector<Signature> signatures_for(std::span<const Type> arguments) const;
};

struct BuiltInTable {
    std::vector<BuiltIn> variables;
    std::map<std::string_view, TypeDefinition> structures;
    std::map<std::string_view, BuiltInFunction> functions;
};

const BuiltInTable& built_in_table();

const BuiltIn* find_built_in(std::string_view name, scene::Stage stage);
std::optional<Type> find_built_in_structure(std::string_view name);
/// An old name, such as "texture2DLod" or "truncate", finds the function that has replaced it.
const BuiltInFunction* find_built_in_function(std::string_view name);

/// The built-in that a modern name stands for: "gl_Vertex" for "aVertex", "gl_NormalMatrix" for
/// "uNormalMatrix". The result is empty for any other name.
std::string built_in_aliased_by(std::string_view name);

} // namespace glibview::glsl

#pragma once

#include "glsl/flow/describe.hpp"
#include "glsl/lint/spaces/space_conflicts.hpp"

// What the checks of spaces share. The checks in lint/slips/ build on SpaceContext too.
namespace glibview::glsl::spaces {

using flow::Geometry;
using flow::Heading;
using flow::Length;
using flow::Op;
using flow::Role;
using flow::Space;
using flow::Value;
using flow::ValueId;

/// An analysed program, with the means to walk its graph in both directions.
struct SpaceContext {
    SpaceContext(const ShaderProgram& analysed, const flow::SceneFacts& scene_facts);

    const ShaderProgram& program;
    const flow::DataFlow& graph;
    const flow::SceneFacts& facts;
    std::vector<Geometry> geometry;
    std::vector<std::vector<ValueId>> users; ///< For each value, the live values that have it as an operand.

    const Shader& shader(ValueId id) const { return graph.shader_of(graph[id]); }
    const Expression& expression(ValueId id) const { return shader(id).expressions[graph[id].expression]; }
    bool calls(ValueId id, std::string_view names) const;
    /// The place of the value's expression, or of its variable if it has none.
    Location where(ValueId id) const;
    /// The value's text in quotes, or "this" if that is long.
    std::string quoted(ValueId id) const;

    /// The value, and those that it comes from for as long as `goes_on` holds for each. The latest is first.
    std::vector<ValueId> upstream(ValueId id, const std::function<bool(ValueId)>& goes_on) const;
    /// True if the value is one vector carried further: copied, normalized, negated, scaled or transformed.
    bool carries(ValueId id) const;
    /// The vectors that `carries` leads back to.
    std::vector<ValueId> lineage(ValueId id) const;
    /// The values that use this one or a copy of it, each with the operand by which it does.
    std::vector<std::pair<ValueId, ValueId>> uses_of(ValueId id) const;
    /// True if a number goes on to make a colour brighter or darker, or to choose one.
    bool shades(ValueId number) const;
    /// True for a read of a cube map.
    bool reads_cube_map(ValueId id) const;
};

/// The text of a value's expression.
std::string text_of(const SpaceContext& context, ValueId id);
/// The text of a value's expression, in brackets unless it is a name, a call or the like.
std::string operand_text(const SpaceContext& context, ValueId id);

/// Collects the conflicts of one program.
struct ConflictFinder {
    std::shared_ptr<const SpaceContext> context;
    std::vector<Conflict> conflicts;

    using Guesses = std::function<std::vector<Diagnostic>(const SpaceContext&)>;
    Conflict& add(Rule rule, ValueId at, std::size_t operand, Guesses guesses);
};

// Each of these looks at one live value.
void check_matrices(ConflictFinder& finder, ValueId id);
void check_mixing(ConflictFinder& finder, ValueId id);
void check_w(ConflictFinder& finder, ValueId id);
void check_division(ConflictFinder& finder, ValueId id);
void check_lighting(ConflictFinder& finder, ValueId id);
void check_senses(ConflictFinder& finder, ValueId id);

/// Checks that a value of gl_Position, in the last stage that has one, is in clip space.
void check_position(ConflictFinder& finder, ValueId position);

/// The operands of a call that it takes as directions on a surface: those of reflect(), refract() and a dot
/// product that lights something, the two of a halfway vector, and a cube map's coordinates.
std::vector<std::size_t> direction_operands(const SpaceContext& context, ValueId id);

} // namespace glibview::glsl::spaces

#pragma once

#include "glsl/semantics/program.hpp"

#include <span>

namespace glibview::load {

/// A shape that shaders without a scene can be put on.
struct StockShape {
    std::string_view name; ///< The name that --shape takes.
    const char* label;
    std::string_view description;
    std::string_view commands;
    /// A version with fewer triangles, for a geometry shader, which shows each one.
    std::string_view coarse_commands = {};
};

constexpr std::string_view whole_view_shape = "view";

std::span<const StockShape> stock_shapes();
/// Null if no stock shape has that name.
const StockShape* find_stock_shape(std::string_view name);

/// The shape or model on which shaders without a scene are drawn.
struct PreviewShape {
    std::string name; ///< A stock shape's name, or a model's file. Empty if the shaders leave no choice.
    std::string description; ///< Words for a message, such as "a sphere".
    std::string commands;
    bool is_model = false;
    bool is_of_triangles = true; ///< False for patches, and for triangles with adjacency.
};

/// Chooses `wanted` if the geometry and tessellation stages can take it, and otherwise a shape that they can.
PreviewShape choose_preview_shape(const glsl::ShaderProgram& shaders, const std::string& wanted);

} // namespace glibview::load

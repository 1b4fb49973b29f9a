#pragma once

#include "glsl/semantics/program.hpp"

#include <span>

namespace glibview {

/// A shape that shaders without a scene can be put on.
struct StockShape {
    std::string_view name; ///< For --shape.
    const char* label;
    std::string_view description;
    std::string_view commands;
    std::string_view coarse_commands = {}; ///< For a geometry shader, which shows each triangle.
};

constexpr std::string_view whole_view_shape = "view";

std::span<const StockShape> stock_shapes();
/// Null if it is none of those.
const StockShape* find_stock_shape(std::string_view name);

/// What shaders are drawn on.
struct Subject {
    std::string name;        ///< A stock shape's, or a model's file. Empty if the shaders leave no choice.
    std::string description; ///< "a sphere".
    std::string commands;
    bool is_model = false;
    bool is_of_triangles = true; ///< Rather than of patches, or with adjacency.
};

/// `wanted`, if the geometry and tessellation stages can take it; or else something that they can.
Subject choose_subject(const glsl::Program& shaders, const std::string& wanted);

} // namespace glibview

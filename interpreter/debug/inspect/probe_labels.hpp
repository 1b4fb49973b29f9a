#pragma once

#include "debug/inspector.hpp"

// The text that the window and the `probe` command both use for what was found at a pixel.
namespace glibview::debug {

/// A colour as text, such as "(1, 0.5, 0, 1)".
std::string color_text(glm::vec4 color, int digits);

/// The name of a draw's Program, or what is used in its place.
std::string program_name(const scene::Scene& scene, std::size_t draw);

/// The first line of the command, without its comment: "Sphere 1 50 50".
std::string_view command_text(const scene::Draw& draw);

/// A name such as "vertex 12" or "invocation 0 of primitive 7".
std::string invocation_name(scene::Stage stage, const InvocationListing& run);

/// A name such as "invocation 3,0,0".
std::string compute_invocation_name(glm::ivec3 id);

} // namespace glibview::debug

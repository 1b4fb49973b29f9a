#pragma once

#include "render/gl/driver.hpp"

#include <emscripten/val.h>
#include <glm/glm.hpp>

// A page gives the program one WebGL 2 context, that of the canvas on the screen. Every engine draws in it.
namespace glibview::render {

/// Makes the context current, for as long as the program runs.
void adopt_webgl_context(const emscripten::val& context);

/// Loads OpenGL from that context.
Result<Driver> connect_to_webgl();

/// Gives the canvas a size in pixels. A change of size clears it.
void resize_drawing_buffer(glm::ivec2 size);

} // namespace glibview::render

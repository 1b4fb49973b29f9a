#pragma once

#include "image/image.hpp"
#include "scene/scene.hpp"

// What can go wrong with a student's scene before anything is measured.
namespace glibview::rubric {

/// Whether no driver would compile the shader. After any other error, the student's own driver or viewer may
/// still draw the scene.
bool is_certain_error(const Diagnostic& diagnostic);

/// A diagnostic as a sentence, such as "a.frag:3 has an error: 'x' undeclared."
std::string problem_text(const Diagnostic& diagnostic);

/// Given a picture that looks empty, tells one that shows nothing from one that is all some other colour.
bool is_background_or_black(const image::Picture& picture, const scene::Scene& stage);

} // namespace glibview::rubric

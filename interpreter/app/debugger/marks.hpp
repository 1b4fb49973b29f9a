#pragma once

#include "app/debugger/debug_session.hpp"
#include "app/panels/parts.hpp"
#include "image/image.hpp"

// Marks on the picture, which show the pixels where a problem that a check has found occurs.
namespace glibview::app {

/// Names a finding in a way that lasts from one check to the next, and through edits to other lines.
struct FindingKey {
    std::string code;
    Path file;
    std::string line_text;
    int column = 0;

    bool operator==(const FindingKey&) const = default;
};

FindingKey key_of(const Diagnostic& finding);

struct MarkedFinding {
    FindingKey key;
    std::shared_ptr<const image::Image> image; ///< Null until the marks are first shown, and after a check.
};

/// What the user can do with a problem whose pixels are known.
struct ProblemPixels {
    bool is_marked = false;
    Command mark; ///< Marks the pixels, or stops doing so.
    Command step; ///< Marks the pixels, pins one of them, and steps to the problem's line.
};

struct MarksModel {
    std::shared_ptr<const image::Image> image; ///< It has alpha, and is stretched over the picture.
    std::string caption;
};

std::optional<ProblemPixels> problem_pixels(const Document& document, const Diagnostic& problem);
std::optional<MarksModel> marks_model(Document& document);

/// If the pixel is marked, this pins it, steps to the problem's line there, and returns true.
bool step_to_marked_pixel(Document& document, glm::ivec2 pixel);

} // namespace glibview::app

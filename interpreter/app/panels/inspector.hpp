#pragma once

#include "app/panels/overlay.hpp"
#include "app/panels/problems.hpp"

namespace glibview::app {

/// The values that the ends of the painted colours stand for.
struct RangeModel {
    glm::dvec2 range{0, 1};
    bool is_held = false; ///< The range stays as the values change.
};

/// The box in which any expression can be typed, to paint the scene with it.
struct ExpressionModel {
    std::string text;
    std::string failure;
    std::optional<Excerpt> excerpt; ///< The expression, with its mistake marked.
};

struct PinnedModel {
    glm::ivec2 pixel{0};
    std::optional<PixelFacts> facts; ///< Unset if the pixel could not be probed.
    Menu stages;      ///< Empty while the user is stepping, since the debugger has its own menu of runs.
    Menu invocations; ///< The runs of a stage before the fragment stage that made the pixel's primitive.
};

/// The inspector's settings, and what it has found at the pin. ListingModel has the shader's values.
struct InspectorModel {
    Menu surfaces; ///< The window and the render targets.
    Menu watches;  ///< The variables that the scene can be painted with.
    ExpressionModel expression;
    Menu columns; ///< The columns of a watched matrix.
    Menu components;
    std::optional<RangeModel> range;
    bool highlights_nan = false;         ///< Action::highlight_nan toggles this.
    std::optional<bool> shows_discarded; ///< Unset if no shader can discard.
    Menu arrows;
    std::optional<bool> is_model_space; ///< Unset while there are no arrows.
    std::optional<PinnedModel> pinned;
    std::string advice;  ///< What stands in the listing's place, if there is neither a listing nor a warning.
    std::string warning; ///< Why there is no listing, or why it should be read with care.
};

std::optional<InspectorModel> inspector_model(const Document& document);

} // namespace glibview::app

#pragma once

#include "ui/document.hpp"

namespace glibview::ui {

/// The least and the greatest of any key's components.
std::pair<double, double> key_range(const scene::Parameter& parameter);

/// Plots the uniform's `components` over one period, with the keys and the clock. Dragging moves the clock.
void draw_key_curve(Document& document, const scene::Parameter& parameter, std::size_t components,
                    bool overridden);

} // namespace glibview::ui

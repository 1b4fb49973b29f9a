#pragma once

#include "ui/context.hpp"

namespace glibview::ui {

/// Runs the actions whose keys have been pressed, unless a widget or a dialog needs those keys.
void run_pressed_shortcuts(Context& context);

} // namespace glibview::ui

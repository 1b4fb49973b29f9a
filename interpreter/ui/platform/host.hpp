#pragma once

#include "engine/client/engine_client.hpp"

#include <functional>

// What the panels ask of their surroundings: a desktop, or a web page.
namespace glibview::ui {

struct Workspace;

/// Starts an engine. `wake` is called, perhaps on another thread, after each answer and after a failure.
std::unique_ptr<engine::EngineClient> start_engine(std::function<void()> wake);

/// Lets the user choose a scene.
void ask_for_scene(Workspace& workspace);

} // namespace glibview::ui

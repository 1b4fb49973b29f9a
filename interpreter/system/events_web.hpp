#pragma once

#include <emscripten/val.h>

#include <functional>

// How a browser's events reach C++.
namespace glibview::system {

using EventHandler = std::function<void(const emscripten::val&)>;

/// A JavaScript function of one argument. It lasts as long as the program.
emscripten::val js_function(EventHandler handle);

/// `handle` may call preventDefault().
void listen(const emscripten::val& target, const char* event, EventHandler handle);

/// Calls `task` after the current event has been handled. Browsers throttle timers, but never this.
void run_later(std::function<void()> task);

/// Stops every listener and waiting task, so that the browser can collect the program. Functions from
/// js_function() stay callable.
void stop_events();

} // namespace glibview::system

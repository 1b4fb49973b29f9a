#pragma once

#include <emscripten/val.h>

#include <functional>

// How a browser's events reach C++.
namespace glibview {

using EventHandler = std::function<void(const emscripten::val&)>;

/// A JavaScript function of one argument. It lasts as long as the program.
emscripten::val js_function(EventHandler handle);

/// `handle` may call preventDefault().
void listen(const emscripten::val& target, const char* event, EventHandler handle);

/// Calls it once the present event has been dealt with. Unlike a timer, this is never held back.
void run_later(std::function<void()> task);

/// Ends all of those but the first, so that the browser can collect the program.
void stop_events();

} // namespace glibview

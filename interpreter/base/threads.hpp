#pragma once

#include <future>

namespace glibview {

/// For std::async. A web page has no threads, and libc++ moves the arguments away in trying to start one.
#ifdef __EMSCRIPTEN__
constexpr std::launch on_a_thread_if_possible = std::launch::deferred;
#else
constexpr std::launch on_a_thread_if_possible = std::launch::async | std::launch::deferred;
#endif

} // namespace glibview

#pragma once

#include <future>

namespace glibview {

/// The launch policy for std::async. A web page has no threads, and libc++ loses the arguments if it tries to
/// start one there.
#ifdef __EMSCRIPTEN__
constexpr std::launch on_a_thread_if_possible = std::launch::deferred;
#else
constexpr std::launch on_a_thread_if_possible = std::launch::async | std::launch::deferred;
#endif

} // namespace glibview

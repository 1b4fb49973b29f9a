#pragma once

#include "base/memory_files.hpp"

#include <emscripten/val.h>

// In a browser, the page is the operating system.
namespace glibview::system {

/// The page's files, which disk() reads.
MemoryFiles& page_files();

/// The Host of web/page/program.d.ts.
emscripten::val& page_host();

/// Copies the bytes into a new Uint8Array.
emscripten::val to_js_bytes(std::string_view bytes);
std::string from_js_bytes(const emscripten::val& array);

} // namespace glibview::system

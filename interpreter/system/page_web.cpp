#include "system/page_web.hpp"

#include "system/disk.hpp"

namespace glibview::system {

MemoryFiles& page_files() {
    static MemoryFiles files;
    return files;
}

const Files& disk() {
    return page_files();
}

emscripten::val& page_host() {
    static emscripten::val host;
    return host;
}

emscripten::val to_js_bytes(std::string_view bytes) {
    const auto* first = reinterpret_cast<const std::uint8_t*>(bytes.data());
    return emscripten::val(emscripten::typed_memory_view(bytes.size(), first)).call<emscripten::val>("slice");
}

std::string from_js_bytes(const emscripten::val& array) {
    std::string bytes(array["length"].as<std::size_t>(), '\0');
    auto* first = reinterpret_cast<std::uint8_t*>(bytes.data());
    emscripten::val(emscripten::typed_memory_view(bytes.size(), first)).call<void>("set", array);
    return bytes;
}

} // namespace glibview::system

#include "app/panels/parts.hpp"

#include "base/source.hpp"

#include <fmt/format.h>

namespace glibview::app {

Place place_of(const Location& where) {
    if (!where.file)
        return {};
    const std::string name = to_utf8(where.file->path().filename());
    return {where.file->path(),   where.line(),
            where.column(),       where.end().line(),
            where.end().column(), where.line() > 0 ? fmt::format("{}:{}", name, where.line()) : name};
}

void Menu::add(std::string label, bool is_chosen, Command command, std::string group) {
    if (is_chosen)
        shown = label;
    items.push_back({std::move(label), std::move(group), is_chosen, std::move(command)});
}

glm::vec3 swatch_color(glm::vec3 color) {
    const auto clamped = [](float level) { return level > 0 ? std::min(level, 1.0F) : 0; };
    return {clamped(color.r), clamped(color.g), clamped(color.b)};
}

} // namespace glibview::app

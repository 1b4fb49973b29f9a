#include "scene/builder.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

namespace glibview {

Draw Builder::make_draw(const Location& where, Shape shape) const {
    return {where, std::move(shape),     scene.programs.size() - 1, model.top, texture.top,
            state, scene.textures.size()};
}

void Builder::add_draw(Draw draw) {
    add_step(step::DrawShape{scene.draws.size()});
    draw.pass = scene.passes.size() - 1;
    scene.draws.push_back(std::move(draw));
}

std::optional<Primitive> read_primitive(Builder& builder, const glib::Word& word) {
    std::string name = lower_case(word.text);
    if (name.ends_with("_ext") || name.ends_with("_arb"))
        name.resize(name.size() - 4);
    if (!name.starts_with("gl_"))
        name.insert(0, "gl_");

    std::vector<std::string> names;
    for (const std::string_view known : primitive_names) {
        names.push_back(fmt::format("gl_{}", known));
        if (names.back() == name)
            return static_cast<Primitive>(names.size() - 1);
    }
    const std::string suggestion = did_you_mean(name, names);
    builder.diagnostics.error("bad-argument"_code, word.where,
                              fmt::format("'{}' is not a primitive{}", word.text,
                                          suggestion.empty() ? ", such as gl_triangles" : suggestion));
    return std::nullopt;
}

} // namespace glibview

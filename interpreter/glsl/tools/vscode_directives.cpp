#include "glsl/tools/other_tools.hpp"

#include "base/text.hpp"
#include "glsl/semantics/type.hpp"

#include <fmt/format.h>

#include <algorithm>

// The directives are described in the README of https://github.com/stevensona/shader-toy.
namespace glibview::glsl {
namespace {

/// Takes the tokens of one directive from the front. After a mismatch, `is_valid` is false.
struct DirectiveReader {
    std::span<const Token> rest;
    bool is_valid = true;

    Token take() { return rest.empty() ? Token() : std::exchange(rest, rest.subspan(1)).front(); }

    bool accept(std::string_view text) {
        const bool is_next = !rest.empty() && rest.front().text == text;
        rest = rest.subspan(is_next ? 1 : 0);
        return is_next;
    }

    void expect(std::string_view text) { is_valid = accept(text) && is_valid; }

    double number() {
        const double sign = accept("-") ? -1 : 1;
        const auto read = number_prefix(take().text);
        is_valid = is_valid && read;
        return read ? sign * read->value : 0;
    }

    /// A number, or a constructor such as vec3(1., 0., 0.).
    std::vector<double> numbers() {
        if (rest.empty() || !rest.front().is_word())
            return {number()};
        take();
        expect("(");
        std::vector<double> list{number()};
        while (accept(","))
            list.push_back(number());
        expect(")");
        return list;
    }
};

/// Reads "float fade = 0.9 in { 0.0, 1.0 } step 0.1", of which only the type and the name must be there.
std::optional<ToolUniform> read_uniform_directive(DirectiveReader line) {
    const std::string_view written_type = line.take().text;
    const Token name = line.take();
    ToolUniform uniform{.name = std::string(name.text), .is_color = written_type == "color3"};
    uniform.type = uniform.is_color ? "vec3" : written_type;
    const auto type = type_named(uniform.type);
    if (!type || !(is_scalar(*type) || is_vector(*type)) || !name.is_word())
        return std::nullopt;
    if (line.accept("="))
        uniform.value = line.numbers();
    if (line.accept("in")) {
        line.expect("{");
        const double low = line.numbers().front();
        line.expect(",");
        uniform.range = {low, line.numbers().front()};
        line.expect("}");
    }
    if (line.accept("step"))
        line.numbers();
    line.accept(";");
    const double fill = !uniform.value.empty() ? uniform.value.back()
                        : uniform.range        ? uniform.range->first
                                               : 0;
    uniform.value.resize(static_cast<std::size_t>(type->rows), fill);
    return line.is_valid && line.rest.empty() ? std::optional(uniform) : std::nullopt;
}

/// Reads `iChannel0 "file"` or `iChannel0::Setting "value"`. Returns false if it is neither.
bool read_channel_directive(const Preprocessed& shader, DirectiveReader line, ToolInputs& inputs,
                            Diagnostics& diagnostics) {
    const std::string_view sampler = line.take().text;
    const std::string_view setting = line.accept(":") && line.accept(":") ? line.take().text : "";
    const Token quoted = line.take();
    if (quoted.kind != tok::quoted)
        return false;
    const std::string_view value = quoted.text.substr(1, quoted.text.size() - 2);
    auto texture = std::ranges::find(inputs.textures, sampler, &ToolTexture::sampler);
    if (texture == inputs.textures.end())
        texture = inputs.textures.insert(texture, {.sampler = std::string(sampler)});
    constexpr std::string_view scheme = "file://";
    if (setting.empty()) {
        texture->file = value.substr(value.starts_with(scheme) ? scheme.size() : 0);
        texture->where = shader.where(quoted);
    } else if (setting == "Type") {
        texture->is_cube = value == "CubeMap";
    } else if (setting == "MagFilter") {
        texture->is_nearest = value == "Nearest";
    } else if (setting == "WrapMode") {
        texture->clamps = value == "Clamp";
        if (value == "Mirror")
            diagnostics.warning("other-tool"_code, shader.where(quoted),
                                "glibview lacks the \"Mirror\" of VS Code's Shader Toy, so this texture "
                                "repeats; write \"Repeat\" or \"Clamp\"",
                                {replacement(shader.where(quoted), "\"Repeat\""),
                                 replacement(shader.where(quoted), "\"Clamp\"")});
    }
    return true;
}

} // namespace

ToolInputs read_vscode_directives(const Preprocessed& shader, Diagnostics& diagnostics) {
    ToolInputs inputs;
    for (const std::vector<Token>& line : shader.tool_directives) {
        const std::string_view name = line.front().text;
        const auto refuse = [&](std::string_view example) {
            diagnostics.error(
                "other-tool"_code, shader.where(line.front()),
                fmt::format("this directive of VS Code's Shader Toy can't be read; write it like '#{} {}'",
                            name, example));
        };
        if (name == "iKeyboard") {
            inputs.has_keyboard = true;
            diagnostics.note("other-tool"_code, shader.where(line.front()),
                             "glibview gives a shader no keyboard, so no key is ever down");
        } else if (name == "iUniform") {
            if (auto uniform = read_uniform_directive({std::span(line).subspan(1)}))
                inputs.uniforms.push_back(std::move(*uniform));
            else
                refuse("float size = 0.5 in { 0.0, 1.0 }");
        } else if (name.starts_with("iChannel") &&
                   !read_channel_directive(shader, {line}, inputs, diagnostics)) {
            refuse("\"file://picture.png\"");
        }
    }
    return inputs;
}

} // namespace glibview::glsl

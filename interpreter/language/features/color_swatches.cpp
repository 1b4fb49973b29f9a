#include "base/text.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/features/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace glibview::language {
namespace {

/// Returns nothing unless all the numbers are plain, and from 0 to `full_scale`.
std::optional<ColorSwatch> swatch_of(const Location& where, std::vector<Location> numbers,
                                     double full_scale = 1) {
    ColorSwatch swatch{where, glm::vec4(1), std::move(numbers), full_scale};
    for (glm::length_t i = 0; const Location& number : swatch.numbers) {
        const std::string_view text = number.text();
        const auto value = parse_number(text.substr(0, text.find_last_not_of("fF") + 1));
        if (!value || *value < 0 || *value > full_scale)
            return std::nullopt;
        swatch.color[i++] = static_cast<float>(*value / full_scale);
    }
    if (swatch.numbers.size() == 1)
        swatch.color = {glm::vec3(swatch.color.x), 1};
    return swatch;
}

bool has_word_among(std::string_view name, std::string_view words) {
    return std::ranges::any_of(glsl::words_of_name(name, ""),
                               [&](const std::string& word) { return glsl::is_one_of(word, words); });
}

/// GLSL has no type for colours. So a vector is taken for one unless its use or its variable's name suggests
/// geometry. A single number must have a colour's name. `before` is the tokens before the constructor.
bool may_be_color(glsl::TokenSpan before, bool is_grey) {
    constexpr std::size_t most_tokens_read = 100;
    before = before.last(std::min(before.size(), most_tokens_read));
    if (const auto call = find_open_call(before);
        call &&
        glsl::is_one_of(
            before[call->name].text,
            "normalize cross dot length distance reflect refract texture texture3D textureCube mat3 mat4"))
        return false;
    for (std::size_t i = before.size(); i-- > 1 && !glsl::tok::statement_ends.contains(before[i].kind);) {
        const bool is_defined = before[i - 1].text == "define";
        if (!is_defined && !glsl::tok::assignments.contains(before[i].kind))
            continue;
        const std::size_t name = is_defined                                      ? i
                                 : i > 2 && before[i - 2].kind == glsl::tok::dot ? i - 3
                                                                                 : i - 1;
        if (has_word_among(before[name].text, "color colour col rgb rgba tint albedo white black grey gray"))
            return true;
        return !is_grey &&
               !has_word_among(
                   before[name].text,
                   "position pos p point vertex direction dir normal n tangent eye up axis offset "
                   "center centre origin size scale coord st uv ro rd velocity");
    }
    return !is_grey;
}

std::vector<ColorSwatch> shader_swatches(const Document& document) {
    const glsl::TokenSpan tokens = document.analysis->typed_tokens(document.text).tokens;
    std::vector<ColorSwatch> swatches;
    for (std::size_t first = 0; first + 1 < tokens.size(); ++first) {
        const std::string_view type = tokens[first].text;
        if ((type != "vec3" && type != "vec4") || tokens[first + 1].kind != glsl::tok::left_paren)
            continue;
        std::vector<Location> numbers;
        std::size_t mark = first + 1; // The last token is an `end`, so a number is never the last.
        while (tokens[mark].kind == (numbers.empty() ? glsl::tok::left_paren : glsl::tok::comma) &&
               tokens[mark + 1].kind == glsl::tok::number) {
            numbers.push_back(document.where(tokens[mark + 1].offset, tokens[mark + 1].length));
            mark += 2;
        }
        const bool is_grey = type == "vec3" && numbers.size() == 1;
        if (tokens[mark].kind != glsl::tok::right_paren ||
            (!is_grey && numbers.size() != (type == "vec3" ? 3U : 4U)) ||
            !may_be_color(tokens.first(first), is_grey))
            continue;
        const Location whole =
            document.where(tokens[first].offset, tokens[mark].offset + 1 - tokens[first].offset);
        if (auto swatch = swatch_of(whole, std::move(numbers)))
            swatches.push_back(std::move(*swatch));
    }
    return swatches;
}

std::vector<ColorSwatch> scene_swatches(const Document& document) {
    std::vector<ColorSwatch> swatches;
    const auto add = [&](std::span<const glib::Number> numbers, const Location& command, double full_scale) {
        std::vector<Location> typed;
        for (const glib::Number& number : numbers) {
            if (number.where.offset != command.offset) // A default has the place of its command.
                typed.push_back(number.where);
        }
        if (typed.size() != 3 && typed.size() != 4)
            return;
        if (auto swatch = swatch_of(spanning(typed.front(), typed.back()), typed, full_scale))
            swatches.push_back(std::move(*swatch));
    };
    for (const glib::Statement& statement : document.analysis->tree().statements) {
        if (!statement.command)
            continue;
        const glib::Command& command = *statement.command;
        const glib::CommandSignature& signature = command.spec->signatures[0];
        const auto red = std::ranges::find(signature, "r", &glib::ArgumentSpec::name);
        if (red != signature.end() && !command.has_error)
            add(std::span(command.numbers).subspan(static_cast<std::size_t>(red - signature.begin())),
                command.where, command.spec->name == "glColor3ub" ? 255 : 1);
        std::vector<glib::WrittenValue> values = command.values;
        for (const glib::Assignment& assignment : command.assignments)
            values.push_back(assignment.value);
        for (const glib::WrittenValue& value : values) {
            if (value.bracket == '{')
                add(value.numbers, command.where, 1);
        }
    }
    return swatches;
}

} // namespace

std::vector<ColorSwatch> color_swatches(const Document& document) {
    return document.is_scene() ? scene_swatches(document) : shader_swatches(document);
}

std::string recolored(const ColorSwatch& swatch, glm::vec4 color) {
    const auto number_text = [&](glm::length_t channel) {
        const double value = std::clamp(color[channel], 0.F, 1.F) * swatch.full_scale;
        if (swatch.full_scale > 1)
            return fmt::format("{:.0f}", value);
        std::string text = fmt::format("{:.3f}", value); // Three digits tell all 256 levels apart.
        text.resize(std::max(text.find_last_not_of('0'), text.find('.') + 1) + 1);
        return text;
    };
    const bool leaves_grey = swatch.numbers.size() == 1 && (color.x != color.y || color.y != color.z);
    const std::string& source = swatch.where.file->text();
    std::string text;
    std::size_t copied = swatch.where.offset;
    for (glm::length_t channel = 0; const Location& number : swatch.numbers) {
        text.append(source, copied, number.offset - copied) += number_text(channel++);
        text += leaves_grey ? fmt::format(", {}, {}", number_text(1), number_text(2)) : "";
        copied = number.end().offset;
    }
    return text.append(source, copied, swatch.where.end().offset - copied);
}

} // namespace glibview::language

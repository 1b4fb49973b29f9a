#include "load/sceneless/guess_numbers.hpp"

#include "base/text.hpp"
#include "glsl/semantics/attributes.hpp"
#include "load/uniforms/example_value.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::load {
namespace {

using NameWords = std::vector<std::string>;

/// A pattern is lists of words with "+" between them, and the name must have a word from each list. "amp*"
/// matches any word that starts with "amp".
bool name_matches(const NameWords& words, std::string_view pattern) {
    const auto has = [&](std::string_view wanted) {
        return std::ranges::any_of(words, [&](const std::string& word) {
            return wanted.ends_with('*') ? word.starts_with(wanted.substr(0, wanted.size() - 1))
                                         : word == wanted;
        });
    };
    return std::ranges::all_of(split(pattern, "+"), [&](std::string_view list) {
        return std::ranges::any_of(split(list, " "), has);
    });
}

/// The first rule that matches. The last rule of each table has no pattern, and so matches any name.
template <class Rules>
const auto& rule_for(const NameWords& words, const Rules& rules) {
    return *std::ranges::find_if(rules, [&](const auto& rule) { return name_matches(words, rule.pattern); });
}

struct SliderRule {
    std::string_view pattern;
    double min, value, max;
};

// These values suit a shape of radius 1 that is 3.5 in front of the eye. A light is in front of the shape in
// both world and eye coordinates.
constexpr auto float_rules = std::to_array<SliderRule>({
    {"light sun + x", -10, 2, 10},
    {"light sun + y", -10, 3, 10},
    {"light sun + z", -10, 5, 10},
    {"ka ambient ao", 0, .2, 1},
    {"kd diffuse", 0, .7, 1},
    {"shin* gloss* exponent", 1, 30, 200},
    {"ks specular spec", 0, .3, 1},
    {"eta ior index", .5, 1.3, 2.5},
    {"outer + cut cutoff", 0, .5, 1},
    {"linear quadratic", 0, .01, 1},
    {"cutoff threshold bias", 0, .1, 1},
    {"cut", 0, .8, 1},
    {"alpha opacity", 0, 1, 1},
    {"near", .01, .1, 10},
    {"far", 1, 20, 100},
    {"fov", 10, 50, 120},
    {"gamma", .5, 2.2, 4},
    {"tol* blur eps*", 0, .02, .5},
    {"res resolution", 16, 256, 1024},
    {"iter*", 1, 100, 500},
    {"inner outer tess*", 1, 8, 32},
    {"quant* levels steps count num", 1, 5, 50},
    {"point + size", 1, 4, 20},
    {"noise + freq* scale", 0, 1, 10},
    {"freq* density tiling tiles repeat*", 0, 4, 20},
    {"amp* a height disp* exag* bump*", 0, .1, 1},
    {"ad bd diam* width cell side mosaic", .01, .1, .5},
    {"period pd wavelength p", .05, .5, 2},
    {"shrink", 0, .8, 1},
    {"offset* trans* phase shift rot* ang* min", -1, 0, 1},
    {"max scale zoom mag* factor multiplier speed gain exposure inten* bright* contrast saturation constant "
     "aspect power pow k",
     0, 1, 4},
    {"radius rad r size ds dt", 0, .3, 1},
    {"red + depth", -10, -2.5, 0},
    {"blue + depth", -10, -3.5, 0},
    {"", 0, .5, 1},
});

constexpr auto integer_rules = std::to_array<SliderRule>({
    {"shin*", 1, 30, 200},
    {"iter*", 1, 100, 500},
    {"steps samples", 1, 32, 128},
    {"inner outer tess*", 1, 8, 32},
    {"level subdivision* detail", 0, 1, 4},
    {"light*", 0, 1, 8},
    {"mode type index id kind use", 0, 0, 4},
    {"octaves num count n m length size", 1, 4, 16},
    {"", 0, 1, 10},
});

struct VectorRule {
    enum class Kind { list, color, next_color, next_light };

    std::string_view pattern;
    Kind kind = Kind::list;
    glm::dvec4 value{0};
};

constexpr auto vector_rules = std::to_array<VectorRule>({
    // `dirLight.diffuse` is a colour, though its name has "dir".
    {"light* sun + dir* + col* diffuse inten*", VectorRule::Kind::color, {1, 1, 1, 1}},
    {"light* sun + dir* + ambient", VectorRule::Kind::color, {.2, .2, .2, 1}},
    {"light* sun + dir* + spec*", VectorRule::Kind::color, {.6, .6, .6, 1}},
    // If the code gives no clue, `light.direction` points away from the light, and `lightDir` towards it.
    {"light* sun + direction", VectorRule::Kind::list, {-.3, -.5, -.8, 0}},
    {"dir* normal", VectorRule::Kind::list, {.3, .5, .8, 0}},
    {"light* sun + pos* loc*", VectorRule::Kind::next_light},
    {"eye cam camera view viewer", VectorRule::Kind::list, {0, 0, 3.5, 1}},
    {"up axis", VectorRule::Kind::list, {0, 1, 0, 0}},
    {"ambient ka la emiss* ke", VectorRule::Kind::color, {.2, .2, .2, 1}},
    {"spec* ks ls", VectorRule::Kind::color, {.6, .6, .6, 1}},
    {"light* sun + col* diffuse inten*", VectorRule::Kind::color, {1, 1, 1, 1}},
    {"light* sun", VectorRule::Kind::next_light},
    {"ld", VectorRule::Kind::color, {1, 1, 1, 1}},
    {"background back bg fog sky", VectorRule::Kind::color, {.55, .7, .9, 1}},
    {"col* diffuse albedo tint kd rgb rgba paint", VectorRule::Kind::next_color},
    {"texel pixel", VectorRule::Kind::list, glm::dvec4(.004)},
    {"res resolution", VectorRule::Kind::list, {900, 900, 1, 1}},
    {"offset* trans* pos* origin rot*", VectorRule::Kind::list, {0, 0, 0, 1}},
    {"scale size zoom", VectorRule::Kind::list, glm::dvec4(1)},
    {"freq* tiling tiles repeat*", VectorRule::Kind::list, glm::dvec4(4)},
    {"", VectorRule::Kind::list, {.5, .5, .5, 1}},
});

constexpr auto guessed_colors =
    std::to_array<glm::dvec4>({{.2, .55, 1, 1}, {1, .85, .3, 1}, {.9, .25, .3, 1}, {.3, .8, .45, 1}});
constexpr auto guessed_lights =
    std::to_array<glm::dvec4>({{2, 3, 5, 1}, {-4, 1, 3, 1}, {0, -4, 2, 1}, {3, 2, -4, 1}});

/// The clock expression for a name that means only "time", or nothing for any other name.
std::optional<std::string> clock_named(const NameWords& words) {
    const auto is_only = [&](std::string_view pattern) {
        return std::ranges::all_of(words,
                                   [&](const std::string& word) { return name_matches({word}, pattern); });
    };
    if (name_matches(words, "timer") && is_only("timer"))
        return "$Timer";
    if (name_matches(words, "time seconds") && is_only("time seconds elapsed current global total f i"))
        return "$u_time";
    return std::nullopt;
}

const SliderRule& slider_for(const NameWords& words, const glsl::Type& type) {
    const bool is_whole = type.base != glsl::BaseType::float_ && type.base != glsl::BaseType::double_;
    return is_whole ? rule_for(words, integer_rules) : rule_for(words, float_rules);
}

/// Most switches turn on an extra, but these turn on the picture.
bool starts_on(const NameWords& words) {
    return name_matches(words, "light* lit smooth tex* animate* enabled visible on show*") &&
           !name_matches(words, "no off disable*");
}

/// Finds a vector's rule. A light's direction is reversed if the shaders use it the other way.
VectorRule vector_rule_for(const NameWords& words, const glsl::ShaderProgram& shaders,
                           const glsl::Uniform& uniform) {
    VectorRule rule = rule_for(words, vector_rules);
    if (rule.kind == VectorRule::Kind::list && name_matches(words, "light* sun + dir*")) {
        const bool is_to_light = rule.value.z > 0;
        if (points_to_light(shaders, uniform).value_or(is_to_light) != is_to_light)
            rule.value = glm::dvec4(-glm::dvec3(rule.value), 0);
    }
    return rule;
}

std::string guess_scalar(const NameWords& words, const glsl::Type& type) {
    if (type.base == glsl::BaseType::boolean)
        return starts_on(words) ? "<true>" : "<false>";
    if (const auto clock = clock_named(words); clock && type.base == glsl::BaseType::float_)
        return *clock;
    const SliderRule& slider = slider_for(words, type);
    return fmt::format("<{} {} {}>", slider.min, slider.value, slider.max);
}

} // namespace

std::optional<std::string> control_for(std::string_view name, const glsl::Type& type,
                                       const scene::Value& value) {
    const NameWords words = glsl::words_of_name(name, "u");
    const std::vector<float> numbers(value.begin(), value.end());
    if (is_scalar(type) && numbers.size() == 1) {
        if (type.base == glsl::BaseType::boolean)
            return numbers[0] != 0 ? "<true>" : "<false>";
        const SliderRule& slider = slider_for(words, type);
        // A value that is outside the usual range gets room on both of its sides.
        const double twice = 2. * numbers[0];
        return fmt::format(
            "<{:g} {} {:g}>", numbers[0] < static_cast<float>(slider.min) ? std::min(twice, 0.) : slider.min,
            numbers[0], numbers[0] > static_cast<float>(slider.max) ? std::max(twice, 0.) : slider.max);
    }
    const VectorRule::Kind kind = rule_for(words, vector_rules).kind;
    const bool is_color =
        (kind == VectorRule::Kind::color || kind == VectorRule::Kind::next_color) && is_vector(type) &&
        type.base == glsl::BaseType::float_ && type.rows > 2 && numbers.size() > 2 &&
        std::ranges::all_of(numbers, [](float number) { return number >= 0 && number <= 1; });
    return is_color ? std::optional(fmt::format("{{{}}}", fmt::join(numbers, " "))) : std::nullopt;
}

std::optional<std::string> NumberGuesser::guess(const glsl::ShaderProgram& shaders,
                                                const glsl::Uniform& uniform) {
    const glsl::Type element = innermost(uniform.type);
    if (!is_numeric(element))
        return std::nullopt;
    const NameWords words = glsl::words_of_name(uniform.name, "u");
    if (is_scalar(uniform.type))
        return guess_scalar(words, element);

    constexpr int most_numbers = 256;
    const bool is_real = element.base == glsl::BaseType::float_ || element.base == glsl::BaseType::double_;
    const VectorRule rule = vector_rule_for(words, shaders, uniform);
    scene::Value numbers;
    for (int i = 0; i < std::clamp(uniform.type.array_size, 1, most_numbers / element.components()); ++i) {
        scene::Value next = example_numbers(element);
        if (is_scalar(element) && element.base != glsl::BaseType::boolean) {
            next = {slider_for(words, element).value};
        } else if (is_vector(element) && is_real) {
            const glm::dvec4 vector = rule.kind == VectorRule::Kind::next_color
                                          ? guessed_colors[colors_++ % guessed_colors.size()]
                                      : rule.kind == VectorRule::Kind::next_light
                                          ? guessed_lights[lights_++ % guessed_lights.size()]
                                          : rule.value;
            next = {vector.x, vector.y, vector.z, vector.w};
            next.resize(element.rows);
        }
        numbers.insert(numbers.end(), next.begin(), next.end());
    }
    const bool is_color = is_real && is_vector(uniform.type) && element.rows > 2 &&
                          (rule.kind == VectorRule::Kind::color || rule.kind == VectorRule::Kind::next_color);
    return fmt::format("{}{}{}", is_color ? '{' : '[', fmt::join(numbers, " "), is_color ? '}' : ']');
}

} // namespace glibview::load

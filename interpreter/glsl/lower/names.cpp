#include "glsl/lower/names.hpp"

#include "glsl/lower/rewrite.hpp"
#include "glsl/semantics/built_ins.hpp"
#include "glsl/syntax/tokenizer.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

bool is_marked(std::string_view name) {
    return name.starts_with("glv") && name.size() > 5 && name[3] != '_' && name[4] == '_';
}

constexpr std::string_view underscore_spacer = "_glv_";

std::string restore_name(std::string_view name) {
    if (const std::size_t at = name.find(underscore_spacer); at != std::string_view::npos)
        return restore_name(std::string(name).replace(at, underscore_spacer.size(), "__"));
    if (name.starts_with(built_in_prefix))
        return fmt::format("gl_{}", name.substr(built_in_prefix.size()));
    return std::string(is_marked(name) ? name.substr(5) : name);
}

} // namespace

std::string core_name(std::string_view built_in) {
    return fmt::format("{}{}", built_in_prefix, built_in.substr(3));
}

std::string mangled_name(char mark, std::string_view name) {
    return fmt::format("glv{}_{}", mark, name);
}

std::string safe_name(std::string_view name) {
    // A variable would hide a function that lowering calls, and Apple's compilers refuse such a global.
    const bool is_function = find_built_in_function(name) != nullptr;
    const bool is_newer_type = !is_one_of(name, "float int bool void") && !name.starts_with("vec") &&
                               !is_one_of(name, "mat2 mat3 mat4") && type_named(name);
    const bool is_taken = is_function || is_newer_type || reserved_since(name) ||
                          name.starts_with(built_in_prefix) || is_marked(name);
    return is_taken ? mangled_name('u', name) : std::string(name);
}

std::string type_text(const Type& type) {
    const std::string text = to_string(type);
    const TypeDefinition* structure = structure_of(innermost(type));
    if (!structure || structure->name == "gl_DepthRangeParameters")
        return text;
    const std::string_view name = structure->name;
    return (structure->is_anonymous   ? mangled_name('s', name)
            : name.starts_with("gl_") ? core_name(name)
                                      : safe_name(name)) +
           text.substr(name.size());
}

std::string declarator_text(const Type& type, std::string_view name) {
    const std::string element = type_text(innermost(type));
    return fmt::format("{} {}{}", element, name, type_text(type).substr(element.size()));
}

std::string structure_text(const Type& type) {
    std::string text = fmt::format("struct {} {{ ", type_text(type));
    for (const StructMember& member : type.definition->members)
        text += declarator_text(member.type, safe_name(member.name)) + "; ";
    return text + "};";
}

std::string zero_text(const Type& type) {
    constexpr int longest_array = 256;
    if (type.array_size == 0)
        return is_numeric(type) ? to_string(type) + "(0)" : "";
    const std::string element = zero_text(element_of(type));
    if (element.empty() || type.array_size < 0 || type.array_size > longest_array)
        return "";
    const std::vector elements(static_cast<std::size_t>(type.array_size), element);
    return fmt::format("{}({})", to_string(type), fmt::join(elements, ", "));
}

std::string without_double_underscores(std::string text) {
    for (std::size_t at = text.find("__"); at != std::string::npos; at = text.find("__", at))
        text.replace(at, 2, underscore_spacer);
    return text;
}

std::string demangle_names(std::string_view text) {
    std::string restored;
    while (!text.empty()) {
        const auto word =
            static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_character) - text.begin());
        const std::size_t length = std::max<std::size_t>(word, 1);
        restored += restore_name(text.substr(0, length));
        text.remove_prefix(length);
    }
    return restored;
}

std::string original_name(std::string_view name) {
    const std::string built_in = name.starts_with('u') ? built_in_aliased_by(name) : "";
    return built_in.empty() ? demangle_names(name) : built_in;
}

} // namespace glibview::glsl

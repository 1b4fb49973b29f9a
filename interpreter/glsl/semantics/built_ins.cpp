#include "glsl/semantics/built_ins.hpp"

#include "glsl/syntax/keywords.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

std::vector<OverloadPattern::Instance> instances_of(const OverloadPattern& form,
                                                    std::span<const Type> arguments) {
    using enum OverloadPattern::Shapes;
    if (form.shapes == sampler || form.shapes == image) {
        const Type& first = arguments[0];
        const bool fits = first.base == BaseType::opaque && first.array_size == 0 &&
                          first.definition->opaque.kind ==
                              (form.shapes == sampler ? OpaqueType::Kind::sampler : OpaqueType::Kind::image);
        return fits ? std::vector<OverloadPattern::Instance>{{first, first.definition->opaque}}
                    : std::vector<OverloadPattern::Instance>();
    }
    std::vector<OverloadPattern::Instance> instances;
    const int fewest_rows = form.shapes == vector || form.shapes == matrix ? 2 : 1;
    for (const BaseType base : form.bases) {
        for (int rows = fewest_rows; rows <= (form.shapes == scalar ? 1 : 4); ++rows) {
            for (int columns = form.shapes == matrix ? 2 : 1; columns <= (form.shapes == matrix ? 4 : 1);
                 ++columns)
                instances.push_back({{base, rows, columns}});
        }
    }
    return instances;
}

/// Removes from the front of `text` the first of `prefixes` that it starts with.
std::string_view take_prefix(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
    for (const std::string_view prefix : prefixes) {
        if (text.starts_with(prefix)) {
            text.remove_prefix(prefix.size());
            return prefix;
        }
    }
    return {};
}

/// "textureProjLod" for "texture2DProjLod" or "shadow2DProjLodARB".
std::string modern_function_name(std::string_view name) {
    if (name == "truncate" || name == "textureQueryLOD")
        return name == "truncate" ? "trunc" : "textureQueryLod";
    const std::string_view family = take_prefix(name, {"textureSize", "texture", "shadow", "texelFetch"});
    if (family.empty() || take_prefix(name, {"1D", "2D", "3D", "Cube", "Buffer"}).empty())
        return "";
    take_prefix(name, {"Rect", "Array"});
    if (name.ends_with("ARB") || name.ends_with("EXT"))
        name.remove_suffix(3);
    return std::string(family == "shadow" ? "texture" : family).append(name);
}

} // namespace

std::vector<Signature> BuiltInFunction::signatures_for(std::span<const Type> arguments) const {
    std::vector<Signature> signatures;
    for (const OverloadPattern& form : overload_patterns) {
        const bool omits_last = arguments.size() + 1 == form.parameters.size() &&
                                form.parameters.back().direction == ParameterDirection::optional;
        if (arguments.size() != form.parameters.size() && !omits_last)
            continue;
        for (const OverloadPattern::Instance& instance : instances_of(form, arguments)) {
            Signature& signature = signatures.emplace_back(Signature{form.result.type(instance)});
            for (const OverloadPattern::Slot& slot : std::span(form.parameters).first(arguments.size()))
                signature.parameters.push_back({slot.type(instance), slot.direction, slot.spelling == "T"});
        }
    }
    return signatures;
}

const BuiltIn* find_built_in(std::string_view name, scene::Stage stage) {
    if (!name.starts_with("gl_"))
        return nullptr;
    const std::vector<BuiltIn>& table = built_in_table().variables;
    for (auto one = std::ranges::lower_bound(table, name, std::less(), &BuiltIn::name);
         one != table.end() && one->name == name; ++one) {
        if (one->stages.contains(stage))
            return &*one;
    }
    return nullptr;
}

std::optional<Type> find_built_in_structure(std::string_view name) {
    const auto found = built_in_table().structures.find(name);
    if (found == built_in_table().structures.end())
        return std::nullopt;
    return Type{.base = BaseType::structure, .definition = &found->second};
}

const BuiltInFunction* find_built_in_function(std::string_view name) {
    const auto& functions = built_in_table().functions;
    auto found = functions.find(name);
    if (found == functions.end())
        found = functions.find(modern_function_name(name));
    return found == functions.end() ? nullptr : &found->second;
}

std::string built_in_aliased_by(std::string_view name) {
    if (is_one_of(name, "aVertex aNormal aColor"))
        return fmt::format("gl_{}", name.substr(1));
    if (name.size() == 10 && name.starts_with("aTexCoord") && name[9] >= '0' && name[9] <= '7')
        return fmt::format("gl_Multi{}", name.substr(1));
    if (!name.starts_with('u'))
        return "";
    const BuiltIn* built_in = find_built_in(fmt::format("gl_{}", name.substr(1)), scene::Stage::vertex);
    return built_in && is_matrix(built_in->type) ? built_in->name : "";
}

} // namespace glibview::glsl

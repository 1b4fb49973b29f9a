#include "glsl/semantics/type.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <deque>
#include <span>
#include <unordered_map>

namespace glibview::glsl {
namespace {

struct NumberKind {
    BaseType base;
    std::string_view scalar;
    std::string_view prefix;
};

constexpr auto number_kinds = std::to_array<NumberKind>({{BaseType::float_, "float", ""},
                                                         {BaseType::integer, "int", "i"},
                                                         {BaseType::unsigned_integer, "uint", "u"},
                                                         {BaseType::boolean, "bool", "b"},
                                                         {BaseType::double_, "double", "d"}});

std::string element_name(const Type& type) {
    for (const NumberKind& kind : number_kinds) {
        if (kind.base != type.base)
            continue;
        if (type.columns == 1)
            return type.rows == 1 ? std::string(kind.scalar) : fmt::format("{}vec{}", kind.prefix, type.rows);
        if (type.columns == type.rows)
            return fmt::format("{}mat{}", kind.prefix, type.rows);
        return fmt::format("{}mat{}x{}", kind.prefix, type.columns, type.rows);
    }
    return std::string(type.base == BaseType::void_ ? "void" : type.name());
}

class KeywordTypes {
public:
    KeywordTypes() {
        add("void").second = {BaseType::void_};
        for (const NumberKind& kind : number_kinds)
            add_numbers(kind);
        for (const NumberKind& kind : std::span(number_kinds).first(3))
            add_textures(kind);
        add_opaque("atomic_uint", {OpaqueType::Kind::atomic_counter});
    }

    std::unordered_map<std::string_view, Type> types;

private:
    std::pair<const std::string_view, Type>& add(std::string name) {
        return *types.try_emplace(names_.emplace_back(std::move(name))).first;
    }

    void add_numbers(const NumberKind& kind) {
        for (int rows = 1; rows <= 4; ++rows) {
            for (int columns = 1; columns <= (kind.base >= BaseType::float_ && rows > 1 ? 4 : 1); ++columns) {
                const Type type{kind.base, rows, columns};
                add(element_name(type)).second = type;
                if (columns > 1)
                    add(fmt::format("{}mat{}x{}", kind.prefix, columns, rows)).second = type;
            }
        }
    }

    void add_textures(const NumberKind& texel) {
        using enum OpaqueType::Shape;
        constexpr auto shapes =
            std::to_array<std::pair<std::string_view, OpaqueType::Shape>>({{"1D", d1},
                                                                           {"1DArray", d1},
                                                                           {"2D", d2},
                                                                           {"2DArray", d2},
                                                                           {"2DMS", d2},
                                                                           {"2DMSArray", d2},
                                                                           {"3D", d3},
                                                                           {"Cube", cube},
                                                                           {"CubeArray", cube},
                                                                           {"2DRect", rectangle},
                                                                           {"Buffer", buffer}});
        for (const auto& [name, shape] : shapes) {
            OpaqueType opaque{OpaqueType::Kind::image, shape, texel.base, name.ends_with("Array"),
                              name.starts_with("2DMS")};
            add_opaque(fmt::format("{}image{}", texel.prefix, name), opaque);
            opaque.kind = OpaqueType::Kind::sampler;
            add_opaque(fmt::format("{}sampler{}", texel.prefix, name), opaque);
            opaque.is_shadow = true;
            if (texel.base == BaseType::float_ && shape != d3 && shape != buffer && !opaque.is_multisample)
                add_opaque(fmt::format("sampler{}Shadow", name), opaque);
        }
    }

    void add_opaque(std::string name, const OpaqueType& opaque) {
        auto& [kept_name, type] = add(std::move(name));
        definitions_.push_back({.name = kept_name, .opaque = opaque});
        type = {.base = BaseType::opaque, .definition = &definitions_.back()};
    }

    std::deque<std::string> names_;
    std::deque<TypeDefinition> definitions_;
};

const KeywordTypes& keyword_types() {
    static const KeywordTypes keywords;
    return keywords;
}

} // namespace

std::string_view Type::name() const {
    return definition != nullptr ? definition->name : "";
}

int OpaqueType::dimensions() const {
    return shape == Shape::d1 || shape == Shape::buffer ? 1
           : shape == Shape::d3 || shape == Shape::cube ? 3
                                                        : 2;
}

void TypeDefinition::add(const StructMember& member) {
    member_named.emplace(member.name, members.size());
    members.push_back(member);
}

const StructMember* TypeDefinition::find(std::string_view member) const {
    const auto found = member_named.find(member);
    return found == member_named.end() ? nullptr : &members[found->second];
}

std::string to_string(const Type& type) {
    std::string sizes;
    Type element = type;
    for (; element.array_size != 0; element = element_of(element))
        sizes += element.array_size > 0 ? fmt::format("[{}]", element.array_size) : "[]";
    return element_name(element) + sizes;
}

std::optional<Type> type_named(std::string_view name) {
    const KeywordTypes& keywords = keyword_types();
    const auto found = keywords.types.find(name);
    return found == keywords.types.end() ? std::nullopt : std::optional(found->second);
}

std::vector<std::string_view> type_keywords() {
    std::vector<std::string_view> names;
    for (const auto& entry : keyword_types().types)
        names.push_back(entry.first);
    std::ranges::sort(names);
    return names;
}

bool is_numeric(const Type& type) {
    return type.array_size == 0 && type.base >= BaseType::boolean && type.base <= BaseType::double_;
}

bool is_scalar(const Type& type) {
    return is_numeric(type) && type.components() == 1;
}

bool is_vector(const Type& type) {
    return is_numeric(type) && type.rows > 1 && type.columns == 1;
}

bool is_matrix(const Type& type) {
    return is_numeric(type) && type.columns > 1;
}

const OpaqueType* sampler_of(const Type& type) {
    const bool is_sampler =
        type.base == BaseType::opaque && type.definition->opaque.kind == OpaqueType::Kind::sampler;
    return is_sampler ? &type.definition->opaque : nullptr;
}

const OpaqueType* image_of(const Type& type) {
    const bool is_image =
        type.base == BaseType::opaque && type.definition->opaque.kind == OpaqueType::Kind::image;
    return is_image ? &type.definition->opaque : nullptr;
}

const TypeDefinition* structure_of(const Type& type) {
    return type.base == BaseType::structure ? type.definition : nullptr;
}

Type element_of(Type type) {
    if (type.base == BaseType::array)
        type = type.definition->element;
    else if (type.array_size != 0)
        type.array_size = 0;
    else if (type.columns > 1)
        type.columns = 1;
    else if (type.rows > 1)
        type.rows = 1;
    else
        type = {};
    return type;
}

Type innermost(Type type) {
    while (type.array_size != 0)
        type = element_of(type);
    return type;
}

Conversion conversion_between(const Type& from, const Type& to) {
    if (from == to || from.base == BaseType::unknown || to.base == BaseType::unknown)
        return Conversion::none;
    if (from.array_size != 0 && to.array_size != 0) {
        const bool sizes_fit =
            from.array_size == to.array_size || std::min(from.array_size, to.array_size) < 0;
        const bool elements_fit = conversion_between(element_of(from), element_of(to)) == Conversion::none;
        return sizes_fit && elements_fit ? Conversion::none : Conversion::impossible;
    }
    const bool widens = from.base != BaseType::boolean && from.base < to.base;
    if (!is_numeric(from) || !is_numeric(to) || (from.base != to.base && !widens))
        return Conversion::impossible;
    if (from.rows == to.rows && from.columns == to.columns)
        return Conversion::implicit;
    if (is_scalar(from) && is_vector(to))
        return Conversion::tolerated_splat;
    const bool is_longer = is_vector(from) && is_vector(to) && from.rows > to.rows && !widens;
    return is_longer ? Conversion::tolerated_truncation : Conversion::impossible;
}

} // namespace glibview::glsl

#pragma once

#include "engine/client/reflection.hpp"

#include <array>
#include <string>
#include <string_view>
#include <utility>

// The names of types, fields and enumerators, as the source spells them. C++20 can't ask for these. But g++
// and clang write a function's template arguments in __PRETTY_FUNCTION__, so each name is made into such an
// argument.
namespace glibview::protocol {

/// The last identifier in `text`, which may end in brackets.
constexpr std::string_view last_identifier(std::string_view text) {
    text = text.substr(0, text.find_last_not_of("])}>") + 1);
    return text.substr(text.find_last_of(" :.>)") + 1);
}

template <class Type>
constexpr const char* signature_with_type() {
    return __PRETTY_FUNCTION__;
}

template <auto value>
constexpr const char* signature_with_value() {
    return __PRETTY_FUNCTION__;
}

/// An object that is never defined. Its fields still have addresses that the compiler can name.
template <class Structure>
extern const Structure declared_only;

/// Older versions of clang take a field's address as a template argument only inside a structure.
template <class Field>
struct FieldAddress {
    const Field* address;
};

#ifdef __clang__
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wundefined-var-template"
#endif
template <class Structure, std::size_t index>
consteval auto field_address() {
    const auto& field = std::get<index>(engine::fields_of(declared_only<Structure>));
    return FieldAddress<std::remove_cvref_t<decltype(field)>>{&field};
}
#ifdef __clang__
#pragma clang diagnostic pop
#endif

/// A copy of a name, so that the program holds the name alone and not the whole signature.
template <std::size_t size>
struct StoredName {
    constexpr explicit StoredName(std::string_view name) { name.copy(letters.data(), size); }
    constexpr operator std::string_view() const { return {letters.data(), size}; }

    std::array<char, size> letters{};
};

template <auto value>
inline constexpr StoredName<last_identifier(signature_with_value<value>()).size()>
    name_of_value(last_identifier(signature_with_value<value>()));

template <class Type>
inline constexpr StoredName<last_identifier(signature_with_type<Type>()).size()>
    type_name(last_identifier(signature_with_type<Type>()));

template <class Structure>
inline constexpr auto field_names = []<std::size_t... index>(std::index_sequence<index...>) {
    return std::array<std::string_view, sizeof...(index)>{
        name_of_value<field_address<Structure, index>()>...};
}
(std::make_index_sequence<engine::field_count<Structure>()>());

/// The enumerators must count up from 0. A compiler writes a value that has no name as a number.
template <class Enum, int count = 0>
constexpr int enumerator_count() {
    if constexpr (last_identifier(signature_with_value<static_cast<Enum>(count)>())[0] <= '9')
        return count;
    else
        return enumerator_count<Enum, count + 1>();
}

template <class Enum>
inline constexpr auto enumerator_names = []<int... index>(std::integer_sequence<int, index...>) {
    return std::array<std::string_view, sizeof...(index)>{name_of_value<static_cast<Enum>(index)>...};
}
(std::make_integer_sequence<int, enumerator_count<Enum>()>());

/// A name as TypeScript spells it: "is_set" gives "isSet", and "MoveSlider" gives "moveSlider".
std::string camel_case(std::string_view name);

} // namespace glibview::protocol

#pragma once

#include "protocol/messages.hpp"

#include <map>

// The kinds of type that a message can hold. Any other type must be a plain structure.
namespace glibview::protocol {

template <class Type, template <class...> class Template>
inline constexpr bool is_a = false;
template <template <class...> class Template, class... Arguments>
inline constexpr bool is_a<Template<Arguments...>, Template> = true;

/// A vector or a quaternion of GLM, which is an array of numbers.
template <class Type>
concept Numbers = requires {
    Type::length();
};

template <class Type>
concept Nullable = is_a<Type, std::optional> || is_a<Type, std::shared_ptr>;

template <class Type>
using Held = std::remove_cvref_t<decltype(*std::declval<Type>())>;

} // namespace glibview::protocol

#pragma once

#include <cstddef>
#include <tuple>

// Reflection for aggregates. The compiler finds a structure's fields, so there is no second list of them to
// keep up to date.
namespace glibview::engine {

/// Converts to any type, so it can initialise any field.
struct AnyField {
    template <class T>
    operator T() const;
};

template <class Structure, class... Fields>
constexpr std::size_t field_count() {
    if constexpr (requires { Structure{Fields()..., AnyField()}; })
        return field_count<Structure, Fields..., AnyField>();
    else
        return sizeof...(Fields);
}

#define GLIBVIEW_TIE_FIELDS(count, ...)                                                                      \
    if constexpr (field_count<std::remove_const_t<Structure>>() == (count)) {                                \
        auto& [__VA_ARGS__] = structure;                                                                     \
        return std::tie(__VA_ARGS__);                                                                        \
    } else

/// Returns a tuple of references to the fields. The structure must have no base class and no constructor.
template <class Structure>
constexpr auto fields_of([[maybe_unused]] Structure& structure) {
    GLIBVIEW_TIE_FIELDS(1, a)
    GLIBVIEW_TIE_FIELDS(2, a, b)
    GLIBVIEW_TIE_FIELDS(3, a, b, c)
    GLIBVIEW_TIE_FIELDS(4, a, b, c, d)
    GLIBVIEW_TIE_FIELDS(5, a, b, c, d, e)
    GLIBVIEW_TIE_FIELDS(6, a, b, c, d, e, f)
    GLIBVIEW_TIE_FIELDS(7, a, b, c, d, e, f, g)
    GLIBVIEW_TIE_FIELDS(8, a, b, c, d, e, f, g, h)
    GLIBVIEW_TIE_FIELDS(9, a, b, c, d, e, f, g, h, i)
    GLIBVIEW_TIE_FIELDS(10, a, b, c, d, e, f, g, h, i, j)
    GLIBVIEW_TIE_FIELDS(11, a, b, c, d, e, f, g, h, i, j, k)
    GLIBVIEW_TIE_FIELDS(12, a, b, c, d, e, f, g, h, i, j, k, l)
    GLIBVIEW_TIE_FIELDS(13, a, b, c, d, e, f, g, h, i, j, k, l, m)
    GLIBVIEW_TIE_FIELDS(14, a, b, c, d, e, f, g, h, i, j, k, l, m, n)
    GLIBVIEW_TIE_FIELDS(15, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o)
    GLIBVIEW_TIE_FIELDS(16, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p)
    GLIBVIEW_TIE_FIELDS(17, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q)
    GLIBVIEW_TIE_FIELDS(18, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r)
    GLIBVIEW_TIE_FIELDS(19, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s)
    GLIBVIEW_TIE_FIELDS(20, a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t) {
        static_assert(std::is_empty_v<Structure>, "add a line above for this many fields");
        return std::tuple();
    }
}

#undef GLIBVIEW_TIE_FIELDS

} // namespace glibview::engine

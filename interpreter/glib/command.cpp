#include "glib/command.hpp"

#include <algorithm>

namespace glibview::glib {

bool Command::has_expressions() const {
    const auto in_list = [](const std::vector<Number>& list) {
        return std::ranges::any_of(list, [](const Number& number) { return number.expression != nullptr; });
    };
    return in_list(numbers) || std::ranges::any_of(values, in_list, &WrittenValue::numbers) ||
           std::ranges::any_of(assignments,
                               [&](const Assignment& one) { return in_list(one.value.numbers); });
}

} // namespace glibview::glib

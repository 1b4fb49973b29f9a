#pragma once

#include "base/source.hpp"
#include "scene/motion.hpp"

#include <compare>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace glibview {

/// A uniform's components. Its GLSL type decides what they become.
using Value = std::vector<double>;

/// How a value is written: 7, <0 .5 1>, <true>, {1 0 0} or [1 2 3].
enum class ValueForm { number, slider, checkbox, color, list };

struct Key {
    double seconds = 0;
    Value value;
    Location where; ///< The value, with its brackets.
};

/// A Variable, or a uniform that a Program or Keytimes command sets.
struct Parameter {
    std::string name;
    Location where; ///< The name.
    ValueForm form = ValueForm::number;
    Value value; ///< As written: a three-number colour has three.
    /// The text of each component of `value`; none if only Keytimes names this uniform.
    std::vector<Location> value_places;
    double min = 0; ///< Of a slider. Real files have values outside the range, and min above max.
    double max = 1;
    std::vector<Key> keys; ///< In order of time. If there are any, they replace `value`.
    Location keys_where;
    Results results; ///< If it has expressions. Then `value` is as at rest.

    // Only of a Variable.
    std::optional<Value> fixed; ///< What it was when a mesh or a loop was made from it. It stays so.
    bool is_read_by_expression = false;

    Location
        value_where; ///< The whole value, with its brackets. Nowhere if only Keytimes names this uniform.

    bool is_computed() const { return results && keys.empty(); }
};

/// The cubic Hermite curve through `keys`, which must not be empty. It is level at and beyond both ends.
Value interpolate(std::span<const Key> keys, double seconds);

/// Names a uniform across reloads.
struct ParameterKey {
    std::string program;
    int occurrence = 1; ///< Among the Programs of that name.
    std::string uniform;

    auto operator<=>(const ParameterKey&) const = default;
};

inline ParameterKey variable_key(std::string name) {
    return {"", 1, std::move(name)};
}

/// What the user has set, by a control or --set. It wins over the file.
using Values = std::map<ParameterKey, Value>;

} // namespace glibview

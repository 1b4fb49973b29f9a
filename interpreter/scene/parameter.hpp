#pragma once

#include "base/source.hpp"
#include "scene/expression_graph.hpp"

#include <compare>
#include <map>
#include <span>
#include <string>
#include <vector>

namespace glibview::scene {

/// A uniform's components. Its GLSL type decides what they become.
using Value = std::vector<double>;

/// How a value is written: 7, <0 .5 1>, <true>, {1 0 0} or [1 2 3].
enum class ValueForm { number, slider, checkbox, color, list };

struct Keyframe {
    double seconds = 0;
    Value value;
    Location where; ///< The value, with its brackets.
};

/// A Variable, or a uniform that a Program or Keytimes command sets.
struct Parameter {
    std::string name;
    Location where; ///< The uniform's name.
    ValueForm form = ValueForm::number;
    Value value; ///< The value as written, so a colour of three numbers has three.
    /// The text of each component of `value`; none if only Keytimes names this uniform.
    std::vector<Location> value_places;
    double min = 0; ///< A slider's range. Real files have values outside the range, and a min above the max.
    double max = 1;
    std::vector<Keyframe> keys; ///< The keyframes, in order of time. If there are any, they replace `value`.
    Location keys_where;
    FirstOutput
        first_output; ///< Set if the value has expressions. `value` then holds their values at 0 seconds.

    // These two fields apply only to a Variable.
    /// The value that a mesh or a loop was made from. The Variable keeps that value.
    std::optional<Value> frozen_value;
    bool is_read_by_expression = false;

    Location
        value_where; ///< The whole value, with its brackets. Nowhere if only Keytimes names this uniform.

    bool is_computed() const { return first_output && keys.empty(); }
};

/// Evaluates the cubic Hermite curve through `keys`, which must not be empty. The curve is level at and
/// beyond both ends.
Value interpolate(std::span<const Keyframe> keys, double seconds);

/// Identifies a uniform in a way that survives a reload.
struct ParameterKey {
    std::string program;
    int occurrence = 1; ///< Which Program of that name, counted from 1.
    std::string uniform;

    auto operator<=>(const ParameterKey&) const = default;
};

inline ParameterKey variable_key(std::string name) {
    return {"", 1, std::move(name)};
}

/// The values that the user has set, with a control or --set. They override the file's.
using Values = std::map<ParameterKey, Value>;

} // namespace glibview::scene

#pragma once

#include "scene/parameter.hpp"

#include <memory>
#include <optional>
#include <span>

namespace glibview::cpp {

struct Formula;

/// A number of the program. It is a constant, or a formula of the clock, or unknown.
struct Number {
    double value = 0; ///< The value at 0 seconds.
    bool is_known = false;
    bool is_integer = false;
    bool is_gl_name = false; ///< True for the name of a texture or a display list, which is no quantity.
    std::shared_ptr<const Formula> formula;

    static Number real(double value);
    static Number integer(double value);

    bool is_constant() const { return is_known && !formula; }
};

/// The linear function `scale * t + offset` of the clock, where t starts again after each period.
struct Clock {
    double scale = 1;
    double offset = 0;
    double period_seconds = 0; ///< It is 0 if the clock never starts again.
};

/// A Keytimes object, as a function of the real clock.
struct KeyedCurve {
    std::string name;
    std::vector<scene::Keyframe> keys;
    double period_seconds = 0; ///< It is 0 if the clock never starts again.
    Location where;            ///< The call to GetValue().
};

/// A formula is a clock, a curve, or else one of glib::operations() with its operands.
struct Formula {
    std::optional<Clock> clock;
    std::shared_ptr<const KeyedCurve> curve;
    std::string_view operation;
    std::vector<Number> operands;
    std::size_t size = 1; ///< The number of formulas in the tree.
};

Number clock_number(const Clock& clock);

/// The value of Keytimes::GetValue(). It is unknown unless `time` is constant or rises steadily.
Number keyed_number(KeyedCurve curve, const Number& time);

/// Applies one of glib::operations() to real numbers. The result is unknown if there is no such operation, if
/// it is not finite, or if its formula would be too long to read.
Number calculate(std::string_view operation, std::span<const Number> operands);
Number calculate(std::string_view operation, const Number& a);
Number calculate(std::string_view operation, const Number& a, const Number& b);

/// The value of `condition ? if_true : if_false`.
Number select(const Number& condition, const Number& if_true, const Number& if_false);

/// Converts a number as a cast to int, or to float, does.
Number converted(Number number, bool to_integer);

} // namespace glibview::cpp

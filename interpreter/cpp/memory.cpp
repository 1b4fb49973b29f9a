#include "cpp/evaluator.hpp"
#include "glib/operations.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

/// A larger array holds texels or the like, and is left unknown.
constexpr std::size_t largest_array_cells = 100'000;

} // namespace

/// For a vague place, this finds the whole of which it is a part.
Value* Evaluator::find(const Place& place) {
    Value* value = place.variable == none ? nullptr : &cells_[place.variable];
    for (std::size_t level = 0; level < place.depth && value != nullptr; ++level) {
        auto* aggregate = value->as<Aggregate>();
        const auto index = static_cast<std::size_t>(place.path[level]);
        value = aggregate != nullptr && index < aggregate->elements.size() ? &aggregate->elements[index]
                                                                           : nullptr;
    }
    return value;
}

/// An array gives a pointer to its first element.
Value Evaluator::load(const Place& place) {
    const Value* value = place.is_vague ? nullptr : find(place);
    if (value == nullptr)
        return {};
    if (const auto* number = value->as<Number>()) {
        // Inside a branch, what that branch has assigned is certain.
        const Formula* formula = guard_.formula ? number->formula.get() : nullptr;
        const bool is_of_this_branch = formula != nullptr &&
                                       formula->operation == glib::conditional_operator &&
                                       formula->operands[0].formula == guard_.formula;
        return is_of_this_branch ? formula->operands[1] : *number;
    }
    if (value->is_array())
        return place.element(0);
    const std::size_t cells = cell_count(*value);
    budget_.spend_on_cells(cells - 1);
    return cells <= largest_array_cells ? *value : Value();
}

/// Only quantities are merged. A pointer or a texture's name is taken from the branch that runs at the start.
Value Evaluator::merged(const Number& guard, Value value, const Value& old) {
    if (guard.is_constant())
        return guard.value != 0 ? value : old;
    const auto* number = value.as<Number>();
    const auto* old_number = old.as<Number>();
    if (number != nullptr && old_number != nullptr && !number->is_gl_name && !old_number->is_gl_name)
        return select(guard, *number, *old_number);
    auto* aggregate = value.as<Aggregate>();
    const auto* old_aggregate = old.as<Aggregate>();
    if (aggregate != nullptr && old_aggregate != nullptr &&
        aggregate->elements.size() == old_aggregate->elements.size()) {
        for (std::size_t i = 0; i < aggregate->elements.size(); ++i)
            aggregate->elements[i] =
                merged(guard, std::move(aggregate->elements[i]), old_aggregate->elements[i]);
        return value;
    }
    // A branch with an unknown condition that gives 0 or NULL is taken to handle an error.
    return (guard.is_known ? guard.value != 0 : value.integer() != 0) ? value : old;
}

void Evaluator::store(const Place& place, Value value) {
    Value* cell = find(place);
    if (cell == nullptr)
        return;
    if (place.is_vague) {
        // What a pointer leads to may change, but the texels still come from their file.
        if (cell->as<Aggregate>() != nullptr)
            *cell = {};
        return;
    }
    if (cell->as<Number>() != nullptr && value.as<std::monostate>() != nullptr)
        value = Number();
    if (cell->as<Number>() != nullptr && value.as<Number>() != nullptr)
        value = converted(value.number(), cell->number().is_integer);
    else if (cell->as<Aggregate>() != nullptr && value.is_array()) // The value is a list in braces.
        value = initialised(*cell, value);
    if (!guard_.is_constant())
        budget_.spend_on_cells(cell_count(*cell));
    *cell = guard_.is_constant() ? std::move(value) : merged(guard_, std::move(value), *cell);
}

Value Evaluator::initial_value(const Type& type, std::span<const Index> dimensions, bool is_zero) {
    budget_.spend_on_cells(1);
    if (budget_.is_used_up() || dimensions.size() > Place::deepest)
        return {};
    if (!dimensions.empty()) {
        const int size = dimensions[0] == none ? 1 : evaluate(dimensions[0]).integer().value_or(0);
        const Value element = initial_value(type, dimensions.subspan(1), is_zero);
        if (size <= 0 || static_cast<std::size_t>(size) > largest_array_cells / cell_count(element))
            return {};
        budget_.spend_on_cells(size * cell_count(element));
        return Aggregate{std::vector(static_cast<std::size_t>(size), element)};
    }
    if (type.is_pointer)
        return is_zero ? Number::integer(0) : Value();
    switch (type.kind) {
    case Type::Kind::real:
    case Type::Kind::integer: return Number{0, is_zero, type.kind == Type::Kind::integer};
    case Type::Kind::vector: return make_vector(std::vector(type.detail, Number::real(0)));
    case Type::Kind::matrix: return Matrix();
    case Type::Kind::list: return Aggregate{.type = type};
    case Type::Kind::record: break;
    default: return {};
    }
    Aggregate record{.type = type};
    if (++depth_ < deepest_evaluation) {
        for (const Index index : tree_.records[type.detail]) {
            const Variable& member = tree_.variables[index];
            Value blank = initial_value(member.type, member.dimensions, is_zero);
            record.elements.push_back(member.initialiser == none
                                          ? std::move(blank)
                                          : initialised(std::move(blank), evaluate(member.initialiser)));
        }
    }
    --depth_;
    return record;
}

/// Returns `given` in the form of `blank`, which is the initial value of its type.
Value Evaluator::initialised(Value blank, const Value& given) {
    budget_.spend_on_cells(1);
    auto* aggregate = blank.as<Aggregate>();
    const auto* list = given.is_array() ? given.as<Aggregate>() : nullptr;
    if (const auto* number = blank.as<Number>()) {
        const Value& single = list != nullptr && list->elements.size() == 1 ? list->elements[0] : given;
        const bool is_quantity = single.as<Number>() != nullptr || single.as<std::monostate>() != nullptr;
        return is_quantity ? converted(single.number(), number->is_integer) : single;
    }
    if (aggregate == nullptr || list == nullptr)
        return given;
    std::vector<Value>& elements = aggregate->elements;
    const bool can_grow =
        aggregate->type.kind == Type::Kind::list || (blank.is_array() && elements.size() == 1);
    const Value pattern = elements.empty() ? Value() : elements.front();
    const std::size_t added_cells = can_grow ? list->elements.size() * cell_count(pattern) : 0;
    if (added_cells > largest_array_cells)
        return {};
    budget_.spend_on_cells(added_cells);
    if (can_grow)
        elements.resize(list->elements.size(), pattern);
    for (std::size_t i = 0; i < std::min(elements.size(), list->elements.size()); ++i)
        elements[i] = initialised(std::move(elements[i]), list->elements[i]);
    return blank;
}

/// The value of a cast, or of a call to a constructor.
Value Evaluator::constructed(const Type& type, std::vector<Value> arguments) {
    if (type.is_pointer || type.kind == Type::Kind::other)
        return arguments.size() == 1 ? std::move(arguments[0]) : Value();
    if (type.kind == Type::Kind::real || type.kind == Type::Kind::integer) {
        const Number zero{0, true, type.kind == Type::Kind::integer};
        return arguments.empty() ? zero : initialised(zero, arguments[0]);
    }
    if (type.kind == Type::Kind::vector && !arguments.empty()) {
        std::vector<Number> components = numbers_in(arguments);
        components.resize(type.detail, components.size() == 1 ? components[0] : Number());
        return make_vector(components);
    }
    if (type.kind == Type::Kind::matrix && !arguments.empty()) {
        const bool is_identity = arguments.size() == 1 && arguments[0].number().value == 1;
        return is_identity ? Matrix() : arguments[0].as<Matrix>() != nullptr ? arguments[0] : Value();
    }
    if (type.kind == Type::Kind::list && !arguments.empty())
        return {};
    return initialised(initial_value(type, {}, true), Aggregate{std::move(arguments)});
}

void Evaluator::declare(Index variable) {
    const Variable& declared = tree_.variables[variable];
    if (declared.is_static && is_initialised_[variable])
        return;
    is_initialised_[variable] = true;
    const bool has_value = declared.initialiser != none;
    if (declared.type.is_reference && has_value) {
        cells_[variable] = place_of(declared.initialiser);
        return;
    }
    Value blank = initial_value(declared.type, declared.dimensions, declared.is_static || has_value);
    cells_[variable] =
        has_value ? initialised(std::move(blank), evaluate(declared.initialiser)) : std::move(blank);
}

/// The values from where a pointer leads to the end of its array, or as many as a matrix has.
std::vector<Value> Evaluator::pointees(const Value& pointer) {
    constexpr std::size_t most = 16;
    std::vector<Value> values;
    for (Value next = pointer; next.as<Place>() != nullptr && values.size() < most;
         next = apply_binary(tok::plus, next, Number::integer(1))) {
        if (find(*next.as<Place>()) == nullptr)
            break;
        values.push_back(load(*next.as<Place>()));
    }
    return values;
}

} // namespace glibview::cpp

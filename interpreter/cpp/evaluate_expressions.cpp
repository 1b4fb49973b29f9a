#include "cpp/evaluator.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

std::optional<int> member_index(const Tree& tree, const Type& type, std::string_view name) {
    if (type.kind == Type::Kind::record) {
        const Record& members = tree.records[type.detail];
        const auto found =
            std::ranges::find(members, name, [&](Index member) { return tree.variables[member].name; });
        return found == members.end() ? std::nullopt
                                      : std::optional(static_cast<int>(found - members.begin()));
    }
    const std::size_t letter =
        name.size() == 1 ? std::string_view("xyzwrgbastpq").find(name[0]) : std::string_view::npos;
    return letter == std::string_view::npos ? std::nullopt : std::optional(static_cast<int>(letter % 4));
}

Text text_of(const Tree& tree, const Expression& literal) {
    Text text{.where = tree.where(literal.token)};
    for (Index token = literal.token; token <= literal.target; ++token)
        text.characters += unescaped(tree.text(token));
    return text;
}

} // namespace

Value Evaluator::evaluate(Index expression) {
    budget_.spend(1);
    if (depth_ >= deepest_evaluation || budget_.is_used_up())
        return {};
    ++depth_;
    const Expression& node = tree_.expressions[expression];
    const bool is_stored = node.kind == Expression::Kind::variable || node.kind == Expression::Kind::member ||
                           node.kind == Expression::Kind::subscript ||
                           (node.kind == Expression::Kind::prefix && node.symbol == tok::star);
    Value value = is_stored ? load(place_of(expression)) : evaluate_node(node);
    --depth_;
    return value;
}

Value Evaluator::evaluate_node(const Expression& expression) {
    using enum Expression::Kind;
    const std::vector<Index>& operands = expression.operands;
    switch (expression.kind) {
    case number: return expression.number;
    case name: return Symbol{tree_.text(expression.token)};
    case lambda: return Lambda{expression.target};
    case prefix: return evaluate_prefix(expression);
    case binary: return evaluate_binary(expression);
    case postfix:
    case assignment: return evaluate_assignment(expression);
    case call: return evaluate_call(expression);
    case construction: return constructed(expression.type, evaluate_all(operands));
    case braces: return Aggregate{evaluate_all(operands)};
    case allocation: return Object{++last_name_};
    case text: {
        Text literal = text_of(tree_, expression);
        budget_.spend(literal.characters.size() + expression.target - expression.token);
        return literal.characters.size() <= longest_text ? Value(std::move(literal)) : Value();
    }
    case conditional: {
        const Number condition = evaluate(operands[0]).truth();
        Value if_true = evaluate_if(condition, operands[1]);
        return merged(condition, std::move(if_true), evaluate_if(calculate("!", condition), operands[2]));
    }
    case size_of: {
        // Programs divide one size by another, so it does no harm that every number counts as 4 bytes.
        const Value blank = initial_value(expression.type, {}, true);
        const Value* measured = operands.empty() ? &blank : find(place_of(operands[0]));
        if (measured == nullptr || (!operands.empty() && measured->as<std::monostate>() != nullptr))
            return {};
        budget_.spend(cell_count(*measured));
        return Number::integer(4. * static_cast<double>(numbers_in({measured, 1}).size()));
    }
    default: return {};
    }
}

Value Evaluator::evaluate_if(const Number& condition, Index expression) {
    if (condition.is_constant())
        return condition.value != 0 ? evaluate(expression) : Value();
    const Number outer =
        std::exchange(guard_, guard_.is_constant() ? condition : calculate("&&", guard_, condition));
    Value value = evaluate(expression);
    guard_ = outer;
    return value;
}

std::vector<Value> Evaluator::evaluate_all(std::span<const Index> expressions) {
    std::vector<Value> values;
    values.reserve(expressions.size());
    for (const Index expression : expressions)
        values.push_back(evaluate(expression));
    return values;
}

/// A value that is in no variable is put in the cell for temporaries.
Place Evaluator::place_of(Index expression) {
    const Expression& node = tree_.expressions[expression];
    if (node.kind == Expression::Kind::variable) {
        if (!tree_.variables[node.target].type.is_reference)
            return {node.target};
        const auto* referred = cells_[node.target].as<Place>();
        return referred != nullptr ? *referred : Place{node.target};
    }
    if (node.kind == Expression::Kind::member || node.kind == Expression::Kind::subscript) {
        budget_.spend(1);
        const Place part = ++depth_ < deepest_evaluation ? place_of_part(node) : Place();
        --depth_;
        return part;
    }
    const bool is_pointee = node.kind == Expression::Kind::prefix && node.symbol == tok::star;
    Value value = evaluate(is_pointee ? node.operands[0] : expression);
    if (is_pointee && value.as<Object>() == nullptr)
        return value.as<Place>() != nullptr ? *value.as<Place>() : Place();
    cells_.back() = std::move(value);
    return {glsl::size_of(cells_) - 1};
}

Place Evaluator::place_of_part(const Expression& part) {
    const bool is_member = part.kind == Expression::Kind::member;
    const Value index = is_member ? Value() : evaluate(part.operands[1]);
    Place whole = place_of(part.operands[0]);
    const Value* value = find(whole);
    if (value != nullptr && value->as<Place>() != nullptr && !whole.is_vague) {
        const Value pointer = is_member ? *value : apply_binary(tok::plus, *value, index);
        whole = pointer.as<Place>() != nullptr ? *pointer.as<Place>() : Place();
        if (!is_member)
            return whole;
        value = find(whole);
    }
    if (index.number().formula)
        note_unread(program_, where(part), "this index changes with time; glibview uses its first value");
    if (!is_member)
        return whole.element(index.integer());
    const auto* aggregate = value != nullptr ? value->as<Aggregate>() : nullptr;
    if (aggregate == nullptr)
        return {};
    budget_.spend(aggregate->elements.size() / 8);
    return whole.element(member_index(tree_, aggregate->type, tree_.text(part.token)));
}

Value Evaluator::evaluate_prefix(const Expression& expression) {
    const Index operand = expression.operands[0];
    switch (expression.symbol) {
    case tok::ampersand: return place_of(operand);
    case tok::plus: return evaluate(operand);
    case tok::minus: return apply_binary(tok::minus, Number::integer(0), evaluate(operand));
    case tok::tilde: return apply_binary(tok::caret, Number::integer(-1), evaluate(operand));
    case tok::bang: return apply_binary(tok::equal_equal, evaluate(operand).truth(), Number::integer(0));
    default: return evaluate_assignment(expression);
    }
}

Value Evaluator::evaluate_binary(const Expression& expression) {
    const Value left = evaluate(expression.operands[0]);
    if (expression.symbol == tok::comma)
        return evaluate(expression.operands[1]);
    if (expression.symbol != tok::and_and && expression.symbol != tok::or_or)
        return apply_binary(expression.symbol, left, evaluate(expression.operands[1]));

    const bool is_and = expression.symbol == tok::and_and;
    const auto decides = [&](const Number& side) {
        return side.is_constant() && (side.value != 0) != is_and;
    };
    const Number first = left.truth();
    const Number second = evaluate_if(is_and ? first : calculate("!", first), expression.operands[1]).truth();
    if (decides(first) || decides(second))
        return Number::integer(is_and ? 0 : 1);
    Number result = calculate(tok::spellings[expression.symbol], first, second);
    result.is_integer = true;
    return result;
}

/// This also evaluates increments and decrements.
Value Evaluator::evaluate_assignment(const Expression& expression) {
    const bool is_step = expression.operands.size() == 1;
    Value value = is_step ? Number::integer(1) : evaluate(expression.operands[1]);
    const Place place = place_of(expression.operands[0]);
    Value old;
    if (expression.symbol != tok::equal) {
        const tok::Kind step = expression.symbol == tok::plus_plus ? tok::plus : tok::minus;
        old = load(place);
        value = apply_binary(is_step ? step : tok::compound_operator(expression.symbol), old, value);
    }
    store(place, std::move(value));
    return expression.kind == Expression::Kind::postfix ? old : load(place);
}

/// Of several overloads, the first with that many parameters is taken.
Index Evaluator::find_function(const Value& callee, std::size_t arguments) const {
    if (const auto* lambda = callee.as<Lambda>())
        return lambda->function;
    constexpr int most_overloads = 20;
    Index found = none;
    auto overload = tree_.functions_by_name.lower_bound(callee.symbol());
    for (int tried = 0; tried < most_overloads && overload != tree_.functions_by_name.end() &&
                        overload->first == callee.symbol() && !overload->first.empty();
         ++tried, ++overload) {
        found = overload->second;
        if (tree_.functions[found].parameters.size() == arguments)
            break;
    }
    return found;
}

Value Evaluator::evaluate_call(const Expression& call) {
    const Expression& callee = tree_.expressions[call.operands[0]];
    const std::span arguments = std::span(call.operands).subspan(1);
    if (callee.kind == Expression::Kind::member)
        return call_method(callee, {tree_.text(callee.token), evaluate_all(arguments), where(callee)});

    const Value target = evaluate(call.operands[0]);
    const std::string_view name = target.symbol();
    // The course's own functions are known by their names, even where the program has a copy of their text.
    const bool is_courses =
        GlRecorder::knows(name) || name == "BmpToTexture" || name.starts_with("ReadTexture");
    const Index function = is_courses ? none : find_function(target, arguments.size());
    if (function == none)
        return call_library({name, evaluate_all(arguments), where(callee)});

    const std::vector<Index>& parameters = tree_.functions[function].parameters;
    std::vector<Value> values;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        const bool is_reference = i < parameters.size() && tree_.variables[parameters[i]].type.is_reference;
        const Place place = is_reference ? place_of(arguments[i]) : Place();
        const bool is_temporary = place.variable == cells_.size() - 1;
        values.push_back(!is_reference ? evaluate(arguments[i]) : is_temporary ? load(place) : place);
    }
    return call_function(function, std::move(values));
}

} // namespace glibview::cpp

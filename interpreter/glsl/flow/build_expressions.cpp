#include "glsl/flow/graph_builder.hpp"

#include <algorithm>

namespace glibview::glsl::flow {

GraphBuilder::Leaves GraphBuilder::evaluate(Index expression) {
    using Kind = Expression::Kind;
    const Expression& code = shader_.expressions[expression];
    if (!spend(0))
        return add_opaque({}, code.type);
    ++depth_;
    Leaves values;
    switch (code.kind) {
    case Kind::literal: values = {add({Op::literal, code.type, {}, expression})}; break;
    case Kind::group: values = evaluate(code.operands[0]); break;
    case Kind::name:
    case Kind::member:
    case Kind::index: values = access(expression, true); break;
    case Kind::call: values = call(expression); break;
    case Kind::constructor:
    case Kind::list: values = construct(expression); break;
    case Kind::length:
    case Kind::invalid: break;
    default: values = evaluate_operator(expression);
    }
    --depth_;
    return fit(std::move(values), code.type);
}

GraphBuilder::Leaves GraphBuilder::evaluate_all(Indices expressions) {
    Leaves values;
    for (const Index expression : expressions)
        std::ranges::copy(evaluate(expression), std::back_inserter(values));
    return values;
}

GraphBuilder::Leaves GraphBuilder::operate(Index expression, tok::Kind symbol, Leaves operands) {
    const Expression& code = shader_.expressions[expression];
    if (operands.size() != code.operands.size() || !is_numeric(code.type))
        return add_opaque(std::move(operands), code.type, expression);
    return {add({.op = Op::operation,
                 .type = code.type,
                 .operands = std::move(operands),
                 .expression = expression,
                 .symbol = symbol})};
}

GraphBuilder::Leaves GraphBuilder::evaluate_operator(Index expression) {
    const Expression& code = shader_.expressions[expression];
    const tok::Kind symbol = shader_.kind(code.token);
    const auto side = [&](std::size_t i) {
        return [&, i] { return fit(evaluate(code.operands[i]), code.type); };
    };
    if (code.kind == Expression::Kind::ternary)
        return branch(evaluate(code.operands[0])[0], side(1), side(2));
    if (symbol == tok::and_and || symbol == tok::or_or) {
        const ValueId first = evaluate(code.operands[0])[0];
        return branch(first, side(1), [&] { return Leaves{first}; });
    }
    if (symbol == tok::comma) {
        evaluate(code.operands[0]);
        return evaluate(code.operands[1]);
    }
    if (code.kind != Expression::Kind::assignment && code.kind != Expression::Kind::increment)
        return operate(expression, symbol, evaluate_all(code.operands));

    const tok::Kind operation =
        code.kind == Expression::Kind::increment ? symbol : tok::compound_operator(symbol);
    Leaves values = symbol == tok::equal ? evaluate(code.operands[1])
                                         : operate(expression, operation, evaluate_all(code.operands));
    const Index target = shader_.variable_of(shader_.operand(code, 0));
    const auto reads_target = [&](const VariableUse& use) { return use.reads && use.variable == target; };
    store(code.operands[0], values, std::ranges::any_of(uses_in(code.tokens), reads_target));
    return values;
}

GraphBuilder::Leaves GraphBuilder::construct(Index expression) {
    const Type& type = shader_.expressions[expression].type;
    Leaves parts = evaluate_all(shader_.expressions[expression].operands);
    if (!is_numeric(type))
        return parts;
    Value value{Op::shuffle, type, std::move(parts), expression};
    int filled = 0;
    for (std::size_t i = 0; i < std::min<std::size_t>(value.operands.size(), 4); ++i) {
        const Value& part = flow_[value.operands[i]];
        if (!is_numeric(part.type) || is_matrix(part.type) || part.type.base > type.base)
            value.op = Op::construct;
        for (int component = 0; component < part.width() && filled < value.width(); ++component)
            value.selectors[filled++] = {static_cast<std::uint8_t>(i), static_cast<std::uint8_t>(component)};
    }
    // The remaining selectors name the first operand, which is right where one number fills a vector.
    if (is_matrix(type) || filled == 0)
        value.op = Op::construct;
    return {add(std::move(value))};
}

} // namespace glibview::glsl::flow

#include "cpp/evaluator.hpp"

#include <algorithm>

namespace glibview::cpp {

Evaluator::Flow Evaluator::execute_all(std::span<const Index> statements) {
    Flow flow = Flow::next;
    if (++depth_ < deepest_evaluation) {
        for (std::size_t i = 0; i < statements.size() && flow == Flow::next && !budget_.is_used_up(); ++i)
            flow = execute(statements[i]);
    }
    --depth_;
    return flow;
}

Evaluator::Flow Evaluator::execute(Index statement) {
    using enum Statement::Kind;
    budget_.spend(1);
    const Statement& node = tree_.statements[statement];
    const std::span<const Index> children = node.children;
    switch (node.kind) {
    case block: return execute_all(children);
    case expression: evaluate(node.expression); break;
    case declaration: declare(node.expression); break;
    case if_: {
        const Number condition = evaluate(node.expression).truth();
        const Flow first = execute_if(condition, children.first(1));
        const Flow second = execute_if(calculate("!", condition), children.subspan(1));
        return first != Flow::next ? first : second;
    }
    case loop:
    case do_loop: return execute_loop(node);
    case switch_: return execute_switch(node);
    case case_: break;
    case return_:
        if (node.expression != none) {
            Value value = evaluate(node.expression);
            budget_.spend_on_cells(2);
            results_.push_back({guard_, std::move(value)});
        }
        return Flow::return_;
    case break_: return Flow::break_;
    case continue_: return Flow::continue_;
    }
    return Flow::next;
}

/// A jump is obeyed if it is taken at the start. But after a return with a value, the function's other
/// results are wanted too.
Evaluator::Flow Evaluator::execute_if(const Number& condition, std::span<const Index> statements) {
    if (condition.is_constant())
        return condition.value != 0 ? execute_all(statements) : Flow::next;
    const Number outer = guard_;
    const std::size_t results = results_.size();
    guard_ = outer.is_constant() ? condition : calculate("&&", outer, condition);
    const Flow flow = execute_all(statements);
    guard_ = outer;
    return condition.value != 0 && results_.size() == results ? flow : Flow::next;
}

/// A loop whose end is unknown, or that works for long without drawing, is followed once more under an
/// unknown guard. That makes all that it assigns unknown.
Evaluator::Flow Evaluator::execute_loop(const Statement& loop) {
    constexpr std::size_t most_idle_steps = 400'000;
    if (!is_live())
        return Flow::next;
    const Number outer = std::exchange(guard_, Number::integer(1));
    const std::size_t start = budget_.spent();
    const std::size_t vertices = gl_.vertex_count();
    Flow flow = Flow::next;
    for (bool is_tested = loop.kind == Statement::Kind::loop; flow != Flow::break_ && flow != Flow::return_;
         is_tested = true) {
        const Number condition = is_tested ? evaluate(loop.expression).truth() : Number::integer(1);
        if (condition.is_known && condition.value == 0)
            break;
        const bool has_drawn = gl_.vertex_count() != vertices;
        const bool is_last = !condition.is_known || budget_.is_low() ||
                             (!has_drawn && budget_.spent() - start > most_idle_steps);
        if (is_last) {
            guard_ = {};
            if (loop.step != none)
                evaluate(loop.step);
            execute_all(loop.children);
            if (gl_.vertex_count() != vertices)
                note_unread(program_, tree_.where(loop.token),
                            "glibview can't follow this loop to its end, so some of its shapes are missing");
            break;
        }
        flow = execute_all(loop.children);
        if (loop.step != none && flow != Flow::break_ && flow != Flow::return_)
            evaluate(loop.step);
    }
    guard_ = outer;
    return flow == Flow::return_ ? flow : Flow::next;
}

Evaluator::Flow Evaluator::execute_switch(const Statement& choice) {
    const Value chosen = evaluate(choice.expression);
    const std::span<const Index> body = tree_.statements[choice.children.front()].children;
    Flow result = Flow::next;
    const auto enter = [&](const Number& condition, std::span<const Index> rest) {
        if (const Flow flow = execute_if(condition, rest); flow == Flow::return_ || flow == Flow::continue_)
            result = flow;
    };
    Number is_default = Number::integer(1);
    std::span<const Index> from_default;
    budget_.spend(body.size());
    for (std::size_t i = 0; i < body.size() && !budget_.is_used_up(); ++i) {
        const Statement& label = tree_.statements[body[i]];
        if (label.kind == Statement::Kind::case_ && label.expression == none) {
            from_default = body.subspan(i);
        } else if (label.kind == Statement::Kind::case_) {
            const Number matches =
                apply_binary(tok::equal_equal, chosen, evaluate(label.expression)).number();
            is_default = calculate("&&", is_default, calculate("!", matches));
            enter(matches, body.subspan(i));
        }
    }
    enter(is_default, from_default);
    return result;
}

Value Evaluator::call_function(Index function, std::vector<Value> arguments) {
    const Function& called = tree_.functions[function];
    if (is_being_called_[function] || budget_.is_used_up())
        return {};
    is_being_called_[function] = true;
    for (std::size_t i = 0; i < called.parameters.size(); ++i) {
        const Variable& parameter = tree_.variables[called.parameters[i]];
        Value given = i < arguments.size()            ? std::move(arguments[i])
                      : parameter.initialiser != none ? evaluate(parameter.initialiser)
                                                      : Value();
        cells_[called.parameters[i]] = parameter.type.is_reference
                                           ? std::move(given)
                                           : initialised(initial_value(parameter.type, {}, true), given);
    }
    std::vector<GuardedResult> callers = std::exchange(results_, {});
    execute_all({&called.body, 1});
    std::vector<GuardedResult> own = std::exchange(results_, std::move(callers));
    is_being_called_[function] = false;
    if (own.empty())
        return {};
    Value result = std::move(own.back().value);
    for (own.pop_back(); !own.empty(); own.pop_back())
        result = merged(own.back().guard, std::move(own.back().value), result);
    return initialised(initial_value(called.result, {}, true), result);
}

} // namespace glibview::cpp

#include "glsl/semantics/resolver.hpp"
#include "glsl/syntax/operators.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace {

Type literal_type(const Token& literal) {
    const std::string_view text = literal.text;
    if (literal.kind != tok::number)
        return {BaseType::boolean};
    if (integer_value(text) || text.find_first_not_of("0123456789") == std::string_view::npos)
        return {text.ends_with('u') || text.ends_with('U') ? BaseType::unsigned_integer : BaseType::integer};
    if (text.ends_with("lf") || text.ends_with("LF"))
        return {BaseType::double_};
    // Any other suffix is an extension's.
    return {std::string_view("0123456789.fF").find(text.back()) == std::string_view::npos ? BaseType::unknown
                                                                                          : BaseType::float_};
}

Type with_base(Type type, BaseType base) {
    type.base = base;
    return type;
}

/// The type that both can be converted to, where a scalar goes with any vector.
Type common_type(const Type& a, const Type& b) {
    if (a == b)
        return a;
    const bool shapes_fit = is_scalar(a) || is_scalar(b) || (a.rows == b.rows && a.columns == b.columns);
    if (!is_numeric(a) || !is_numeric(b) || !shapes_fit)
        return {};
    return with_base(is_scalar(a) ? b : a, std::max(a.base, b.base));
}

bool is_whole(const Type& type) {
    return is_scalar(type) && type.base <= BaseType::unsigned_integer;
}

} // namespace

Type binary_type(tok::Kind symbol, const Type& left, const Type& right) {
    if (tok::logical.contains(symbol) || tok::equalities.contains(symbol) || tok::orderings.contains(symbol))
        return {BaseType::boolean};
    if (symbol == tok::comma)
        return right;
    if (tok::shifts.contains(symbol))
        return left;
    const BaseType base = std::max(left.base, right.base);
    if (symbol == tok::star && is_matrix(left) && (is_matrix(right) || is_vector(right)))
        return left.columns == right.rows ? Type{base, left.rows, right.columns} : Type{};
    if (symbol == tok::star && is_vector(left) && is_matrix(right))
        return left.rows == right.rows ? Type{base, right.columns} : Type{};
    return common_type(left, right);
}

void Resolver::expect(Index value, const Type& type, ValueContext context) {
    Expression& expression = shader_.expressions[value];
    if (expression.kind == Expression::Kind::list)
        expect_list(expression, type);
    expression.expected = type;
    expression.context = context;
    expression.conversion = conversion_between(expression.type, type);
    const bool is_stored = context == ValueContext::initialiser || context == ValueContext::assignment ||
                           context == ValueContext::result;
    const bool is_spread =
        context == ValueContext::operand || (context == ValueContext::argument && expression.parent != none &&
                                             shader_.expressions[expression.parent].built_in);
    if ((expression.conversion == Conversion::tolerated_truncation && !is_stored) ||
        (expression.conversion == Conversion::tolerated_splat && !is_spread))
        expression.conversion = Conversion::impossible;
}

/// `{a, b}` has the type that its place expects.
void Resolver::expect_list(Expression& list, const Type& type) {
    const TypeDefinition* structure = type.array_size == 0 ? structure_of(type) : nullptr;
    for (std::size_t i = 0; i < list.operands.size(); ++i) {
        const Type part = !structure                      ? element_of(type)
                          : i < structure->members.size() ? structure->members[i].type
                                                          : Type{};
        expect(list.operands[i], part, ValueContext::element);
    }
    list.type = type;
    if (type.base == BaseType::array && operand(list, 0).type.array_size > 0)
        list.type = array_of(operand(list, 0).type, type.array_size);
    if (type.array_size < 0)
        list.type.array_size = static_cast<int>(list.operands.size());
}

void Resolver::mark_written(Index target, bool also_reads) {
    if (const Index use = shader_.expressions[target].use; use != none) {
        shader_.uses[use].writes = true;
        shader_.uses[use].reads = also_reads;
    }
}

void Resolver::mark_perhaps_written(Index use) {
    const Variable& variable = shader_.variables[shader_.uses[use].variable];
    shader_.uses[use].writes =
        variable.storage != Storage::input && variable.storage != Storage::uniform && !variable.is_constant;
}

Expression& Resolver::resolve_expression(Index index) {
    while (shader_.expressions.size() <= index) {
        const Index next = size_of(shader_.expressions);
        Expression& node = shader_.expressions.emplace_back(Expression{tree_.expressions[next]});
        node.caller = function_;
        for (const Index part : node.operands) {
            shader_.expressions[part].parent = next;
            node.is_runtime = node.is_runtime || shader_.expressions[part].is_runtime;
        }
        resolve_node(node);
        if (node.use != none)
            shader_.uses[node.use].expression = next;
    }
    return shader_.expressions[index];
}

void Resolver::resolve_node(Expression& node) {
    using enum Expression::Kind;
    switch (node.kind) {
    case literal:
        node.type = literal_type(shader_.tokens[node.token]);
        node.value = node.type.base == BaseType::boolean
                         ? static_cast<int>(shader_.kind(node.token) == tok::kw_true)
                         : integer_value(shader_.text(node.token));
        break;
    case name: resolve_name(node); break;
    case group:
    case member:
    case length:
    case index: resolve_access(node); break;
    case call:
    case constructor:
        if (const auto type = find_type(node.token))
            resolve_constructor(node, *type);
        else
            resolve_call(node);
        break;
    case invalid:
    case list: break;
    default: resolve_operator(node);
    }
}

void Resolver::resolve_name(Expression& name) {
    const Index index = find_variable(name.token);
    if (index == none)
        return;
    const Variable& variable = shader_.variables[index];
    name.type = variable.type;
    name.use = add_use(name.token, index);
    name.is_runtime = !variable.is_constant;
    name.value = variable.value;
}

void Resolver::resolve_access(Expression& access) {
    const Expression& owner = operand(access, 0);
    const std::string_view name = shader_.text(access.token);
    access.use = owner.use;
    if (access.kind == Expression::Kind::group) {
        access.type = owner.type;
        access.value = owner.value;
    } else if (access.kind == Expression::Kind::index) {
        access.type = element_of(owner.type);
        const bool is_unsigned = operand(access, 1).type.base == BaseType::unsigned_integer;
        expect(access.operands[1], {is_unsigned ? BaseType::unsigned_integer : BaseType::integer},
               ValueContext::index);
    } else if (access.kind == Expression::Kind::length) {
        const int count = is_matrix(owner.type)   ? owner.type.columns
                          : is_vector(owner.type) ? owner.type.rows
                                                  : owner.type.array_size;
        access.type = {BaseType::integer};
        access.use = none;
        access.is_runtime = false;
        access.value = count > 0 ? std::optional(count) : std::nullopt;
    } else if (is_scalar(owner.type) || is_vector(owner.type)) {
        access.type = name.size() <= 4 ? Type{owner.type.base, static_cast<int>(name.size())} : Type{};
    } else if (const TypeDefinition* structure =
                   owner.type.array_size == 0 ? structure_of(owner.type) : nullptr) {
        const StructMember* found = structure->find(name);
        access.type = found ? found->type : Type{};
    }
}

void Resolver::resolve_operator(Expression& whole) {
    const tok::Kind symbol = shader_.kind(whole.token);
    const Expression& first = operand(whole, 0);
    if (whole.operands.size() == 1) {
        whole.type = first.type;
        if (whole.kind == Expression::Kind::increment)
            mark_written(whole.operands[0], true);
        else if (first.value)
            whole.value = fold_unary(symbol, *first.value);
        return;
    }
    const Indices pair = whole.operands.last(2);
    const Expression& left = shader_.expressions[pair[0]];
    const Expression& right = shader_.expressions[pair[1]];
    const auto expect_both = [&](const Type& type, ValueContext context) {
        expect(pair[0], type, context);
        expect(pair[1], type, context);
    };
    // An operand keeps its shape: `2 * v` multiplies by a float.
    const auto expect_base = [&](Index value, BaseType base) {
        if (const Type& own = shader_.expressions[value].type; is_numeric(own))
            expect(value, with_base(own, base), ValueContext::operand);
    };

    if (whole.kind == Expression::Kind::assignment) {
        whole.type = left.type;
        mark_written(pair[0], symbol != tok::equal);
        if (symbol == tok::equal ||
            conversion_between(right.type, left.type) == Conversion::tolerated_truncation)
            expect(pair[1], left.type, ValueContext::assignment);
        else if (is_numeric(left.type) && !tok::shifts.contains(tok::compound_operator(symbol)))
            expect_base(pair[1], left.type.base);
    } else if (whole.kind == Expression::Kind::ternary) {
        whole.type = common_type(left.type, right.type);
        expect(whole.operands[0], {BaseType::boolean}, ValueContext::condition);
        expect_both(whole.type, ValueContext::element);
        whole.value = !first.value ? std::nullopt : *first.value != 0 ? left.value : right.value;
    } else {
        whole.type = binary_type(symbol, left.type, right.type);
        whole.value =
            left.value && right.value ? fold_binary(symbol, *left.value, *right.value) : std::nullopt;
        if (tok::logical.contains(symbol)) {
            expect_both({BaseType::boolean}, ValueContext::condition);
        } else if (tok::equalities.contains(symbol)) {
            expect_both(common_type(left.type, right.type), ValueContext::operand);
        } else if (symbol != tok::comma && !tok::shifts.contains(symbol) && is_numeric(left.type) &&
                   is_numeric(right.type)) {
            expect_base(pair[0], std::max(left.type.base, right.type.base));
            expect_base(pair[1], std::max(left.type.base, right.type.base));
        }
    }
}

void Resolver::resolve_constructor(Expression& call, Type type) {
    if (call.kind == Expression::Kind::constructor)
        type = with_sizes(type, tree_.array_sizes.at(call.token));
    call.kind = Expression::Kind::constructor;
    call.type = type;
    if (!is_numeric(type) && !call.operands.empty())
        expect_list(call, type);
    else if (is_whole(type) && type.base != BaseType::boolean && call.operands.size() == 1)
        call.value = operand(call, 0).value;
}

} // namespace glibview::glsl

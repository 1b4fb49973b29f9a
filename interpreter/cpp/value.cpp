#include "cpp/value.hpp"

#include "glsl/syntax/operators.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

constexpr std::size_t longest_product = 200;

std::size_t count_cells(const Value& value, std::size_t depth) {
    constexpr std::size_t too_many = 1'000'000;
    std::size_t count = 1;
    if (const auto* aggregate = value.as<Aggregate>()) {
        for (const Value& element : aggregate->elements)
            count = std::min(count + (depth < Place::deepest ? count_cells(element, depth + 1) : too_many),
                             too_many);
    } else if (const auto* text = value.as<Text>()) {
        count += text->characters.size() / sizeof(Value);
    } else if (const auto* matrix = value.as<Matrix>()) {
        count += matrix->size() / 4;
    }
    return count;
}

Number apply_to_numbers(tok::Kind symbol, const Number& a, const Number& b) {
    const bool are_integers = a.is_integer && b.is_integer;
    if (are_integers && a.is_constant() && b.is_constant()) {
        const auto folded = glsl::fold_binary(symbol, static_cast<int>(a.value), static_cast<int>(b.value));
        Number result = folded ? Number::integer(*folded) : Number{.is_integer = true};
        result.is_gl_name = a.is_gl_name && symbol == tok::plus;
        return result;
    }
    Number result = calculate(symbol == tok::percent ? "mod" : tok::spellings[symbol], a, b);
    if (are_integers && symbol == tok::slash)
        result = calculate("int", result);
    result.is_integer = are_integers || tok::equalities.contains(symbol) || tok::orderings.contains(symbol);
    return result;
}

const Aggregate* as_vector(const Value& value) {
    const auto* aggregate = value.as<Aggregate>();
    return aggregate != nullptr && aggregate->type.kind == Type::Kind::vector ? aggregate : nullptr;
}

Value apply_to_vectors(tok::Kind symbol, const Value& left, const Value& right) {
    const auto component = [](const Value& value, std::size_t i) {
        const Aggregate* vector = as_vector(value);
        return vector != nullptr && i < vector->elements.size() ? vector->elements[i].number()
                                                                : value.number();
    };
    std::vector<Number> components(as_vector(as_vector(left) != nullptr ? left : right)->elements.size());
    for (std::size_t i = 0; i < components.size(); ++i)
        components[i] = apply_to_numbers(symbol, component(left, i), component(right, i));
    return make_vector(components);
}

Value compare(tok::Kind symbol, const Value& left, const Value& right) {
    if (!left.symbol().empty() && !right.symbol().empty())
        return Number::integer((left.symbol() == right.symbol()) == (symbol == tok::equal_equal) ? 1 : 0);
    if (left.integer() == 0 || right.integer() == 0)
        return apply_to_numbers(symbol, left.truth(), right.truth());
    return {};
}

/// Adds a whole number to a pointer or a symbol.
Value advanced(const Value& start, std::optional<int> distance) {
    const auto sum = [&](int offset) {
        return distance ? glsl::fold_binary(tok::plus, offset, *distance) : distance;
    };
    if (const auto* symbol = start.as<Symbol>(); symbol != nullptr && distance)
        return Symbol{symbol->name, *sum(symbol->offset)};
    if (const auto* place = start.as<Place>(); place != nullptr && place->depth > 0 && !place->is_vague)
        return place->parent().element(sum(place->path[place->depth - 1]));
    return start.as<Place>() != nullptr && distance == 0 ? start : Value();
}

} // namespace

Place Place::element(std::optional<int> index) const {
    Place inner = *this;
    inner.is_vague = is_vague || !index || depth == deepest;
    if (!inner.is_vague)
        inner.path[inner.depth++] = *index;
    return inner;
}

Place Place::parent() const {
    return {variable, is_vague || depth == 0 ? depth : depth - 1, path};
}

Number Value::number() const {
    return as<Number>() != nullptr ? *as<Number>() : Number();
}

std::optional<int> Value::integer() const {
    const auto* own = as<Number>();
    const Number whole = own != nullptr && own->is_known ? Number::integer(own->value) : Number();
    return whole.is_known ? std::optional(static_cast<int>(whole.value)) : std::nullopt;
}

Number Value::truth() const {
    const bool is_opaque = as<std::monostate>() != nullptr || as<Symbol>() != nullptr;
    return as<Number>() != nullptr || is_opaque ? number() : Number::integer(1);
}

std::string_view Value::symbol() const {
    return as<Symbol>() != nullptr ? as<Symbol>()->name : "";
}

bool Value::is_array() const {
    return as<Aggregate>() != nullptr && as<Aggregate>()->type.kind == Type::Kind::other;
}

std::size_t cell_count(const Value& value) {
    return count_cells(value, 0);
}

Value apply_binary(tok::Kind symbol, const Value& left, const Value& right) {
    if (const auto* a = left.as<Number>(), *b = right.as<Number>(); a != nullptr && b != nullptr)
        return apply_to_numbers(symbol, *a, *b);
    if (tok::equalities.contains(symbol))
        return compare(symbol, left, right);
    if (as_vector(left) != nullptr || as_vector(right) != nullptr)
        return apply_to_vectors(symbol, left, right);
    if (const auto* a = left.as<Matrix>(), *b = right.as<Matrix>();
        a != nullptr && b != nullptr && symbol == tok::star && a->size() + b->size() <= longest_product) {
        Matrix product = *a;
        product.insert(product.end(), b->begin(), b->end());
        return product;
    }
    if (const auto* a = left.as<Text>(), *b = right.as<Text>();
        a != nullptr && b != nullptr && a->characters.size() + b->characters.size() <= longest_text)
        return Text{a->characters + b->characters, b->where};
    if (symbol == tok::plus)
        return left.as<Number>() != nullptr ? advanced(right, left.integer())
                                            : advanced(left, right.integer());
    return symbol == tok::minus && right.integer() ? advanced(left, -*right.integer()) : Value();
}

Value make_vector(std::span<const Number> components) {
    Aggregate vector{.type = {Type::Kind::vector, glsl::size_of(components)}};
    for (const Number& component : components)
        vector.elements.emplace_back(converted(component, false));
    return vector;
}

std::vector<Number> numbers_in(std::span<const Value> values) {
    std::vector<Number> numbers;
    numbers.reserve(values.size());
    for (const Value& value : values) {
        if (const auto* aggregate = value.as<Aggregate>())
            std::ranges::move(numbers_in(aggregate->elements), std::back_inserter(numbers));
        else
            numbers.push_back(value.number());
    }
    return numbers;
}

void note_unread(Program& program, const Location& where, std::string_view message) {
    const auto is_here = [&](const Diagnostic& note) {
        return note.where.offset == where.offset && note.where.file == where.file;
    };
    constexpr std::size_t most_notes = 20;
    if (program.notes.all().size() < most_notes && std::ranges::none_of(program.notes.all(), is_here))
        program.notes.note("unread-cpp"_code, where, std::string(message));
}

} // namespace glibview::cpp

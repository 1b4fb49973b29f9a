#include "base/text.hpp"
#include "cpp/parser.hpp"

#include <algorithm>

namespace glibview::cpp {
namespace {

bool is_specifier(std::string_view word) {
    static const std::set<std::string_view> specifiers{"const",  "constexpr", "static",  "inline",
                                                       "extern", "volatile",  "typedef", "register"};
    return specifiers.contains(word);
}

bool starts_record_or_enum(std::string_view word) {
    return word == "struct" || word == "class" || word == "union" || word == "enum";
}

const std::map<std::string_view, Type>& library_types() {
    static const auto types = [] {
        std::map<std::string_view, Type> all;
        const auto add = [&](std::string_view names, Type type) {
            for (const std::string_view name : split(names, " "))
                all[name] = type;
        };
        add("void GLvoid", {Type::Kind::nothing});
        add("float double GLfloat GLdouble GLclampf", {Type::Kind::real});
        add("bool char short int long signed unsigned size_t uint int32_t uint32_t uint8_t GLboolean GLbyte "
            "GLubyte GLchar GLshort GLushort GLint GLuint GLsizei GLenum",
            {Type::Kind::integer});
        add("vec2", {Type::Kind::vector, 2});
        add("vec3", {Type::Kind::vector, 3});
        add("vec4", {Type::Kind::vector, 4});
        add("mat3 mat4", {Type::Kind::matrix});
        add("vector", {Type::Kind::list});
        add("auto string", {});
        return all;
    }();
    return types;
}

} // namespace

/// Returns the position of the last part of a name such as "glm::vec3".
Index Parser::after_qualifiers(Index position) const {
    position += token_at(position).kind == scope_operator ? 1 : 0;
    while (token_at(position).is_word() && token_at(position + 1).kind == scope_operator)
        position += 2;
    return std::min(position, glsl::size_of(tree_.tokens) - 1);
}

/// Returns `position` itself if no template arguments start there.
Index Parser::after_template_arguments(Index position) const {
    constexpr Index longest = 40;
    constexpr tok::Set inside{tok::identifier, tok::number, tok::comma, tok::star, scope_operator};
    int depth = 0;
    for (Index i = position; token_at(position).kind == tok::less && i < position + longest; ++i) {
        const tok::Kind kind = token_at(i).kind;
        if (kind == tok::less)
            ++depth;
        else if (kind == tok::greater || kind == tok::shift_right)
            depth -= kind == tok::greater ? 1 : 2;
        else if (!inside.contains(kind))
            break;
        if (depth <= 0)
            return i + 1;
    }
    return position;
}

std::optional<Type> Parser::named_type(Index position) const {
    const std::string_view name = token_at(after_qualifiers(position)).text;
    for (const auto* types : {&types_, &library_types()}) {
        if (const auto found = types->find(name); found != types->end() && find_variable(name) == none)
            return found->second;
    }
    return std::nullopt;
}

bool Parser::starts_type() const {
    return is_specifier(peek().text) || starts_record_or_enum(peek().text) || named_type(next_);
}

bool Parser::starts_declaration() const {
    if (is_specifier(peek().text) || starts_record_or_enum(peek().text))
        return true;
    const Index name = after_qualifiers(next_);
    if (!token_at(name).is_word() || find_variable(token_at(name).text) != none || peek().text == "using")
        return false;
    Index after = after_template_arguments(name + 1);
    while (token_at(after).kind == tok::star || token_at(after).kind == tok::ampersand)
        ++after;
    return token_at(after).is_word();
}

Type Parser::parse_type() {
    while (is_specifier(peek().text))
        take();
    Type type;
    if (accept("enum")) {
        parse_enumerators();
        type = {Type::Kind::integer};
    } else if (starts_record_or_enum(peek().text)) {
        type = parse_record();
    } else {
        type = named_type(next_).value_or(Type());
        next_ = after_qualifiers(next_);
        expect(tok::identifier);
        next_ = after_template_arguments(next_);
        // A type may have several words, as "unsigned char" and "long double" have.
        static const std::set<std::string_view> later_words{"char", "short", "int", "long", "double"};
        while (later_words.contains(peek().text))
            type = library_types().at(token_at(take()).text);
    }
    while (is_specifier(peek().text))
        take();
    return type;
}

Type Parser::parse_pointers(Type type) {
    while (is_at(tok::star) || is_at(tok::ampersand) || peek().text == "const") {
        type.is_pointer = type.is_pointer || is_at(tok::star);
        type.is_reference = type.is_reference || is_at(tok::ampersand);
        take();
    }
    return type;
}

Type Parser::parse_record() {
    const Nesting nesting(*this);
    take();
    const std::optional<Type> known = named_type(next_);
    const std::string_view name = is_at(tok::identifier) ? token_at(take()).text : "";
    if (accept(tok::colon)) {
        while (is_at(tok::identifier))
            take();
    }
    if (!is_at(tok::left_brace) || has_failed_)
        return known.value_or(Type());

    const Index close = closers_[take()];
    const Index first = glsl::size_of(tree_.variables);
    scopes_.emplace_back();
    while (next_ < close) {
        if (peek(1).kind == tok::colon) // This is "public:" or "private:".
            next_ += 2;
        else if (starts_declaration())
            parse_statement();
        else
            skip_statement();
    }
    Record members;
    for (const auto& [member, variable] : scopes_.back()) {
        if (variable >= first)
            members.push_back(variable);
    }
    std::ranges::sort(members);
    scopes_.pop_back();
    expect(tok::right_brace);
    tree_.records.push_back(std::move(members));
    const Type type{Type::Kind::record, glsl::size_of(tree_.records) - 1};
    if (!name.empty())
        types_[name] = type;
    return type;
}

/// Each enumerator becomes a global variable.
void Parser::parse_enumerators() {
    accept("class");
    if (is_at(tok::identifier))
        types_[token_at(take()).text] = {Type::Kind::integer};
    if (!accept(tok::left_brace))
        return;
    for (Index value = add_number(Number::integer(0)); is_at(tok::identifier) && !has_failed_;) {
        const Index name = take();
        if (accept(tok::equal))
            value = parse_assignment();
        const Index variable = declare({token_at(name).text, {Type::Kind::integer}, {}, value, true});
        tree_.globals.push_back(add(Statement{Statement::Kind::declaration, name, variable}));
        const Index own =
            add(Expression{.kind = Expression::Kind::variable, .token = name, .target = variable});
        value =
            add(Expression{Expression::Kind::binary, name, {own, add_number(Number::integer(1))}, tok::plus});
        accept(tok::comma);
    }
    expect(tok::right_brace);
}

Index Parser::parse_declaration() {
    Statement declarations{.token = next_};
    bool is_static = scopes_.size() == 1;
    bool is_typedef = false;
    for (Index i = 0; is_specifier(peek(i).text); ++i) {
        is_static = is_static || peek(i).text == "static";
        is_typedef = is_typedef || peek(i).text == "typedef";
    }
    const Type base = parse_type();
    while (!accept(tok::semicolon) && !has_failed_) {
        const Type type = parse_pointers(base);
        // A member function that is defined outside its class must not be taken for a free function.
        const bool is_member = after_qualifiers(next_) != next_;
        next_ = after_qualifiers(next_);
        const std::string_view name = is_member ? "" : peek().text;
        expect(tok::identifier);
        if (is_typedef)
            types_[name] = type;
        else if (!has_failed_ &&
                 !parse_declarator({.name = name, .type = type, .is_static = is_static}, declarations))
            break;
        if (!is_at(tok::semicolon))
            expect(tok::comma);
    }
    return add(std::move(declarations));
}

void Parser::parse_dimensions(Variable& variable) {
    while (!has_failed_ && accept(tok::left_bracket)) {
        variable.dimensions.push_back(is_at(tok::right_bracket) ? none : parse_expression());
        expect(tok::right_bracket);
    }
}

/// Parses what follows a declared name. Returns false after a function's body, which ends the declaration.
bool Parser::parse_declarator(Variable variable, Statement& declarations) {
    const Index name = next_ - 1;
    Index arguments = none;
    if (is_at(tok::left_paren)) {
        const Index open = next_;
        const Index after = closers_[open] + 1;
        if (token_at(after + (token_at(after).is_word() ? 1 : 0)).kind == tok::left_brace) {
            const Index function = parse_function(variable.type);
            if (scopes_.size() == 1 && !has_failed_)
                tree_.functions_by_name.emplace(variable.name, function);
            return false;
        }
        take();
        const bool starts_value = token_at(after_qualifiers(next_) + 1).kind == tok::left_paren;
        if (is_at(tok::right_paren) || variable.type.kind == Type::Kind::nothing ||
            (!starts_value && (starts_type() || starts_declaration()))) {
            next_ = open;
            skip();
            accept("const");
            return true;
        }
        arguments = add(Expression{.kind = Expression::Kind::construction,
                                   .token = name,
                                   .operands = parse_list(tok::right_paren),
                                   .type = variable.type});
    }
    parse_dimensions(variable);
    const Index declared = declare(std::move(variable));
    declarations.children.push_back(add(Statement{Statement::Kind::declaration, name, declared}));
    const Index initialiser = is_at(tok::left_brace) || accept(tok::equal) ? parse_assignment() : arguments;
    if (initialiser != none)
        tree_.variables[declared].initialiser = initialiser;
    return true;
}

/// Parses the parameters and the body of a function or of a lambda.
Index Parser::parse_function(Type result) {
    Function function{.result = result};
    scopes_.emplace_back();
    if (accept(tok::left_paren)) {
        while (!accept(tok::right_paren) && !has_failed_) {
            Variable parameter{.type = parse_pointers(parse_type())};
            if (is_at(tok::identifier))
                parameter.name = token_at(take()).text;
            parse_dimensions(parameter);
            parameter.type.is_pointer = parameter.type.is_pointer || !parameter.dimensions.empty();
            parameter.dimensions.clear();
            if (accept(tok::equal))
                parameter.initialiser = parse_assignment();
            if (parameter.type.kind != Type::Kind::nothing || parameter.type.is_pointer)
                function.parameters.push_back(declare(std::move(parameter)));
            accept(tok::comma);
        }
    }
    if (is_at(tok::identifier)) // This is a word such as "const" or "mutable".
        take();
    if (accept("->"))
        function.result = parse_pointers(parse_type());
    function.body = parse_block();
    scopes_.pop_back();
    tree_.functions.push_back(std::move(function));
    return glsl::size_of(tree_.functions) - 1;
}

} // namespace glibview::cpp

#include "base/limits.hpp"
#include "glsl/semantics/resolver.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::glsl {
namespace {

Storage global_storage(const Shader& shader, const Declaration& declaration) {
    const auto has = [&](tok::Kind qualifier) {
        return shader.find_qualifier(declaration, qualifier) != none;
    };
    if (has(tok::kw_uniform))
        return Storage::uniform;
    if (has(tok::kw_buffer))
        return Storage::buffer;
    if (has(tok::kw_out))
        return Storage::output;
    if (has(tok::kw_in) || has(tok::kw_attribute))
        return Storage::input;
    if (has(tok::kw_varying))
        return shader.stage == scene::Stage::fragment ? Storage::input : Storage::output;
    return Storage::global;
}

} // namespace

std::optional<Type> Resolver::find_type(Index token) {
    const std::string_view name = shader_.text(token);
    const Symbol* symbol = find_symbol(name);
    if (symbol && symbol->variable != none)
        return std::nullopt;
    const auto structure = symbol ? symbol->structure : find_built_in_structure(name);
    if (!structure)
        return overloads_.contains(name) ? std::nullopt : type_named(name);
    shader_.structure_mentions.emplace_back(token, *structure);
    return structure;
}

Type Resolver::array_of(const Type& element, int size) {
    if (element.array_size == 0)
        return {element.base, element.rows, element.columns, size, element.definition};
    const TypeDefinition*& definition = arrays_of_arrays_[{element.base, element.rows, element.columns,
                                                           element.array_size, element.definition}];
    if (!definition)
        definition = shader_.definitions
                         .emplace_back(std::make_unique<TypeDefinition>(TypeDefinition{.element = element}))
                         .get();
    return {BaseType::array, 1, 1, size, definition};
}

Type Resolver::with_sizes(Type type, Indices sizes) {
    for (; !sizes.empty(); sizes = sizes.first(sizes.size() - 1)) {
        const int count = sizes.back() == none ? -1 : resolve_expression(sizes.back()).value.value_or(-1);
        type = array_of(type, count > 0 ? count : -1);
    }
    return type;
}

void Resolver::resolve_declaration(Index index, Storage storage) {
    using enum Declaration::Kind;
    Declaration& declaration = shader_.declarations[index];
    declaration.storage = storage == Storage::global ? global_storage(shader_, declaration) : storage;
    declaration.caller = function_;
    for (const syntax::LayoutItem& item : declaration.layout) {
        if (item.expression != none)
            resolve_expression(item.expression);
    }
    if (declaration.has_members)
        declaration.type = define_structure(declaration);
    else if (declaration.type_name != none)
        declaration.type = find_type(declaration.type_name).value_or(Type{});
    declaration.type = with_sizes(declaration.type, declaration.type_sizes);

    if (declaration.kind == function) {
        declare_function(declaration);
        return;
    }
    for (const syntax::Declarator& declarator : declaration.declarators) {
        const Index variable = declaration.kind == requalification ? find_variable(declarator.name)
                                                                   : declare_variable(index, declarator);
        declaration.variables.push_back(variable);
        if (variable != none && shader_.find_qualifier(declaration, tok::kw_invariant) != none)
            shader_.variables[variable].is_invariant = true;
    }
    if (declaration.is_block)
        expose_members(index);
}

Type Resolver::define_structure(Declaration& declaration) {
    TypeDefinition& definition = *shader_.definitions.emplace_back(std::make_unique<TypeDefinition>());
    const Type type{.base = BaseType::structure, .definition = &definition};
    const Index first_name = declaration.declarators.empty() ? none : declaration.declarators[0].name;
    definition.is_anonymous = declaration.type_name == none;
    if (const Index name = definition.is_anonymous ? first_name : declaration.type_name; name != none)
        definition.name = shader_.text(name);
    for (const Index members : declaration.members) {
        resolve_declaration(members, Storage::member);
        for (const Index member : shader_.declarations[members].variables) {
            if (member != none)
                definition.add({shader_.variables[member].name, shader_.variables[member].type});
        }
    }
    // A block's name is not a type. An input block and an output block may share a name.
    if (!declaration.is_block && !definition.is_anonymous) {
        make_visible({.name = definition.name, .structure = type});
        shader_.structure_mentions.emplace_back(declaration.type_name, type);
    }
    return type;
}

/// The members of a block with no instance name are globals.
void Resolver::expose_members(Index block) {
    const Declaration& declaration = shader_.declarations[block];
    for (const Index members : declaration.members) {
        for (const Index index : shader_.declarations[members].variables) {
            if (index == none)
                continue;
            Variable& member = shader_.variables[index];
            member.block = block;
            if (declaration.declarators.empty() && !member.name.starts_with("gl_")) {
                member.storage = declaration.storage;
                make_visible(index, declaration.tokens.end);
            }
        }
    }
}

Index Resolver::declare_variable(Index declaration, const syntax::Declarator& declarator) {
    const Declaration& head = shader_.declarations[declaration];
    Variable variable{.name = declarator.name == none ? "" : shader_.text(declarator.name),
                      .type = with_sizes(head.type, declarator.sizes),
                      .storage = head.storage,
                      .token = declarator.name,
                      .declaration = declaration,
                      .declarator = declarator.tokens,
                      .initialiser = declarator.initialiser,
                      .function = function_,
                      .block = head.is_block ? declaration : none};
    variable.direction = shader_.has_qualifier(variable, tok::kw_inout) ? ParameterDirection::inout
                         : !shader_.has_qualifier(variable, tok::kw_out) || head.storage != Storage::parameter
                             ? ParameterDirection::in
                         : shader_.has_qualifier(variable, tok::kw_in) ? ParameterDirection::inout
                                                                       : ParameterDirection::out;
    const Index first_use = size_of(shader_.uses);
    if (variable.initialiser != none)
        initialise(variable);

    Index index = redeclared_by(variable);
    if (index != none) {
        Variable& earlier = shader_.variables[index];
        earlier.declaration = declaration;
        earlier.declarator = variable.declarator;
        earlier.initialiser = variable.initialiser;
        earlier.type.array_size = variable.type.array_size;
    } else {
        index = size_of(shader_.variables);
        shader_.variables.push_back(variable);
        if (variable.storage != Storage::member && variable.token != none)
            make_visible(index, declarator.tokens.end);
    }
    mark_feeding(first_use, index);
    return index;
}

/// A built-in may be declared again for its qualifiers, and a global array for its size.
Index Resolver::redeclared_by(const Variable& variable) {
    if (variable.storage < Storage::global || variable.storage == Storage::member)
        return none;
    if (const BuiltIn* built_in = find_built_in(variable.name, shader_.stage))
        return variable.storage == Storage::global && variable.initialiser != none
                   ? none
                   : mention(*built_in, variable.token);
    const Symbol* symbol = find_symbol(variable.name);
    if (!symbol || symbol->variable == none || variable.type.array_size == 0)
        return none;
    const Variable& earlier = shader_.variables[symbol->variable];
    const bool is_same = earlier.type.array_size < 0 && earlier.storage == variable.storage &&
                         earlier.block == none && element_of(earlier.type) == element_of(variable.type);
    return is_same ? symbol->variable : none;
}

void Resolver::initialise(Variable& variable) {
    const Expression& value = resolve_expression(variable.initialiser);
    expect(variable.initialiser, variable.type, ValueContext::initialiser);
    if (variable.type.array_size != 0 && value.type.array_size > 0 && value.type.base != BaseType::unknown &&
        variable.type.base != BaseType::unknown && value.conversion == Conversion::none)
        variable.type = value.type;
    variable.is_constant = !value.is_runtime && shader_.has_qualifier(variable, tok::kw_const);
    const BaseType base = variable.type.base;
    if (variable.is_constant && base >= BaseType::boolean && base <= BaseType::unsigned_integer)
        variable.value = value.value;
}

void Resolver::declare_function(Declaration& declaration) {
    const Index name = declaration.declarators[0].name;
    const Index outer = std::exchange(function_, none);
    const std::size_t scope = visible_.size();
    Function declared{shader_.text(name), {declaration.type}};
    for (const Index parameter : declaration.parameters) {
        resolve_declaration(parameter, Storage::parameter);
        const Index variable = shader_.declarations[parameter].variables[0];
        declared.parameters.push_back(variable);
        declared.signature.parameters.push_back(
            {shader_.variables[variable].type, shader_.variables[variable].direction});
    }

    std::vector<Index>& overloads = overloads_[declared.name];
    const auto same = std::ranges::find_if(overloads, [&](Index overload) {
        return std::ranges::equal(shader_.functions[overload].signature.parameters,
                                  declared.signature.parameters, {}, &Signature::Parameter::type,
                                  &Signature::Parameter::type);
    });
    declaration.function = same != overloads.end() ? *same : size_of(shader_.functions);
    if (same == overloads.end()) {
        shader_.functions.push_back(declared);
        if (overloads.size() < limits::shader_overloads)
            overloads.push_back(declaration.function);
        else if (!std::exchange(shader_.failed, true))
            diagnostics_.error("limit"_code, shader_.where(name),
                               fmt::format("more than {} functions are called '{}'", limits::shader_overloads,
                                           declared.name));
        shader_.functions[overloads[0]].is_overloaded = shader_.functions.back().is_overloaded =
            overloads.size() > 1;
    }
    Function& function = shader_.functions[declaration.function];
    function.name_tokens.push_back(name);
    if (declaration.body != none) {
        function.parameters = declared.parameters;
        function.body = declaration.body;
        for (const Index parameter : declared.parameters)
            shader_.variables[parameter].function = declaration.function;
        if (declared.name == "main")
            shader_.main = declaration.function;
        function_ = declaration.function;
        resolve_statement(declaration.body);
    }
    close_scope(scope, declaration.tokens.end);
    function_ = outer;
}

} // namespace glibview::glsl

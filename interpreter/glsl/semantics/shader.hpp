#pragma once

#include "glsl/semantics/built_ins.hpp"
#include "glsl/syntax/tree.hpp"

// One shader, with the meaning of each node of its tree. Lint, lowering and the inspector read this, and
// never resolve a name or a type again.
// What is not known is BaseType::unknown or `none`, and is left to the driver.
namespace glibview::glsl {

/// Where a variable lives. The linker sees the storage classes from `input` on.
enum class Storage : std::uint8_t { local, parameter, global, input, output, uniform, buffer, member };

struct Variable {
    std::string_view name;
    Type type;
    Storage storage = Storage::local;
    const BuiltIn* built_in = nullptr; ///< A built-in variable is listed if the shader mentions it.
    Index token = none;                ///< The token of the name, where it is declared or first mentioned.
    Index declaration = none;
    TokenRange declarator; ///< The tokens from the name to the end of the initialiser.
    Index initialiser = none;
    Index function = none;          ///< The function that a local or a parameter belongs to.
    TokenRange scope;               ///< The tokens in which the name is visible.
    Index shadowed_variable = none; ///< The variable of the same name that this one shadows.
    Index block = none; ///< The declaration of the interface block, for a block's member or instance.
    ParameterDirection direction = ParameterDirection::in; ///< Only a parameter has a direction.
    bool is_constant = false;                              ///< True for `const` with a constant initialiser.
    bool is_invariant = false;                             ///< A later `invariant name;` sets this too.
    std::optional<int> value;                              ///< The value of a constant integer.
    Index first_read = none; ///< The first token that reads the variable, in code that main() can reach.
    /// The first token that writes the variable, in code that main() can reach.
    Index first_write = none;

    /// For an input, the output that it is linked to in the stage before. For an output, the input in the
    /// next stage.
    const Variable* linked_variable = nullptr;
    /// True for an input to which the stage before writes nothing of the right type.
    bool is_unwritten_input = false;

    bool is_read() const { return first_read != none; }
    bool is_written() const { return first_write != none; }
};

/// One mention of a variable, other than its declaration.
struct VariableUse {
    Index token = none;
    Index variable = none;
    Index function = none;          ///< The function that holds the use, or none in a global's initialiser.
    Index expression = none;        ///< The whole access, such as `lights[1].color`; none in unparsed code.
    Index assigned_variable = none; ///< The variable that its statement assigns or initialises.
    bool reads = true;
    bool writes = false; ///< In code that didn't parse, a possible write counts too.
    bool is_reachable = false;
};

/// The role of a value, where that role requires a certain type.
enum class ValueContext : std::uint8_t {
    free,
    initialiser,
    assignment,
    result,
    argument,
    operand,
    element,
    condition,
    index
};

struct Expression : syntax::Expression {
    Type type;
    Type expected; ///< The type that the context requires.
    ValueContext context = ValueContext::free;
    Conversion conversion = Conversion::none; ///< The conversion from `type` to `expected`.
    bool is_runtime = false;                  ///< True if this is known not to be a constant expression.
    Index parent = none;
    Index use = none;      ///< For a name, or a member or element of one, the use of its variable.
    Index caller = none;   ///< The function that holds the expression.
    Index function = none; ///< The user's function that a call calls.
    const BuiltInFunction* built_in = nullptr; ///< The built-in function that a call calls.
    std::optional<int> value;                  ///< The value of a constant integer.

    bool calls(std::string_view built_in_name) const { return built_in && built_in->name == built_in_name; }
};

struct Declaration : syntax::Declaration {
    Storage storage = Storage::local;
    Type type; ///< The type that is written before the declarators.
    /// A variable for each declarator, or none where it wasn't resolved.
    /// A function's declaration has no variables.
    std::vector<Index> variables;
    Index function = none; ///< The function that is declared.
    Index caller = none;   ///< The function that holds the declaration.
};

struct Statement : syntax::Statement {
    Index function = none;
    /// The variables that the statement declares or writes, in order, without those of its children. Passing
    /// one as an `out` argument writes it.
    Indices assigned;
};

/// A prototype and its definition are one Function.
struct Function {
    std::string_view name;
    Signature signature;
    std::vector<Index> name_tokens;
    std::vector<Index> parameters; ///< Indices of variables.
    Index body = none;             ///< A block statement.
    bool is_overloaded = false;
    bool is_reachable = false; ///< True if main() can call the function.
};

struct Shader : syntax::Parsed {
    scene::Stage stage = scene::Stage::vertex;
    std::vector<Expression> expressions; ///< Operands come before what they are part of.
    std::vector<Declaration> declarations;
    std::vector<Statement> statements; ///< Children come before their parents.
    std::vector<Variable> variables;
    std::vector<VariableUse> uses; ///< In the order of their tokens.
    std::vector<Function> functions;
    Index main = none;
    /// True if a vertex input is fed when its name only suggests an attribute.
    bool guesses_names = false;

    std::vector<std::unique_ptr<TypeDefinition>> definitions;
    std::vector<std::pair<Index, Type>> structure_mentions; ///< Each token that names a structure.
    std::vector<Index> shadowed_calls;           ///< Calls of a function whose name a variable shadows.
    std::map<std::string_view, Index> built_ins; ///< The variables mentioned, by their `gl_` names.

    /// The stages that feed this one and that it feeds, if any.
    const Shader* producer = nullptr;
    const Shader* consumer = nullptr;

    const Expression& operand(const Expression& whole, std::size_t i) const {
        return expressions[whole.operands[i]];
    }
    /// Returns the expression inside any brackets.
    const Expression& ungrouped(Index expression) const;
    /// The variable that a name, or a member or element of one, belongs to; or none.
    Index variable_of(const Expression& access) const {
        return access.use == none ? none : uses[access.use].variable;
    }
    /// The 1 of `gl_FragData[1].rgb`, if the variable is an array and the index a constant.
    std::optional<int> element_used(const VariableUse& use) const;
    bool is_reachable(const Expression& part) const {
        return part.caller == none || functions[part.caller].is_reachable;
    }

    /// The token of a qualifier, or none.
    Index find_qualifier(const Declaration& declaration, tok::Kind qualifier) const;
    bool has_qualifier(const Variable& variable, tok::Kind qualifier) const;
    /// The n of a declared variable's `layout(name = n)`.
    std::optional<int> layout_value(const Variable& variable, std::string_view name) const;
    /// An item of `layout(...) in;` or `layout(...) out;`.
    const syntax::LayoutItem* find_stage_layout(Storage storage, std::string_view name) const;
    const Variable* find_built_in(std::string_view name) const;
    bool feeds_fragments() const { return consumer != nullptr && consumer->stage == scene::Stage::fragment; }
};

const syntax::LayoutItem* find_layout(const Declaration& declaration, std::string_view name);

/// True for a variable that the user declared with this storage, outside any interface block.
bool is_user_variable(const Variable& variable, Storage storage);

/// True for a name, a call or a member that has no known declaration.
bool is_unknown_name(const Shader& shader, const Expression& expression);

/// The type of `left symbol right`. The type is unknown where GLSL allows no such operation.
Type binary_type(tok::Kind symbol, const Type& left, const Type& right);

/// The semantic pass. With `gstap`, names such as aVertex stand for the built-ins.
std::unique_ptr<Shader> resolve(syntax::Tree tree, scene::Stage stage, bool gstap, Diagnostics& diagnostics);

} // namespace glibview::glsl

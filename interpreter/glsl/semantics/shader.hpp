#pragma once

#include "glsl/semantics/built_ins.hpp"
#include "glsl/syntax/tree.hpp"

// One shader, with the meaning of each node of its tree. Lint, lowering and the inspector read this, and work
// out no name or type again. What is not known is BaseType::unknown or `none`, and is left to the driver.
namespace glibview::glsl {

/// Those after `global` are the ones that the linker sees, and their members.
enum class Storage : std::uint8_t { local, parameter, global, input, output, uniform, buffer, member };

struct Variable {
    std::string_view name;
    Type type;
    Storage storage = Storage::local;
    const BuiltIn* built_in = nullptr; ///< A built-in variable is listed if the shader mentions it.
    Index token = none;                ///< Its name where it is declared, or first mentioned.
    Index declaration = none;
    TokenRange declarator; ///< From its name to the end of its initialiser.
    Index initialiser = none;
    Index function = none; ///< Of a local or a parameter.
    TokenRange scope;      ///< Where its name is known.
    Index hides = none;    ///< The variable that had its name until then.
    Index block = none;    ///< The declaration of the interface block that it is a member or the instance of.
    Passing passing = Passing::in; ///< Of a parameter.
    bool is_constant = false;      ///< `const`, with a constant initialiser.
    bool is_invariant = false;     ///< Also by a later `invariant name;`.
    std::optional<int> value;      ///< Of a constant integer.
    Index first_read = none;       ///< The first token that reads it in code that main() can reach.
    Index first_write = none;      ///< Likewise.

    /// Of an input, the output that it is linked to in the stage before; and the other way round.
    const Variable* partner = nullptr;
    bool is_unfed = false; ///< An input for which that stage writes nothing of its type.

    bool is_read() const { return first_read != none; }
    bool is_written() const { return first_write != none; }
};

/// One mention of a variable, other than its declaration.
struct Use {
    Index token = none;
    Index variable = none;
    Index function = none;   ///< none in a global's initialiser.
    Index expression = none; ///< The whole access, such as `lights[1].color`; none in unparsed code.
    Index feeds = none;      ///< The variable that its statement assigns or initialises.
    bool reads = true;
    bool writes = false; ///< Or may, in code that is not understood.
    bool is_reachable = false;
};

/// Where a value stands, if that asks for a type.
enum class Place : std::uint8_t {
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
    Type expected; ///< By its place.
    Place place = Place::free;
    Conversion conversion = Conversion::none; ///< From `type` to `expected`.
    bool is_runtime = false;                  ///< It is known to be no constant expression.
    Index parent = none;
    Index use = none;      ///< Of the variable that a name, or a member or element of one, belongs to.
    Index caller = none;   ///< The function that it stands in.
    Index function = none; ///< The user's function that a call calls.
    const BuiltInFunction* built_in = nullptr; ///< Or else this one.
    std::optional<int> value;                  ///< Of a constant integer.

    bool calls(std::string_view built_in_name) const { return built_in && built_in->name == built_in_name; }
};

struct Declaration : syntax::Declaration {
    Storage storage = Storage::local;
    Type type;                    ///< What stands before the declarators.
    std::vector<Index> variables; ///< One for each declarator, except of a function. One not found is none.
    Index function = none;        ///< That it declares.
    Index caller = none;          ///< The function that it stands in.
};

struct Statement : syntax::Statement {
    Index function = none;
    /// The variables that it declares or writes, in order, without those of its children. Passing one as an
    /// `out` argument writes it.
    Indices assigned;
};

/// A prototype and its definition are one Function.
struct Function {
    std::string_view name;
    Signature signature;
    std::vector<Index> name_tokens;
    std::vector<Index> parameters; ///< Variables.
    Index body = none;             ///< A block.
    bool is_overloaded = false;
    bool is_reachable = false; ///< From main().
};

struct Shader : syntax::Parsed {
    Stage stage = Stage::vertex;
    std::vector<Expression> expressions; ///< Operands come before what they are part of.
    std::vector<Declaration> declarations;
    std::vector<Statement> statements; ///< Children come before their parents.
    std::vector<Variable> variables;
    std::vector<Use> uses; ///< In the order of their tokens.
    std::vector<Function> functions;
    Index main = none;
    bool guesses_names = false; ///< An input with a likely name is fed.

    std::vector<std::unique_ptr<Definition>> definitions;
    std::vector<std::pair<Index, Type>> structure_mentions; ///< Each token that names a structure.
    std::vector<Index> hidden_calls;                        ///< Where a variable has the function's name.
    std::map<std::string_view, Index> built_ins; ///< The variables mentioned, by their `gl_` names.

    /// The stages that feed this one and that it feeds, if any.
    const Shader* producer = nullptr;
    const Shader* consumer = nullptr;

    const Expression& operand(const Expression& whole, std::size_t i) const {
        return expressions[whole.operands[i]];
    }
    /// Without any brackets around it.
    const Expression& ungrouped(Index expression) const;
    /// The variable that a name, or a member or element of one, belongs to; or none.
    Index variable_of(const Expression& access) const {
        return access.use == none ? none : uses[access.use].variable;
    }
    /// The 1 of `gl_FragData[1].rgb`, if the variable is an array and the index a constant.
    std::optional<int> element_used(const Use& use) const;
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
    bool feeds_fragments() const { return consumer != nullptr && consumer->stage == Stage::fragment; }
};

const syntax::LayoutItem* find_layout(const Declaration& declaration, std::string_view name);

/// A variable that the user declared with this storage, outside any interface block.
bool is_plain(const Variable& variable, Storage storage);

/// A name, a call or a member that nothing known declares.
bool is_unknown_name(const Shader& shader, const Expression& expression);

/// The type of `left symbol right`. Unknown where GLSL gives none.
Type binary_type(tok::Kind symbol, const Type& left, const Type& right);

/// The semantic pass. With `gstap`, aVertex and its kin stand for the built-ins.
std::unique_ptr<Shader> resolve(syntax::Tree tree, Stage stage, bool gstap, Diagnostics& diagnostics);

} // namespace glibview::glsl

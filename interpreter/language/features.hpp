#pragma once

#include "language/workspace.hpp"

#include <glm/glm.hpp>

// What an editor can ask about a document. An offset counts bytes, and is at most the length of the text. All
// answers are plain text, with no markup. Each function is in the file of features/ that has its name.
namespace glibview::language {

struct Hover {
    Location where;
    std::vector<std::string> code; ///< A declaration, or the signatures of a function or a command.
    std::vector<std::string> paragraphs;
};

std::optional<Hover> hover(const Document& document, std::size_t offset);

/// What a completion, an entry of the outline or a coloured token is.
enum class Category {
    keyword,
    command,
    type,
    structure,
    function,
    macro,
    variable,
    parameter,
    constant,
    uniform,
    input,
    output,
    member,
    value, ///< A word that an argument can be, such as "on".
    file,
    folder,
    block, ///< A Program, an object, a loop or a camera.
    number,
    comment,
};

Category category_of(SymbolKind kind);

struct Completion {
    std::string label; ///< The text to insert.
    Category category = Category::variable;
    std::string detail; ///< A type or a signature.
    std::string documentation;
    int rank = 0; ///< A lower rank comes first.
};

struct Completions {
    Location replaced; ///< The start of the word that has been typed so far.
    std::vector<Completion> items;
    bool is_incomplete = false; ///< True if typing more may bring other items, as for a swizzle.
};

Completions complete(const Workspace& workspace, const Document& document, std::size_t offset);

struct CallSignature {
    std::string label;
    std::vector<std::pair<std::size_t, std::size_t>> parameters; ///< Where each starts and ends in the label.
    std::string documentation;
};

struct SignatureHelp {
    std::vector<CallSignature> signatures;
    std::size_t active_signature = 0;
    std::size_t active_parameter = 0;
};

/// The signatures of the function, constructor, macro or command whose arguments are being typed.
std::optional<SignatureHelp> signature_help(const Document& document, std::size_t offset);

/// From a use, its declaration. From a declaration, those that go with it in the other stages and in the
/// scene. From a file's name, that file.
std::vector<Location> definitions(const Workspace& workspace, const Document& document, std::size_t offset);

/// A symbol's group, and the analysis that it is in.
struct SymbolGroup {
    std::shared_ptr<const Analysis> analysis;
    std::size_t group = 0;
};

/// The group of the name at `offset`, and the groups of all other scenes that share a place with it.
std::vector<SymbolGroup> groups_at(Workspace& workspace, const Document& document, std::size_t offset);

/// Each place of those groups, once. The `symbol` of an occurrence is not meaningful here.
std::vector<Occurrence> references(std::span<const SymbolGroup> groups);

/// The name at `offset`, or the reason why it can't be renamed.
Result<Location> prepare_rename(const Document& document, std::size_t offset);

/// Renames in every stage, included file and scene. It refuses a name that would change what the code means.
Result<Fix> rename(Workspace& workspace, const Document& document, std::size_t offset,
                   const std::string& name);

/// A place where a scene or a shader names another file.
struct FileLink {
    Location where; ///< The name, with any quotes.
    Path target;    ///< The file that the name leads to, or the place where a missing file should be.
    bool exists = false;
    std::string suffix = {}; ///< What follows the file's name, such as "#BUFFER_0".
};

/// The text needn't be open, and no scene is loaded for it. These two are in file_names.cpp.
std::vector<FileLink> file_links(const Workspace& workspace, const Source& text, load::TextKind kind);

/// The edits that keep every name in the project leading to the same file, once `from` has been moved to
/// `to`.
Fix rename_file(const Workspace& workspace, const Path& from, const Path& to);

struct OutlineEntry {
    std::string name;
    Category category = Category::variable;
    std::string detail;
    Location extent;
    Location name_place; ///< It is inside `extent`.
    std::vector<OutlineEntry> children;
};

std::vector<OutlineEntry> outline(const Document& document);

/// A colour that is written as plain numbers.
struct ColorSwatch {
    Location where;
    glm::vec4 color{1};
    std::vector<Location> numbers; ///< One for a grey, or else three or four.
    double full_scale = 1;         ///< The number that stands for full brightness.
};

std::vector<ColorSwatch> color_swatches(const Document& document);

/// The text for `swatch.where` that gives another colour. Only the numbers change.
std::string recolored(const ColorSwatch& swatch, glm::vec4 color);

struct SemanticToken {
    std::size_t offset = 0;
    std::size_t length = 0; ///< A comment may span several lines.
    Category category = Category::variable;
    bool is_declaration = false;
    bool is_built_in = false;
};

/// Every word, number and comment that has a colour, in order and without overlaps.
std::vector<SemanticToken> semantic_tokens(const Document& document);

struct Action {
    Fix fix;
    std::optional<Path> new_file; ///< A file to make before the edits.
};

/// "Add a slider for this", or a checkbox or a colour picker, for the uniform at `offset`.
std::vector<Action> control_actions(const Workspace& workspace, const Document& document, std::size_t offset);

} // namespace glibview::language

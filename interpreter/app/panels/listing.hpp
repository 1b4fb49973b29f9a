#pragma once

#include "app/panels/parts.hpp"

namespace glibview::app {

/// A value that a line of the shader had at the pin.
struct ListedValue {
    std::string prefix;            ///< What stands before the value, such as "n = " or "return ".
    std::vector<std::string> rows; ///< One text, or for a matrix, one for each row.
    std::string exact;             ///< The declaration and all of the digits, on several lines.
    /// The most characters that a value of this type takes. A layout that uses this doesn't jump as a slider
    /// moves.
    std::size_t most_characters = 0;
    std::optional<glm::vec3> swatch; ///< Set for a value that seems to be a colour.
    bool is_finite = true;
    bool is_watched = false; ///< The scene is painted with this value.
    Command command;         ///< Paints the scene with the value, or stops doing so.
};

struct ListedLine {
    std::string code;
    bool has_statements = false;
    bool is_skipped = false; ///< The line didn't run.
    std::string runs;        ///< Such as "×12", for a line that ran more than once.
    std::vector<ListedValue> values;
};

struct ListedFile {
    Path file;
    std::string name;
    std::vector<ListedLine> lines; ///< The lines, from line 1.
};

/// One run of a shader, line by line.
struct ListingModel {
    std::vector<ListedFile> files; ///< The shader; then each included file that has code or values.
    Place main;
};

/// Null if there is nothing to list. The model is made again only when it has changed.
std::shared_ptr<const ListingModel> listing_model(Document& document);

} // namespace glibview::app

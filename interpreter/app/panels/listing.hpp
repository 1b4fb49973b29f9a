#pragma once

#include "app/panels/parts.hpp"

namespace glibview::glsl {
struct WatchedValue;
}

namespace glibview::app {

/// A value that a line of the shader had at the pin.
struct ListedValue {
    std::string prefix;            ///< What stands before the value, such as "n = " or "return ".
    std::vector<std::string> rows; ///< One text, or for a matrix, one for each row.
    std::string exact;             ///< The declaration and all of the digits, on several lines.
    std::string geometry; ///< A vector's space, kind and length, as whole sentences. It may be empty.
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
    /// While the cost is painted, the line's share of all the statements that ran, from 0 to 1, and as "34%".
    float cost_share = 0;
    std::string cost;
};

struct ListedFile {
    Path file;
    std::string name;
    std::vector<ListedLine> lines; ///< The lines, from line 1.
    int current_line = 0;          ///< The line that the debugger is at, or 0 if that is not in this file.
};

/// One run of a shader, line by line. While the user is stepping, the values are the latest at that place.
struct ListingModel {
    std::vector<ListedFile> files; ///< The shader; then each included file that has code or values.
    Place main;
    std::string cost; ///< While the cost is painted, such as "412 statements ran".
};

/// The colour of a value that seems to be one.
std::optional<glm::vec3> swatch_of(const glsl::WatchedValue& value);

/// Null if there is nothing to list. The model is made again only when it has changed.
std::shared_ptr<const ListingModel> listing_model(Document& document);

} // namespace glibview::app

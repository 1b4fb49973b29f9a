#pragma once

#include "app/commands.hpp"
#include "base/location.hpp"

// The parts that several panels' models are made of.
namespace glibview::app {

struct Document;
struct Workspace;

/// A range of a file's text. Lines and columns count from 1, and are 0 for a whole file.
struct Place {
    Path file; ///< Empty if the range is in no file.
    int line = 0;
    int column = 0; ///< Columns count code points.
    int end_line = 0;
    int end_column = 0; ///< The end is the position just after the last character.
    std::string label;  ///< The place as in "oval.glib:13".
};

Place place_of(const Location& where);

struct MenuItem {
    std::string label;
    std::string group; ///< The title of the items that it stands among. It may be empty.
    bool is_chosen = false;
    Command command; ///< What to send when the user chooses it.
};

/// A choice of one among several, for a drop-down list or a row of buttons. With no items, it is not shown.
struct Menu {
    std::string shown; ///< The text of the closed menu.
    std::vector<MenuItem> items;

    /// Adds an item, and shows its label if it is the chosen one.
    void add(std::string label, bool is_chosen, Command command, std::string group = "");
};

struct SliderModel {
    SliderId id;
    double value = 0;
    double fraction = 0; ///< The knob's place along the track, from 0 to 1. The scale may be logarithmic.
    double min = 0;      ///< The value at the track's start, which may be above `max`.
    double max = 1;
    bool is_integer = false;
    std::optional<double> mark; ///< The place of the file's own value.
};

/// The model of a slider that the document has.
SliderModel slider_model(const Document& document, const SliderId& id);

/// A colour as a screen can show it. NaN becomes 0.
glm::vec3 swatch_color(glm::vec3 color);

} // namespace glibview::app

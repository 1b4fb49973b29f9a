#pragma once

#include "cpp/program.hpp"

#include <set>

namespace glibview::load {

/// The text of the .glib for a C++ program. It knows which place of the program each command came from, so
/// that messages can point there.
class SceneWriter {
public:
    /// The parts of the file, in order.
    enum class Section { settings, variables, camera, textures, body };

    /// `notes` must outlive this object.
    SceneWriter(const cpp::Program& program, Source opened, Diagnostics& notes);

    /// Adds whole lines. A null `where` stands for the whole program.
    void add(Section section, std::string lines, const Location& where = {});
    void note(const Location& where, std::string message);

    /// A known number, as a command's argument: "0.5", or "$(2 * Timer)".
    std::string argument(const cpp::Number& number);
    /// Makes a Variable for a number that could not be read, and returns the argument that stands for it.
    std::string slider_argument(const std::string& stem, const std::string& slider, const Location& where);
    /// The Keytimes command that animates `name` along a curve.
    std::string keytimes_command(std::string_view name, const cpp::KeyedCurve& curve);

    std::size_t size_bytes() const { return size_bytes_; }
    std::string text() const;
    /// Builds the scene from text(), with each of its places moved to the program.
    scene::Scene build();

private:
    struct Chunk {
        std::string lines;
        Location where;
    };

    std::vector<Chunk> all_chunks() const;
    std::string expression(const cpp::Number& number);
    std::string clock_expression(const cpp::Clock& clock) const;
    std::string new_variable(const std::string& stem);

    Source opened_;
    Diagnostics& notes_;
    double period_seconds_ = 0; ///< The Timer's period, or 0 if nothing in the program repeats.
    std::array<std::vector<Chunk>, 5> sections_;
    std::size_t size_bytes_ = 0;
    std::map<std::string, int> variable_counts_;
    std::map<std::string, std::string> arguments_; ///< The Variable for each curve and each unread number.
};

/// Writes a constant with the fewest digits that give the same float.
std::string number_text(double number);

/// The least and the greatest value of a curve's keys.
std::pair<double, double> range_of(const cpp::KeyedCurve& curve);

} // namespace glibview::load

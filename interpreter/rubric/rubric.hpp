#pragma once

// rubric/ gives a hand-in its score. Right answers to one assignment differ in colour, shape, camera and
// light, so comparing with a reference picture would fail them all. A rubric instead keeps the student's
// shaders and values, draws them on a *stage* of the instructor's, changes one uniform at a time, and
// compares the student's own pictures with each other. So it holds no solution, and can be given to the
// students.
//
//     auto rubric = read_rubric(files, "rubric.toml", {}, diagnostics);
//     Assessment assessment(rubric, {.path = "oval.glib"});
//
// read/ turns the TOML file into the plain data below. measures/ turns pictures into numbers, such as how
// many spots they have. assess/ asks an engine for the pictures, and decides each criterion; start there with
// assess/assessment.hpp. The result is a Score (score.hpp). Nothing here waits or touches the disk, so the
// command line, the window and the page all get their scores from this code.

#include "glib/expression.hpp"
#include "rubric/measures/region.hpp"
#include "scene/scene.hpp"

namespace glibview::rubric {

struct Measure;

/// The name of the rubric that lies beside a scene.
inline constexpr std::string_view usual_rubric_name = "rubric.toml";
/// The title of a rubric that gives none.
inline constexpr std::string_view default_title = "Rubric";

/// A uniform that the rubric sets.
struct RubricUniform {
    std::vector<std::string> names; ///< The rubric's own name, and then the others, best first.
    bool is_optional = false;       ///< True if a right answer may lack it.
};

struct Setting {
    /// A `factor` multiplies the value so far. A `place` goes from 0 to 1 through the student's own range.
    enum class Kind { value, factor, place };

    std::size_t uniform = 0;
    Kind kind = Kind::value;
    scene::Value numbers; ///< Only a `value` can have more than one.
};

/// Changes to how a picture is drawn. A field that is unset changes nothing.
struct PictureSetup {
    std::optional<Source> stage; ///< A .glib, or null for the student's own scene.
    std::optional<scene::FileName> texture;
    std::optional<double> seconds;
    std::vector<Setting> settings;
};

struct RubricPicture {
    std::string name;
    std::optional<std::size_t> parent; ///< The earlier picture that this one starts from.
    PictureSetup setup;
    /// If a criterion doesn't pass, it is tried again with each of these applied after `setup`.
    std::vector<PictureSetup> alternatives;
};

/// One use of a measure, such as `difference(plain, noisy, middle)`.
struct MeasureCall {
    const Measure* measure = nullptr;
    std::size_t node = 0; ///< The call's index in Condition::nodes.
    std::vector<std::size_t> pictures;
    Region region;
    std::string variable; ///< The shader's variable that `probe` reads.
    std::size_t component = 0;
};

/// An expression about pictures that is true or false, such as `spots(dots) >= 4`.
struct Condition {
    Location where;
    glib::ParsedExpression nodes;
    std::vector<MeasureCall> calls;
};

struct Criterion {
    std::string name;
    double points = 0;
    std::string hint;
    std::vector<std::size_t> needs; ///< Earlier criteria that must pass first.
    std::vector<Condition> requirements;
    /// If a requirement is not met but one of these is true, a person decides.
    std::vector<Condition> review_conditions;
    std::vector<Code> forbidden_codes;
    /// The pictures that the requirements measure, and any more to show, in order.
    std::vector<std::size_t> pictures;

    /// A criterion that checks nothing is always for a person to judge.
    bool is_manual() const { return requirements.empty() && forbidden_codes.empty(); }
};

struct Rubric {
    std::string title;
    int picture_side_pixels = 256;
    std::vector<RubricUniform> uniforms;
    /// Uniforms that are known not to be one of `uniforms` under another name, such as those of the light.
    std::vector<std::string> unrelated_uniforms;
    std::vector<RubricPicture> pictures; ///< One without a parent always has a stage.
    std::size_t overview_picture = 0;    ///< The picture in which a whole class is shown side by side.
    std::vector<Criterion> criteria;

    Path path;
    std::vector<Path> stage_files;
    std::vector<Path> asset_files; ///< The models and textures that the stages and the pictures name.

    double possible_points() const;
    /// The pictures that have alternatives, among those that a criterion uses and those that they start from.
    std::vector<std::size_t> pictures_with_alternatives(const Criterion& criterion) const;
};

/// Reads a rubric with its stages. It is null if there is an error, and `diagnostics` then says where.
/// `assets` are more folders in which to look for the stages' models and textures.
std::shared_ptr<const Rubric> read_rubric(const Files& files, const Path& path, std::span<const Path> assets,
                                          Diagnostics& diagnostics);

} // namespace glibview::rubric

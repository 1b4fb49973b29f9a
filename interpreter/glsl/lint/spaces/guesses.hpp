#pragma once

#include "glsl/lint/spaces/space_context.hpp"

// The edits that the checks of spaces propose. Private to lint/spaces/.
namespace glibview::glsl::spaces {

inline constexpr std::string_view vector_on_the_left =
    "the vector is on the left of the matrix, so it is multiplied by the transpose";

/// New text for an expression.
struct Rewrite {
    ValueId at = none;
    std::string text;
    /// How tightly the text's outermost operator binds, which decides whether it needs brackets.
    enum class Form { primary, product, sum } form = Form::primary;
};

/// Collects the guesses at one conflict.
class GuessList {
public:
    /// Each guess has `related` too, unless that is where the guess is.
    GuessList(const SpaceContext& context, RelatedPlace related)
        : context_(context), related_{std::move(related)} {}

    void relate(RelatedPlace place) { related_.push_back(std::move(place)); }
    /// Adds a guess, unless the text can't be edited there. The advice is appended to `problem`.
    void add(const Code& code, const Rewrite& rewrite, const std::string& problem,
             Severity severity = Severity::warning);
    std::vector<Diagnostic> take() { return std::move(guesses_); }

private:
    const SpaceContext& context_;
    std::vector<RelatedPlace> related_;
    std::vector<Diagnostic> guesses_;
};

/// The edit for a rewrite, with any declaration that the new text needs. Empty if it can't be made safely.
std::vector<Fix> fix_for(const SpaceContext& context, const Rewrite& rewrite);

/// The text of a vector's first three components: "n" for `vec4(n, 0.)`.
std::string xyz_text(const SpaceContext& context, ValueId vector);

/// True if the value has an expression of its own that is read, and so can be replaced.
bool is_rewritable(const SpaceContext& context, ValueId id);

/// Replaces a product with `xyz`, a vec3. For a vec4, it replaces the `.xyz` or vec3() around it if there is
/// one.
Rewrite rewrite_as_vec3(const SpaceContext& context, ValueId product, const std::string& xyz,
                        std::string_view w);

/// The text of a matrix between two spaces, for use in the stage of `at`. It is empty if there is none.
std::string matrix_text(const SpaceContext& context, ValueId at, Space from, Space to, int size);
std::string normal_matrix_text(const SpaceContext& context, ValueId at, Space from, Space to);

/// Makes a matrix product lead from one space to another, or leaves the matrix out if the two are the same.
Rewrite retarget(const SpaceContext& context, ValueId product, Space from, Space to);

/// Adds the guesses that would bring `vector` from the space `wrong` into `wanted`. `use` ends the sentence.
void guess_conversions(const SpaceContext& context, GuessList& guesses, ValueId vector, Space wrong,
                       Space wanted, const std::string& use);

} // namespace glibview::glsl::spaces

#pragma once

#include "glsl/semantics/program.hpp"
#include "glsl/semantics/shader.hpp"

#include <set>

// Chooses the expressions that are recorded while a bad value is followed back to its origin.
//
// A driver inlines every call. A hash function at the bottom of a ray marcher may have hundreds of copies, so
// recording its expressions would take gigabytes to compile. The search cares about only one of those calls.
// So each call that is looked into gets a copy of its function, and only the copies are recorded. The focus
// starts at main() and the calls nearest to it, and widens where the search runs out of values.
namespace glibview::glsl {

class SearchFocus {
public:
    /// `program` must outlive this object, and all that it returns.
    SearchFocus(std::shared_ptr<const ShaderProgram> program, scene::Stage stage);

    /// The program to instrument. It means the same as the original.
    const std::shared_ptr<const ShaderProgram>& program() const { return unfolded_; }
    /// The expressions of that program to record, in increasing order.
    const std::vector<Index>& operands() const { return operands_; }

    /// Takes in an expression of program() that was not recorded, or the function that a recorded call
    /// calls. Returns false if nothing more can be recorded there.
    bool widen(Index expression);

private:
    /// The calls that lead from main() to a function, as tokens of the original shader.
    using CallPath = std::vector<Index>;

    const Shader& original() const { return *original_->shaders[stage_]; }
    const Shader& unfolded() const { return *unfolded_->shaders[stage_]; }
    Index function_at(const CallPath& path) const;
    void open_calls(const CallPath& first);
    void open_expressions(Index function, Index last_token);
    void open_every_copy(Index function);
    void unfold();
    void choose_operands();

    std::shared_ptr<const ShaderProgram> original_;
    scene::Stage stage_;
    /// For each original function, the tokens of its calls with the functions that they call, and the number
    /// of its expressions.
    std::vector<std::map<Index, Index>> calls_;
    std::vector<std::size_t> sizes_;

    std::set<CallPath> open_paths_;
    std::set<Index> open_tokens_; ///< The original tokens of expressions that are recorded in every copy.

    std::shared_ptr<const ShaderProgram> unfolded_;
    std::vector<Index> original_tokens_; ///< For each token of the unfolded shader, the one that it copies.
    std::map<Index, CallPath> paths_;    ///< The path of each open function of the unfolded shader.
    std::vector<Index> operands_;
};

} // namespace glibview::glsl

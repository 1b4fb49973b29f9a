#pragma once

#include "glsl/semantics/constant_folder.hpp"

namespace glibview::glsl {

/// Upper bounds on the iterations of a shader's loops, found from the text and without running it. A bound is
/// infinite where the text doesn't give one, as for `while (x < 1.)`.
class LoopBounds {
public:
    /// `shader` must outlive this object. Without `uniforms`, a loop that runs up to a uniform has no bound.
    explicit LoopBounds(const Shader& shader, UniformValues uniforms = {});

    /// The statements that are loops and that main() can reach, in the order of the text.
    const std::vector<Index>& loops() const { return loops_; }

    /// Whether the loop steps a counter towards a limit by a constant, so that it ends, however late.
    bool is_counted(Index loop) const;
    /// The most times that the loop's own body runs.
    double trip_count(Index loop) const;
    /// The most iterations of the loop together with all the loops that it holds or calls.
    double nested_iterations(Index loop);
    /// Whether the loop is so short that a compiler may unroll it.
    bool is_short(Index loop);
    /// The most iterations of all loops in one run of the shader.
    double total_iterations();

private:
    /// `for (i = first; i < limit; i += stride)`, or such a loop that counts down. `first` and `limit` are
    /// indices of expressions.
    struct CountedLoop {
        Index counter = none;
        double stride = 0;
        Index first = none;
        Index limit = none;
    };

    /// A loop, or a call of one of the user's functions.
    struct Site {
        TokenRange tokens;
        Index loop = none;
        Index callee = none;
    };

    std::optional<CountedLoop> as_counted(const Statement& loop) const;
    std::optional<double> stride_of(const Expression& step, Index counter) const;
    Index limit_in(Index condition, Index counter, bool rises) const;
    std::optional<double> greatest_value_of(Index expression) const;
    double iterations_in(TokenRange tokens);
    double iterations_of_call(Index function);

    const Shader& shader_;
    ConstantFolder constants_;
    std::vector<Index> loops_;
    std::vector<Site> sites_; ///< The sites are in the order of their first tokens.
    std::map<Index, double> by_loop_;
    std::map<Index, double> by_function_;
    int depth_ = 0;
};

} // namespace glibview::glsl

#pragma once

#include "cpp/gl_recorder.hpp"

namespace glibview::cpp {

/// Follows a program's tree, and records what it would draw. Private to cpp/.
///
/// A condition that is not constant has both of its branches followed, each under a *guard*. An assignment
/// under a guard stores `guard ? new : old`, which is a formula if the guard depends on the clock, and
/// unknown if the guard is. Each variable has one cell, as there is no stack, so a recursive call is not
/// followed.
class Evaluator {
public:
    Evaluator(const Tree& tree, Program& program);

    /// Follows main(), and then the functions that GLUT calls for a frame.
    void follow_program();

private:
    enum class Flow { next, break_, continue_, return_ };

    struct GuardedResult {
        Number guard;
        Value value;
    };

    void follow_frame();
    void call_by_name(std::string_view name, std::vector<Value> arguments = {});
    /// Whether the code that is being followed may run at 0 seconds.
    bool is_live() const { return !guard_.is_known || guard_.value != 0; }
    Location where(const Expression& expression) const { return tree_.where(expression.token); }

    // memory.cpp
    Value* find(const Place& place);
    Value load(const Place& place);
    void store(const Place& place, Value value);
    static Value merged(const Number& guard, Value value, const Value& old);
    Value initial_value(const Type& type, std::span<const Index> dimensions, bool is_zero);
    Value initialised(Value blank, const Value& given);
    Value constructed(const Type& type, std::vector<Value> arguments);
    void declare(Index variable);
    std::vector<Value> pointees(const Value& pointer);

    // evaluate_statements.cpp
    Flow execute(Index statement);
    Flow execute_all(std::span<const Index> statements);
    Flow execute_if(const Number& condition, std::span<const Index> statements);
    Flow execute_loop(const Statement& loop);
    Flow execute_switch(const Statement& choice);
    Value call_function(Index function, std::vector<Value> arguments);

    // evaluate_expressions.cpp
    Value evaluate(Index expression);
    Value evaluate_node(const Expression& expression);
    Value evaluate_if(const Number& condition, Index expression);
    std::vector<Value> evaluate_all(std::span<const Index> expressions);
    Place place_of(Index expression);
    Place place_of_part(const Expression& part);
    Value evaluate_prefix(const Expression& expression);
    Value evaluate_binary(const Expression& expression);
    Value evaluate_assignment(const Expression& expression);
    Value evaluate_call(const Expression& call);
    Index find_function(const Value& callee, std::size_t arguments) const;

    // library.cpp
    void read_buffers(std::span<Value> arguments);
    Value call_library(LibraryCall call);
    std::optional<Value> call_glut(const LibraryCall& call);
    std::optional<Value> call_for_names(const LibraryCall& call);
    std::optional<Value> call_for_text(const LibraryCall& call);
    Value call_unknown(const LibraryCall& call);
    Value call_method(const Expression& member, LibraryCall call);
    Value call_keytimes(int object, std::string name, const LibraryCall& call);
    void record(LibraryCall call, int object = 0);

    const Tree& tree_;
    Program& program_;
    Budget budget_;
    GlRecorder gl_;

    /// One cell for each variable, and a last one that holds a temporary while a part of it is read.
    std::vector<Value> cells_;
    std::vector<bool> is_initialised_;
    std::vector<bool> is_being_called_;
    Number guard_ = Number::integer(1);
    std::vector<GuardedResult> results_; ///< What each return statement of the present function has given.
    int depth_ = 0;

    bool has_clock_started_ = false;
    std::map<std::string_view, Value> callbacks_; ///< The key is a name such as "glutDisplayFunc".
    /// The keys of each Keytimes object. A curve with a key that can't be read has no value here.
    std::map<int, std::optional<std::map<double, double>>> keys_;
    int last_name_ = 0; ///< Objects, textures and display lists are numbered together.
};

/// The evaluator's depth, past which an expression is unknown and a statement is skipped.
inline constexpr int deepest_evaluation = 150;

/// The value of a function of <cmath> or of glm. Returns nothing if the name is not one of those.
std::optional<Value> apply_math(std::string_view name, std::span<const Value> arguments,
                                const Location& where);

} // namespace glibview::cpp

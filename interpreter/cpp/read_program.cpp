#include "cpp/evaluator.hpp"

namespace glibview::cpp {

Evaluator::Evaluator(const Tree& tree, Program& program)
    : tree_(tree), program_(program), gl_(program, budget_), cells_(tree.variables.size() + 1),
      is_initialised_(tree.variables.size()), is_being_called_(tree.functions.size()) {}

void Evaluator::call_by_name(std::string_view name, std::vector<Value> arguments) {
    const auto callback = callbacks_.find(name);
    const Index function =
        find_function(callback != callbacks_.end() ? callback->second : Symbol{name}, arguments.size());
    if (function != none)
        call_function(function, std::move(arguments));
}

void Evaluator::follow_frame() {
    call_by_name("glutIdleFunc");
    call_by_name("glutTimerFunc", {Number::integer(0)});
    gl_.start_frame();
    call_by_name("glutDisplayFunc");
}

void Evaluator::follow_program() {
    // The sample program's names stand in for what main() does not register.
    callbacks_ = {{"glutDisplayFunc", Symbol{"Display"}}, {"glutIdleFunc", Symbol{"Animate"}}};
    execute_all(tree_.globals);
    call_by_name("main");
    if (program_.shader_programs.empty()) {
        for (const std::string_view name : {"InitGraphics", "InitLists", "Reset"})
            call_by_name(name);
    }
    const glm::ivec2 size = program_.window_size.value_or(glm::ivec2(1));
    call_by_name("glutReshapeFunc", {Number::integer(size.x), Number::integer(size.y)});

    has_clock_started_ = true;
    const std::size_t start = budget_.spent();
    follow_frame();
    // What is set after a shape is drawn reaches that shape in the next frame.
    constexpr std::size_t short_frame_steps = 200'000;
    if (budget_.spent() - start < short_frame_steps && !budget_.is_low())
        follow_frame();
    gl_.finish();
    if (budget_.is_used_up())
        note_unread(program_, {tree_.files.front()},
                    "this program does too much for glibview to read all of it");
}

Program read_program(const Source& source, const glsl::IncludeReader& read_include) {
    const Tree tree = parse(preprocess(source, read_include));
    Program program;
    for (const Token& token : tree.tokens) {
        if (token.kind == tok::quoted)
            program.strings.try_emplace(unescaped(token.text), tree.where(token));
    }
    Evaluator(tree, program).follow_program();
    return program;
}

} // namespace glibview::cpp

// The stepper needs no OpenGL, but these tests give it real traces, through the bytes that a client would
// get.

#include "engine/client/wire.hpp"
#include "engine/engine.hpp"
#include "glsl/trace/loop_table.hpp"
#include "glsl/trace/stepper.hpp"
#include "glsl/trace/variables.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace glibview::glsl::stepper_test {
namespace {

using enum Direction;
using testing::ElementsAre;

constexpr std::string_view marcher = R"(uniform int uSteps = 3;
in float vStart;
float half_of(float x) {
    return x / 2.;
}
float map(float t, out int hits) {
    float d = half_of(8. - t);
    hits = int(t);
    return d;
}
void main() {
    float t = vStart;
    int hits;
    for (int i = 0; i < uSteps; i++) {
        float d = map(t, hits);
        if (d > 1.5)
            t += d;
    }
    gl_FragColor = vec4(half_of(t) + half_of(1.), hits, 0., 1.);
})";

class Stepping : public testing::Test {
protected:
    template <class Asked>
    Result<typename Asked::Answer> ask(const Asked& request) {
        return engine::decode_reply(encode(engine_.reply_to(request)))
            .value()
            .template take<typename Asked::Answer>();
    }

    /// The shader's text starts on line 1.
    PipelineTrace trace_of(std::string_view fragment, std::string_view stages = "") {
        folder.write("a.frag", fmt::format("{}\n", fragment));
        folder.write("a.vert",
                     "out float vStart;\nvoid main() {\n    vStart = 0.;\n    gl_Position = gl_Vertex;\n}");
        const Path scene = folder.write(
            "a.glib", fmt::format("Vertex a.vert\n{}Fragment a.frag\nProgram A\nQuadXY 0 1 1 1\n", stages));
        EXPECT_TRUE(ask(engine::LoadScene{.path = scene, .bypass_cache = true}));
        const engine::CompileResult compiled = *ask(engine::CompileScene());
        EXPECT_TRUE(compiled.is_good) << to_string(compiled.diagnostics);
        auto trace =
            ask(engine::TracePixel{{compiled.id, {{8, 8}}}, {.pixel = {2, 3}, .includes_discarded = true}});
        EXPECT_TRUE(trace) << trace.error();
        return std::move(*trace);
    }

    static std::string edited(std::string_view from, std::string_view to) {
        return std::string(marcher).replace(marcher.find(from), from.size(), to);
    }

    static int line(const Stepper& stepper) {
        return stepper.timeline().site_at(stepper.stop()).where.line();
    }

    static std::vector<int> walk(Stepper& stepper, StepKind kind, Direction direction, std::size_t count) {
        std::vector<int> lines;
        while (lines.size() < count) {
            stepper.step(kind, direction);
            lines.push_back(line(stepper));
        }
        return lines;
    }

    static std::vector<std::string> variables(const Stepper& stepper, std::optional<StopIndex> frame = {}) {
        std::vector<std::string> texts;
        for (const ScopedVariable& variable : variables_at(stepper.timeline(), stepper.stop(), frame))
            texts.push_back(variable.value.name + " = " +
                            variable_text(stepper.timeline().trace(), variable.value, 3));
        return texts;
    }

    static ValueRef value(const Stepper& stepper, std::string_view path) {
        const std::vector<ScopedVariable> scope = variables_at(stepper.timeline(), stepper.stop());
        const VariableValue* found = find_variable(scope, path);
        EXPECT_TRUE(found && found->step) << path;
        return {stepper.invocation(), found ? found->step.value_or(0) : 0};
    }

    static double number(const Stepper& stepper, std::string_view path) {
        return stepper.timeline().trace().numbers_of(value(stepper, path).step).at(0);
    }

    /// "file:line" for each writer of a value.
    static std::vector<std::string> writers(const Stepper& stepper, ValueRef of) {
        std::vector<std::string> places;
        for (const ValueRef writer : stepper.provenance().writers_of(of))
            places.push_back(
                file_and_line(stepper.timeline(writer.invocation).trace().site_of(writer.step).where));
        return places;
    }

    static std::vector<std::string> sources(const Stepper& stepper, ValueRef of) {
        std::vector<std::string> texts;
        for (const auto& [name, source] : stepper.provenance().sources_of(of))
            texts.push_back(fmt::format(
                "{} = {}", name, stepper.timeline(source.invocation).trace().numbers_of(source.step).at(0)));
        return texts;
    }

    test::ScratchFolder folder;

private:
    engine::Engine engine_{system::disk()};
};

TEST_F(Stepping, GoesOverIntoAndOutInBothDirections) {
    Stepper stepper(trace_of(marcher));
    EXPECT_EQ(line(stepper), 12);
    EXPECT_THAT(walk(stepper, StepKind::over, forwards, 8), ElementsAre(13, 14, 14, 15, 16, 17, 14, 15));
    EXPECT_THAT(walk(stepper, StepKind::into, forwards, 3), ElementsAre(7, 4, 8));
    EXPECT_THAT(walk(stepper, StepKind::over, backwards, 1), ElementsAre(7));
    EXPECT_THAT(walk(stepper, StepKind::out, forwards, 1), ElementsAre(16));
    EXPECT_THAT(walk(stepper, StepKind::into, backwards, 3), ElementsAre(9, 8, 4));
    EXPECT_THAT(walk(stepper, StepKind::out, backwards, 4), ElementsAre(7, 15, 12, 12));
    EXPECT_THAT(walk(stepper, StepKind::out, forwards, 2), ElementsAre(20, 20));
    EXPECT_EQ(number(stepper, "gl_FragColor"), 3.5);
}

TEST_F(Stepping, RunsToALineAndToABreakpoint) {
    Stepper stepper(trace_of(marcher));
    ASSERT_TRUE(stepper.run_to_line({}, 18)); // The line has only a brace.
    EXPECT_EQ(line(stepper), 19);
    ASSERT_TRUE(stepper.run_to_line({}, 17)); // It has been passed, and ran last in the second iteration.
    EXPECT_EQ(number(stepper, "i"), 1);
    EXPECT_FALSE(stepper.run_to_line({}, 21));
    const auto at_return = [&](StopIndex stop) {
        return stepper.timeline().is_on_line(stop, folder / "a.frag", 9);
    };
    EXPECT_TRUE(stepper.run_until(backwards, at_return) && stepper.run_until(backwards, at_return));
    EXPECT_EQ(number(stepper, "d"), 4);
    EXPECT_FALSE(stepper.run_until(backwards, at_return));
    EXPECT_EQ(stepper.stop(), 0);
}

TEST_F(Stepping, EachFrameOfTheCallStackHasItsVariablesAsTheyWere) {
    Stepper stepper(trace_of(marcher));
    ASSERT_TRUE(stepper.run_to_line({}, 17) && stepper.run_to_line({}, 4));
    const std::vector<StackFrame> stack = stepper.timeline().call_stack(stepper.stop());
    ASSERT_EQ(stack.size(), 3);
    EXPECT_EQ(fmt::format("{}:{} {}:{}", stack[1].function, stack[1].where.line(), stack[2].function,
                          stack[2].where.line()),
              "map:7 main:15");
    const auto with_globals = [](std::vector<std::string> own) {
        own.insert(own.end(), {"vStart = 0", "gl_FragColor = no value yet", "uSteps = 3"});
        return own;
    };
    EXPECT_EQ(variables(stepper), with_globals({"x = 4"}));
    EXPECT_EQ(variables(stepper, stack[1].stop), with_globals({"t = 4", "hits = no value yet"}));
    EXPECT_EQ(variables(stepper, stack[2].stop), with_globals({"t = 4", "hits = 0", "i = 1"}));
    const std::vector<std::size_t> results = stepper.timeline().results_of(stack[2].stop);
    ASSERT_EQ(results.size(), 2);
    EXPECT_THAT(stepper.timeline().trace().numbers_of(results[0]), ElementsAre(2));
}

TEST_F(Stepping, ArraysAndStructuresAreRebuiltFromTheirWrites) {
    Stepper stepper(trace_of(R"(#version 330 compatibility
    struct Ray { vec2 origin; int steps; };
    Ray longer(Ray ray) { return Ray(ray.origin, abs(ray.steps) + 1); }
    Ray longest(Ray ray) { return longer(longer(ray)); }
    void fill(out float x) { x = 9.; }
    void main() {
        float taps[100];
        Ray rays[2];
        for (int i = 0; i < 2; i++) {
            int fresh;
            taps[90 - 81 * i] = float(i);
            rays[i] = longest(Ray(vec2(i), i));
            fresh = 1;
        }
        int n = 1;
        rays[n++].origin.y = 7.;
        fill(taps[80 + n]);
        { int n = 5;
          gl_FragColor = vec4(taps[9] + rays[n - 4].origin.y); }
    })"));
    ASSERT_TRUE(stepper.run_to_line({}, 11) && stepper.run_to_line({}, 11));
    EXPECT_THAT(variables(stepper), testing::IsSupersetOf({"taps = {[90] = 0}", "fresh = no value yet"}));
    ASSERT_TRUE(stepper.run_to_line({}, 19));
    EXPECT_THAT(variables(stepper),
                ElementsAre(testing::EndsWith("[82] = 9, [90] = 0}"),
                            "rays = {{origin = (0, 0), steps = 2}, {origin = (1, 7), steps = 3}}", "n = 5",
                            "gl_FragColor = no value yet"));
    EXPECT_EQ(number(stepper, "taps[9]"), 1);
    EXPECT_THAT(writers(stepper, value(stepper, "taps[82]")), ElementsAre("a.frag:5"));
    EXPECT_EQ(stepper.timeline().depth_at(stepper.stop()), 0);
}

TEST_F(Stepping, ALoopHasARowForEachIteration) {
    Stepper stepper(trace_of(marcher));
    EXPECT_FALSE(loop_table(stepper.timeline(), stepper.stop()));
    ASSERT_TRUE(stepper.run_to_line({}, 17) &&
                stepper.run_to_line({}, 4)); // In a function that the loop calls.
    const Trace& trace = stepper.timeline().trace();
    const LoopTable table = loop_table(stepper.timeline(), stepper.stop()).value_or(LoopTable());
    std::vector<std::string> names;
    for (const Index site : table.columns)
        names.push_back(trace.table.sites[site].name);
    ASSERT_THAT(names, ElementsAre("i", "d", "hits", "if", "t"));
    EXPECT_EQ(table.current_row, 1);
    EXPECT_THAT(column_numbers(trace, table, 0), ElementsAre(0, 1, 2));
    EXPECT_THAT(column_numbers(trace, table, 1), ElementsAre(4, 2, 1));
    EXPECT_THAT(column_numbers(trace, table, 4), ElementsAre(4, 6, testing::IsNan()));
}

TEST_F(Stepping, AnInnerLoopHasOnlyItsPresentRun) {
    Stepper stepper(
        trace_of("void main() {\nint sum = 0;\nfor (int i = 1; i <= 3; i++) {\nint k = 0;\ndo\nsum += 1;\n"
                 "while (++k < i);\n}\ngl_FragColor = vec4(sum);\n}"));
    ASSERT_TRUE(stepper.run_to_line({}, 6) && stepper.run_to_line({}, 6));
    const auto sums = [&](std::size_t level, std::size_t column) {
        return column_numbers(stepper.timeline().trace(),
                              loop_table(stepper.timeline(), stepper.stop(), level).value(), column);
    };
    EXPECT_THAT(sums(0, 0), ElementsAre(2, 3));
    EXPECT_THAT(sums(1, 2), ElementsAre(1, 3, 6));
    EXPECT_FALSE(loop_table(stepper.timeline(), stepper.stop(), 2));
}

TEST_F(Stepping, AValueLeadsBackThroughCallsAndIntoTheStageBefore) {
    Stepper stepper(trace_of(marcher));
    EXPECT_THAT(writers(stepper, value(stepper, "vStart")), ElementsAre("a.vert:3", "a.vert:3", "a.vert:3"));
    ASSERT_TRUE(stepper.run_to_line({}, 17) && stepper.run_to_line({}, 4));
    EXPECT_THAT(sources(stepper, value(stepper, "x")), ElementsAre("t = 4"));
    stepper.step(StepKind::out, forwards);
    EXPECT_THAT(writers(stepper, value(stepper, "t")), ElementsAre("a.frag:17"));
    stepper.go_to(0, std::numeric_limits<StopIndex>::max());
    EXPECT_THAT(writers(stepper, value(stepper, "hits")), ElementsAre("a.frag:8"));
    EXPECT_THAT(sources(stepper, value(stepper, "gl_FragColor")),
                ElementsAre("hits = 6", "half_of(t) = 3", "half_of(1.) = 0.5"));
    EXPECT_THAT(sources(stepper, value(stepper, "t")), ElementsAre("t = 4", "d = 2"));
    stepper.go_to(stepper.provenance().writers_of(value(stepper, "vStart")).at(2));
    EXPECT_EQ(stepper.timeline().trace().table.stage, scene::Stage::vertex);
    EXPECT_EQ(line(stepper), 3);
}

TEST_F(Stepping, ASkippedCallIsNotTakenForTheOneThatRan) {
    Stepper stepper(
        trace_of("float same(float x) {\nreturn x;\n}\nvoid main() {\nfloat a = 1.;\nfloat b = 2.;\n"
                 "gl_FragColor = vec4(a > b ? same(a) : same(b));\n}"));
    ASSERT_TRUE(stepper.run_to_line({}, 2));
    EXPECT_THAT(writers(stepper, value(stepper, "x")), ElementsAre("a.frag:6"));
}

TEST_F(Stepping, AnInputLeadsToTheVertexThatAGeometryShaderEmitted) {
    folder.write(
        "a.geom",
        "#version 330 compatibility\nlayout(triangles) in;\nlayout(triangle_strip, max_vertices = 3) out;\n"
        "in float vStart[]; out float gLevel;\nvoid main() {\n"
        "gLevel = vStart[0]; gl_Position = gl_in[0].gl_Position; EmitVertex();\n"
        "gLevel = vStart[1]; gl_Position = gl_in[1].gl_Position; EmitVertex();\n"
        "gLevel = vStart[2]; gl_Position = gl_in[2].gl_Position; EmitVertex();\n}");
    Stepper stepper(
        trace_of("in float gLevel;\nvoid main() { gl_FragColor = vec4(gLevel); }", "Geometry a.geom\n"));
    ASSERT_EQ(stepper.trace().invocations.size(), 5);
    const ValueRef level = value(stepper, "gLevel");
    EXPECT_THAT(writers(stepper, level), ElementsAre("a.geom:6", "a.geom:7", "a.geom:8"));
    const ValueRef last = stepper.provenance().writers_of(level).at(2);
    EXPECT_THAT(stepper.provenance().writers_of(stepper.provenance().sources_of(last).at(0).value),
                ElementsAre(testing::Field(&ValueRef::invocation, 4)));
}

TEST_F(Stepping, KeepsItsPlaceWhenALoopGetsShorterAndThenLongerAgain) {
    Stepper stepper(trace_of(marcher));
    ASSERT_TRUE(stepper.run_to_line({}, 19));
    ASSERT_TRUE(stepper.run_to_line({}, 8)); // The third iteration.
    stepper.replace_trace(trace_of(edited("= 3", "= 2")));
    EXPECT_EQ(std::pair(line(stepper), number(stepper, "t")), std::pair(8, 4.));
    stepper.replace_trace(trace_of(edited("= 3", "= 0")));
    EXPECT_EQ(line(stepper), 14);
    stepper.replace_trace(trace_of(edited("= 3", "= 9")));
    EXPECT_EQ(std::pair(line(stepper), number(stepper, "t")), std::pair(8, 6.));
}

TEST_F(Stepping, KeepsItsPlaceThroughEdits) {
    Stepper stepper(trace_of(marcher));
    ASSERT_TRUE(stepper.run_to_line({}, 17) && stepper.run_to_line({}, 17));
    stepper.replace_trace(trace_of(edited("int hits;", "int hits;\n\nhits = 1;")));
    EXPECT_EQ(std::pair(line(stepper), number(stepper, "i")), std::pair(19, 1.));
    stepper.replace_trace(trace_of(edited("t += d;", "t += d + .5;")));
    EXPECT_EQ(std::pair(line(stepper), number(stepper, "i")), std::pair(17, 1.));
    stepper.replace_trace(trace_of(edited("1.5", "3.")));
    EXPECT_EQ(std::pair(line(stepper), number(stepper, "i")), std::pair(16, 1.)) << "the `if` now skips it";

    ASSERT_TRUE(stepper.run_to_line({}, 19) && stepper.run_to_line({}, 4) && stepper.run_to_line({}, 4));
    stepper.replace_trace(trace_of(marcher));
    EXPECT_EQ(number(stepper, "x"), 1) << "the second call on the line";
}

TEST_F(Stepping, ADiscardedRunEndsAtItsDiscard) {
    Stepper stepper(trace_of(
        "void cut(int n) {\nif (n > 0)\ndiscard;\n}\nvoid main() {\ncut(2);\ngl_FragColor = vec4(1.);\n}"));
    stepper.step(StepKind::over, forwards);
    EXPECT_TRUE(stepper.timeline().stops()[stepper.stop()].is_end);
    EXPECT_EQ(line(stepper), 3);
    EXPECT_EQ(number(stepper, "n"), 2);
}

} // namespace
} // namespace glibview::glsl::stepper_test

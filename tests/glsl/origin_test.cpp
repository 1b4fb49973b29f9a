// The search for an origin is a function of a trace, so these tests write their traces by hand.

#include "glsl/front_end.hpp"
#include "glsl/semantics/fragment_outputs.hpp"
#include "glsl/trace/origin.hpp"

#include <gmock/gmock.h>

#include <numeric>

namespace glibview::glsl::origin_test {
namespace {

/// Each event is the text of an expression without its spaces, and the value of all its components. Of
/// several expressions with that text, the last is meant.
InvocationTrace trace_of(const std::string& fragment,
                         std::initializer_list<std::pair<std::string, float>> events) {
    ProgramSource source;
    source.stages[scene::Stage::vertex] = make_source("a.vert", "void main() { gl_Position = gl_Vertex; }");
    source.stages[scene::Stage::fragment] = make_source("a.frag", fragment);
    Diagnostics diagnostics;
    const auto program = std::make_shared<ShaderProgram>(analyse(source, nullptr, diagnostics));
    InvocationTrace trace{{program, program->shaders[scene::Stage::fragment].get()}};
    trace.recorded.resize(trace.shader->expressions.size());
    std::iota(trace.recorded.begin(), trace.recorded.end(), 0);
    for (const auto& [text, value] : events) {
        TraceEvent event{static_cast<int>(trace.events.size()), none, glm::vec4(value)};
        for (const Index index : trace.recorded)
            event.expression = trace.shader->text(trace.shader->expressions[index].tokens) == text
                                   ? index
                                   : event.expression;
        EXPECT_NE(event.expression, none) << text;
        trace.events.push_back(event);
    }
    return trace;
}

ValueOrigin origin_of(const InvocationTrace& trace, BadValueKind kind) {
    return find_origin(std::span(&trace, 1), fragment_outputs(*trace.shader).first, xyz_components, kind)
        .value_or(ValueOrigin());
}

TEST(Origin, AZeroIsFollowedThroughAProductAndAVariable) {
    const ValueOrigin origin = origin_of(trace_of("uniform float uLight, uBase;\nvoid main() {\nfloat light "
                                                  "= uLight;\ngl_FragColor = vec4(uBase * light);\n}",
                                                  {{"uLight", 0},
                                                   {"uBase", 2},
                                                   {"light", 0},
                                                   {"uBase*light", 0},
                                                   {"vec4(uBase*light)", 0},
                                                   {"gl_FragColor=vec4(uBase*light)", 0}}),
                                         BadValueKind::dark);
    EXPECT_EQ(origin.kind, ValueOrigin::Kind::uniform);
    EXPECT_EQ(origin.name, "uLight");
    EXPECT_EQ(origin.factor, "light");
    EXPECT_EQ(origin.where.line(), 3);
}

constexpr const char* with_root = "uniform float uX;\nfloat root(float x) { return sqrt(x); }\nvoid main() { "
                                  "gl_FragColor = vec4(root(uX)); }";
constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST(Origin, ANanIsFollowedIntoAFunction) {
    const ValueOrigin origin = origin_of(trace_of(with_root, {{"uX", -4},
                                                              {"x", -4},
                                                              {"sqrt(x)", not_a_number},
                                                              {"root(uX)", not_a_number},
                                                              {"vec4(root(uX))", not_a_number},
                                                              {"gl_FragColor=vec4(root(uX))", not_a_number}}),
                                         BadValueKind::not_finite);
    EXPECT_EQ(origin.cause, "sqrt() is given -4");
    EXPECT_EQ(origin.gap, none);
}

TEST(Origin, ACallThatWasNotRecordedIsNamedAsTheGap) {
    const InvocationTrace trace = trace_of(with_root, {{"uX", -4},
                                                       {"root(uX)", not_a_number},
                                                       {"vec4(root(uX))", not_a_number},
                                                       {"gl_FragColor=vec4(root(uX))", not_a_number}});
    const ValueOrigin origin = origin_of(trace, BadValueKind::not_finite);
    EXPECT_EQ(origin.cause, "'root(uX)' is NaN");
    EXPECT_EQ(origin.gap, trace.events[1].expression);
}

} // namespace
} // namespace glibview::glsl::origin_test

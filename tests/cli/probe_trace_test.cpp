#include "cli/probe_fixture.hpp"

#include <fmt/format.h>

namespace glibview::test::probed_trace {
namespace {

using nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

class ProbeTrace : public Probing {
protected:
    /// Returns "line function depth name value" for each step.
    static std::vector<std::string> rows_of(const json& run) {
        std::vector<std::string> rows;
        for (const json& step : run.at("trace"))
            rows.push_back(fmt::format("{} {} {} {} {}", step.at("line").dump(),
                                       step.at("function").get<std::string>(), step.at("depth").dump(),
                                       step.at("name").get<std::string>(), step.at("value").dump()));
        return rows;
    }

    static std::vector<json> values_of(const json& run, const std::string& name) {
        std::vector<json> values;
        for (const json& step : run.at("trace")) {
            if (step.at("name") == name)
                values.push_back(step.at("value"));
        }
        return values;
    }

    json trace(const std::string& shader, const std::string& at = "4,8",
               std::vector<std::string> options = {}) const {
        write_shader(shader);
        options.emplace_back("--trace");
        return probe(at, options);
    }
};

TEST_F(ProbeTrace, HasEveryValueInOrderWithItsDepth) {
    const json answer = trace(R"(int twice(int n) { return 2 * n; }
    void add(inout int sum, int n) { sum += twice(n); }
    void main() {
        int sum = 0;
        for (int i = 1; i < 9; i++) {
            if (i > 2) break;
            add(sum, i);
        }
        gl_FragColor = vec4(sum);
    })");
    EXPECT_THAT(rows_of(answer), testing::ElementsAreArray(
                                     {"5 main 0 sum 0",     "6 main 0 i 1",
                                      "7 main 0 if false",  "3 add 1 sum 0",
                                      "3 add 1 n 1",        "2 twice 2 n 1",
                                      "2 twice 2 return 2", "3 add 1 sum 2",
                                      "8 main 0 sum 2",     "6 main 0 i 2",
                                      "7 main 0 if false",  "3 add 1 sum 2",
                                      "3 add 1 n 2",        "2 twice 2 n 2",
                                      "2 twice 2 return 4", "3 add 1 sum 6",
                                      "8 main 0 sum 6",     "6 main 0 i 3",
                                      "7 main 0 if true",   "10 main 0 gl_FragColor [6.0,6.0,6.0,6.0]"}));
    EXPECT_EQ(answer.at("trace_stopped"), nullptr);
    EXPECT_EQ(answer.at("values"), probe().at("values")) << "the listing is the same with or without a trace";
    EXPECT_EQ(answer.at("lines"), probe().at("lines"));
    EXPECT_THAT(
        run({"probe", "square.glib", "--at", "4,8", "--trace"}).output,
        HasSubstr("     7  square.frag:2       twice: return 2\n     8  square.frag:3     add: sum = 2\n"));
}

TEST_F(ProbeTrace, ALongRunIsWholeAndInOrder) {
    const json answer = trace("uniform int uCount = 2500;\nvoid main() {\nuint hash = 1u;\n"
                              "for (int i = 0; i < uCount; i++) hash = hash * 1664525u + 1013904223u;\n"
                              "gl_FragColor = vec4(1.);\n}");
    std::vector<json> expected{1};
    for (std::uint32_t hash = 1; expected.size() <= 2500;)
        expected.emplace_back(hash = hash * 1664525U + 1013904223U);
    EXPECT_EQ(values_of(answer, "hash"), expected);
}

TEST_F(ProbeTrace, DerivativesAreExactAtEachCornerOfAQuadEvenBesideADiscard) {
    write_shader("in vec2 vST;\nvoid main() {\nfloat wave = sin(40. * vST.s * vST.t);\n"
                 "vec2 slope = vec2(dFdx(wave), dFdy(wave));\nif (int(gl_FragCoord.x) == 7) discard;\n"
                 "gl_FragColor = vec4(slope, 0., 1.);\n}");
    for (const char* size : {"16x16", "17x17"}) {
        for (const char* at : {"4,8", "5,8", "5,9", "6,9"}) {
            const json answer = probe(at, {"--trace", "--size", size});
            EXPECT_EQ(answer.at("trace").back().at("value"), answer.at("color")) << at << " of " << size;
        }
    }
}

TEST_F(ProbeTrace, ADiscardEndsIt) {
    EXPECT_THAT(rows_of(trace(
                    "void main() {\nfor (int i = 0;; i++)\nif (i == 1) discard;\ngl_FragColor = vec4(1.);\n}",
                    "4,8", {"--discarded"})),
                ElementsAre("3 main 0 i 0", "4 main 0 if false", "3 main 0 i 1", "4 main 0 if true"));
}

TEST_F(ProbeTrace, InputsInABlockAndUniformsOfTheVertexStageKeepTheirValues) {
    write_shader("uniform float uGain = 3.;\nout Data { vec2 st; flat int id; } data;\nvoid main() {\n"
                 "data.st = gl_MultiTexCoord0.st * uGain; data.id = -7; gl_Position = ftransform();\n}",
                 "square.vert");
    const json answer = trace("uniform float uGain;\nin Data { vec2 st; flat int id; } data;\n"
                              "void main() { gl_FragColor = vec4(data.st, data.id, uGain); }");
    EXPECT_THAT(values_of(answer, "data.id"), ElementsAre(-7));
    EXPECT_EQ(answer.at("trace").back().at("value"), answer.at("color"));
}

TEST_F(ProbeTrace, EachVertexHasItsOwn) {
    write_shader("void main() {\nint sum = gl_VertexID;\nfor (int i = 0; i < 2; i++) sum += 10;\n"
                 "vec2 corner = gl_Vertex.xy;\ngl_Position = ftransform();\n}",
                 "square.vert");
    const json runs =
        trace("void main() { gl_FragColor = vec4(1.); }", "4,8", {"--stage", "vertex"}).at("invocations");
    ASSERT_EQ(runs.size(), 3);
    std::set<json> corners;
    for (const json& one : runs) {
        const int number = one.at("number");
        EXPECT_THAT(values_of(one, "sum"), ElementsAre(number, number + 10, number + 20));
        corners.insert(values_of(one, "corner").at(0));
    }
    EXPECT_EQ(corners.size(), 3);
}

class TraceOfMemory : public ProbeTrace {
protected:
    void SetUp() override {
        if (!has_compute())
            GTEST_SKIP() << "it needs OpenGL 4.3";
    }

    system::ProcessResult run_newest(std::vector<std::string> options) const {
        options.insert(options.begin(), {"probe", "square.glib", "--trace", "--json"});
        return run_glibview(options, folder.path());
    }
};

TEST_F(TraceOfMemory, AComputeInvocationSeesSharedMemoryAndEarlierDispatches) {
    write_shader("void main() { gl_FragColor = vec4(1.); }");
    folder.write("a.comp", R"(#version 430
    layout(local_size_x = 4) in;
    layout(std430, binding = 1) buffer Numbers { uint n[]; };
    shared uint seen[4];
    void main() {
        uint own = gl_LocalInvocationID.x;
        seen[own] = n[gl_GlobalInvocationID.x] + own + 1u;
        barrier();
        uint sum = 0u;
        for (int i = 0; i < 4; i++) sum += seen[i];
        n[gl_GlobalInvocationID.x] = sum;
    })");
    write_scene("QuadXY\nBuffer 1 32\nCompute a.comp\nProgram Sum\nDispatch 2\nDispatch 2\n");
    const auto sums = [&](const char* dispatch) {
        const auto result =
            run_newest({"--stage", "compute", "--invocation", "6,0,0", "--dispatch", dispatch});
        EXPECT_TRUE(result.succeeded()) << result.errors;
        return values_of(json::parse(result.output).at("invocations").at(0), "sum");
    };
    EXPECT_THAT(sums("1"), ElementsAre(0, 1, 3, 6, 10));
    EXPECT_THAT(sums("2"), ElementsAre(0, 11, 23, 36, 50));
    EXPECT_THAT(run_newest({"--stage", "compute", "--invocation", "8,0,0"}).errors,
                HasSubstr("from 0,0,0 to 7,0,0"));
    EXPECT_EQ(run_newest({"--stage", "compute"}).exit_code, 2);
}

TEST_F(TraceOfMemory, AShapeThatWritesABufferIsSeenAsThePictureHasIt) {
    // The first square counts at every pixel, and the second, at the same depth, counts again.
    folder.write("square.frag", R"(#version 430 compatibility
    layout(std430, binding = 1) buffer Counts { int n[]; };
    void main() {
        int own = atomicAdd(n[int(gl_FragCoord.x) + 16 * int(gl_FragCoord.y)], 1);
        int far = own == 1 ? min(n[255], 1) : 0;
        gl_FragColor = vec4(own, far, 0., 1.);
    })");
    write_scene("Buffer 1 1024\nDepthTest off\nQuadXY\nQuadXY\n");
    const auto result = run_newest({"--at", "4,8"});
    ASSERT_TRUE(result.succeeded()) << result.errors;
    const json answer = json::parse(result.output);
    EXPECT_THAT(values_of(answer, "own"), ElementsAre(1));
    EXPECT_THAT(values_of(answer, "far"), ElementsAre(1));
    EXPECT_EQ(answer.at("color"), json::parse("[1, 1, 0, 1]"));
}

} // namespace
} // namespace glibview::test::probed_trace

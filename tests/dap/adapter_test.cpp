// These tests act as an editor does, on traces that the real engine has recorded.

#include "dap/adapter.hpp"

#include "engine/engine.hpp"
#include "support/scratch_folder.hpp"
#include "system/disk.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::dap {
namespace {

using Json = nlohmann::json;
using testing::ElementsAre;
using testing::HasSubstr;

constexpr std::string_view summing = R"(#include "lib/../half.glsl"
struct Ray { vec3 origin; float reach[2]; };
in float vStart;
void main() {
    Ray ray = Ray(vec3(1., 2., 2.), float[2](.1, 7.));
    mat2 m = mat2(1., 2., 3., 4.);
    float sum = vStart;
    // The loop adds 0, .5, 1 and 1.5.
    for (int i = 0; i < 4; i++) {
        sum += half_of(float(i));
    }
    gl_FragColor = vec4(sum, ray.reach[0], m[1]);
})";

class DebugAdapter : public testing::Test {
protected:
    Result<glsl::PipelineTrace> trace_of(std::string_view fragment) {
        folder.write("lib/empty.glsl", "\n");
        folder.write("half.glsl", "float half_of(float x) {\n    return x / 2.;\n}\n");
        folder.write("a.frag", fmt::format("{}\n", fragment));
        folder.write("a.vert",
                     "out float vStart;\nvoid main() {\n    vStart = 0.;\n    gl_Position = gl_Vertex;\n}");
        scene_ = folder.write("a.glib", "Vertex a.vert\nFragment a.frag\nProgram A\nQuadXY 0 1 1 1\n");
        EXPECT_TRUE(ask(engine::LoadScene{.path = scene_, .bypass_cache = true}));
        const engine::CompileResult compiled = *ask(engine::CompileScene());
        EXPECT_TRUE(compiled.is_good) << to_string(compiled.diagnostics);
        return ask(
            engine::TracePixel{{compiled.id, {{8, 8}}}, {.pixel = {2, 3}, .includes_discarded = true}});
    }

    /// Starts a session with breakpoints in one file.
    void start(std::string_view file = "a.frag", const Json& breakpoints = Json::array()) {
        const Result<glsl::PipelineTrace> trace = trace_of(summing);
        request("initialize");
        set_breakpoints(file, breakpoints);
        EXPECT_FALSE(adapter.wants_traces());
        request("configurationDone");
        EXPECT_TRUE(adapter.wants_traces());
        take(adapter.take_trace(trace));
    }

    Json source(std::string_view file) const { return {{"path", to_utf8(scene_.parent_path() / file)}}; }

    Json set_breakpoints(std::string_view file, const Json& breakpoints) {
        return request("setBreakpoints",
                       {{"source", source(file)}, {"breakpoints", breakpoints}})["breakpoints"];
    }

    /// Returns the body of the response, or its message if it has failed.
    Json request(std::string_view command, Json arguments = Json::object()) {
        arguments.emplace("threadId", stopped.value("threadId", 1));
        const auto messages =
            adapter.handle(Json{{"seq", 7}, {"command", command}, {"arguments", arguments}}.dump());
        take(messages);
        Json response = Json::parse(messages.at(0));
        EXPECT_EQ(response["request_seq"], 7);
        return response[response["success"] == true ? "body" : "message"];
    }

    void take(const std::vector<std::string>& messages) {
        for (const std::string& text : messages) {
            Json message = Json::parse(text);
            if (message["event"] == "stopped")
                stopped = message["body"];
            if (message["event"] == "output")
                output += message["body"]["output"].get<std::string>();
        }
    }

    /// The call stack, as in "half_of:2 main:10".
    std::string stack() {
        std::string text;
        Json body = request("stackTrace");
        for (Json& frame : body["stackFrames"])
            text += fmt::format("{}{}:{}", text.empty() ? "" : " ", frame["name"].get<std::string>(),
                                frame["line"].get<int>());
        return text;
    }

    std::string after(std::string_view command) {
        request(command);
        return stack();
    }

    std::string value(std::string_view expression) {
        Json body = request("evaluate", {{"expression", expression}});
        return (body.is_string() ? body : body["result"]).get<std::string>();
    }

    test::ScratchFolder folder;
    Adapter adapter{system::disk()};
    Json stopped = Json::object();
    std::string output;

private:
    template <class Asked>
    Result<typename Asked::Answer> ask(const Asked& asked) {
        return engine_.reply_to(asked).template take<typename Asked::Answer>();
    }

    engine::Engine engine_{system::disk()};
    Path scene_;
};

TEST_F(DebugAdapter, StepsForwardsAndBackwards) {
    start();
    EXPECT_EQ(stopped["reason"], "entry");
    EXPECT_EQ(stack(), "main:5");
    EXPECT_EQ(after("next"), "main:6");
    EXPECT_EQ(after("stepBack"), "main:5");
    request("continue");
    EXPECT_EQ(stopped["description"], "The shader has finished");
    EXPECT_EQ(value("sum"), "3");
    EXPECT_EQ(after("stepBack"), "main:12");
    EXPECT_EQ(after("reverseContinue"), "main:5");
}

TEST_F(DebugAdapter, AConditionChoosesIterationsInBothDirections) {
    start("a.frag", {{{"line", 10}, {"condition", "i % 2 == 1"}}});
    EXPECT_EQ(stopped["reason"], "breakpoint");
    EXPECT_EQ(value("i"), "1");
    request("continue");
    EXPECT_EQ(value("vec2(i, sum)"), "(3, 1.5)");
    EXPECT_EQ(after("stepIn"), "half_of:2 main:10");
    EXPECT_EQ(value("i"), "'i' is not known here");
    const Json caller = request("stackTrace")["stackFrames"][1]["id"];
    EXPECT_EQ(request("evaluate", {{"expression", "i"}, {"frameId", caller}})["result"], "3");
    request("reverseContinue");
    request("reverseContinue");
    EXPECT_EQ(value("i"), "1");
}

TEST_F(DebugAdapter, BreakpointsReachIncludedFilesAndEarlierStages) {
    start("half.glsl", {{{"line", 1}}});
    EXPECT_EQ(stack(), "half_of:2 main:10");
    set_breakpoints("a.vert", {{{"line", 4}}});
    EXPECT_EQ(after("reverseContinue"), "main:4");
    EXPECT_THAT(
        request("threads")["threads"][stopped["threadId"].get<std::size_t>() - 1]["name"].get<std::string>(),
        HasSubstr("vertex"));
    EXPECT_EQ(after("continue"), "half_of:2 main:10");
}

TEST_F(DebugAdapter, SaysWhyABreakpointIsNeverHit) {
    start("a.frag", {{{"line", 9}, {"condition", "i == 9"}}, {{"line", 10}, {"condition", "j == 1"}}});
    EXPECT_THAT(output, HasSubstr("line 10 of a.frag was passed over: 'j' is not known here."));
    EXPECT_THAT(output, testing::Not(HasSubstr("line 9")));
    Json reports =
        set_breakpoints("a.frag", {{{"line", 8}}, {{"line", 10}, {"condition", "i = 1"}}, {{"line", 99}}});
    EXPECT_EQ(reports[0]["line"], 9);
    EXPECT_THAT(reports[1]["message"].get<std::string>(), HasSubstr("write '=='"));
    EXPECT_EQ(reports[2]["verified"], false);
}

TEST_F(DebugAdapter, ListsVariablesAndInlineValues) {
    start("a.frag", {{{"line", 10}, {"condition", "i == 3"}}});
    const auto listed = [&](const Json& owner) {
        return request("variables", {{"variablesReference", owner["variablesReference"]}})["variables"];
    };
    Json scopes = request("scopes")["scopes"];
    EXPECT_EQ(scopes[1]["name"], "Inputs");
    Json reach = listed(listed(listed(scopes[0])[0])[1])[1];
    EXPECT_EQ(reach["evaluateName"], "ray.reach[1]");
    EXPECT_EQ(reach["value"], "7");

    std::vector<std::string> texts;
    Json body = request("glibview/inlineValues", {{"source", source("a.frag")}});
    for (Json& shown : body["values"]) {
        if (shown["line"] >= 7)
            texts.push_back(shown["text"].get<std::string>());
    }
    EXPECT_THAT(texts, ElementsAre("sum = 0", "i = 3", "sum = 1.5"));
}

TEST_F(DebugAdapter, CalculatesExpressions) {
    start("a.frag", {{{"line", 12}}});
    const std::pair<std::string, std::string> cases[] = {
        {"1 + 2 * -3", "-5"},
        {"7 / 2", "3"},
        {"7 / 2.f", "3.5"},
        {"ray.reach[0] == .1", "true"},
        {"ray.reach[3 - 2]", "7"},
        {"ray.reach", "{0.1, 7}"},
        {"length(ray.origin)", "3"},
        {"ray.origin.zx * 2.", "(4, 2)"},
        {"ray.origin == vec3(1, 2, 2)", "true"},
        {"m[1].x", "3"},
        {"mod(-1., 4.)", "3"},
        {"any(isnan(vec2(1., 0.) / 0.))", "true"},
        {"!true && nothing", "false"},
        {"ray.origin.w", "a vec3 has no 'w'"},
        {"m[2]", "a mat2 has no [2]"},
        {"m * m", "the debugger calculates only with numbers and vectors"},
        {"ray.origin < 1.", "the debugger can't apply '<' to a vec3 and a float"},
        {"max(1)", "'max' takes 2 arguments"},
        {"(1 +", "the expression is not complete"},
        {"sum sum", "'sum' can't be used here"},
        {std::string(1000, '('), "the expression is too long"}};
    for (const auto& [expression, result] : cases)
        EXPECT_EQ(value(expression), result) << expression;
}

TEST_F(DebugAdapter, AnEditKeepsThePlaceAndTheCursor) {
    start("a.frag", {{{"line", 10}, {"condition", "i == 2"}}});
    take(adapter.take_trace(Failure{"nothing is drawn there"}));
    EXPECT_EQ(request("next"), "Click a pixel in the preview first.");
    take(adapter.take_trace(trace_of(summing)));
    take(adapter.take_trace(trace_of("\n" + std::string(summing))));
    EXPECT_EQ(stopped["preserveFocusHint"], true);
    EXPECT_EQ(stack(), "main:11");
    EXPECT_EQ(value("i"), "2");
}

TEST_F(DebugAdapter, SurvivesWrongMessages) {
    start();
    for (const char* message :
         {"", "[1]", "{}", R"({"command": 1})", R"({"command": "next", "arguments": 1})"})
        adapter.handle(message);
    EXPECT_TRUE(request("next", {{"threadId", 0}}).is_string());
    EXPECT_TRUE(request("variables", {{"variablesReference", 99}}).is_string());
    EXPECT_TRUE(request("scopes", {{"frameId", -1}}).is_string());
    EXPECT_EQ(after("next"), "main:6");
    request("disconnect");
    EXPECT_FALSE(adapter.wants_traces());
}

} // namespace
} // namespace glibview::dap

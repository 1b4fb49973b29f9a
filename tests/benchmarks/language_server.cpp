// What an editor waits for after one keystroke in a long shader.

#include "base/memory_files.hpp"
#include "language/lsp/server.hpp"
#include "measure.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace glibview::bench {
namespace {

/// A ray marcher of about `lines` lines. Its last line is the '}' of its entry point.
std::string long_shader(int lines, bool is_for_shadertoy) {
    std::string text =
        "#version 330 compatibility\nuniform float uBlend;\nfloat shape0(vec3 p) { return length(p); }\n";
    const int shapes = lines / 10;
    for (int i = 1; i < shapes; ++i)
        text += fmt::format(
            "// Shape {0}.\nfloat shape{0}(vec3 p) {{\n    vec3 q = abs(p - vec3({0}., .5, 0.)) - .3;\n"
            "    float d = length(max(q, 0.)) + min(max(q.x, q.y), 0.);\n    for (int i = 0; i < 3; i++)\n"
            "        d += .02 * sin(9. * p.x + float(i));\n    float e = shape{1}(p);\n"
            "    return mix(e, d, clamp(.5 + (e - d) / uBlend, 0., 1.));\n}}\n\n",
            i, i - 1);
    const std::string last = fmt::format("shape{}", shapes - 1);
    if (is_for_shadertoy)
        return text + "void mainImage(out vec4 c, vec2 at) { c = vec4(" + last + "(vec3(at, iTime)));\n}";
    return text + "void main() { gl_FragColor = vec4(" + last + "(gl_FragCoord.xyz));\n}";
}

/// Types one letter, and asks for what an editor then asks for. Returns the times of the problems and of the
/// rest.
std::pair<double, double> time_keystrokes(int lines, bool has_scene) {
    using nlohmann::json;
    MemoryFiles files;
    if (has_scene)
        files.write("/a.glib", "Fragment a.frag\nProgram P uBlend <0 .1 1>\nSphere\n");
    language::lsp::Server server(files, {});
    const auto send = [&](const char* method, const json& parameters, bool is_request) {
        json message{{"method", method}, {"params", parameters}};
        if (is_request)
            message["id"] = 1;
        benchmark::DoNotOptimize(server.handle(message.dump()));
    };
    const std::string text = long_shader(lines, !has_scene);
    const json document{{"uri", "file:///a.frag"}};
    const json at{{"line", std::ranges::count(text, '\n')}, {"character", 0}};
    send("initialize", json::object(), true);
    send("textDocument/didOpen", {{"textDocument", {{"uri", document["uri"]}, {"text", text}}}}, false);
    std::vector<double> problems;
    std::vector<double> requests;
    for (int i = 0; i < 21; ++i) {
        const json change{{"text", "s"}, {"range", {{"start", at}, {"end", at}}}};
        problems.push_back(milliseconds_of([&] {
            send("textDocument/didChange",
                 {{"textDocument", document}, {"contentChanges", json::array({change})}}, false);
        }));
        requests.push_back(milliseconds_of([&] {
            send("textDocument/completion", {{"textDocument", document}, {"position", at}}, true);
            send("textDocument/semanticTokens/full", {{"textDocument", document}}, true);
        }));
    }
    return {median(problems), median(requests)};
}

void keystroke(benchmark::State& state, bool has_scene) {
    while (state.KeepRunning()) {
        const auto [problems, requests] = time_keystrokes(1000, has_scene);
        const auto [more_problems, more_requests] = time_keystrokes(10'000, has_scene);
        state.SetLabel(fmt::format("1,000 lines: problems {:.1f} ms, completion and colours {:.1f} ms; 10 "
                                   "times the lines: time x{:.1f}",
                                   problems, requests,
                                   (more_problems + more_requests) / (problems + requests)));
    }
}

BENCHMARK_CAPTURE(keystroke, in_a_scene, true)->Iterations(1)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(keystroke, shadertoy_alone, false)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace glibview::bench

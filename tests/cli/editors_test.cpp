#include "base/text.hpp"

#include "support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <regex>

namespace glibview::test::editors {
namespace {

using nlohmann::json;
using testing::StartsWith;

json documented_check_task() {
    const std::string page = contents_of(project_file("docs/students/editors.md"));
    const std::size_t start = page.find('{', page.find("```json"));
    return json::parse(page.substr(start, page.find("```", start) - start)).at("tasks").at(0);
}

/// What VS Code would list: "file|line|column|severity|message|" for each match of each matcher.
std::vector<std::string> problems(const json& task, std::string_view output) {
    std::vector<std::string> found;
    for (const std::string_view text : split(output, "\r\n")) {
        const std::string line(text);
        for (const json& matcher : task.at("problemMatcher")) {
            const json& pattern = matcher.at("pattern");
            std::smatch parts;
            if (!std::regex_search(line, parts, std::regex(pattern.at("regexp").get<std::string>())))
                continue;
            std::string& problem = found.emplace_back();
            for (const char* field : {"file", "line", "column", "severity", "message"})
                problem +=
                    (pattern.contains(field) ? parts.str(pattern.at(field).get<std::size_t>()) : "") + "|";
        }
    }
    return found;
}

TEST(VsCodeTask, ListsEachProblemThatCheckPrintsOnce) {
    const ScratchFolder folder;
    const std::string camera = "WindowSize 16 16\nLookAt 0 0 3 0 0 0 0 1 0\n";
    const Path scene =
        folder.write("my work/a.glib", camera + "Scale 0.5.\nFragment a.frag\nProgram A\nSphere\n");
    const Path shader =
        folder.write("my work/a.frag", "void main() {\n  gl_FragColor = uTint; // a:1:2: error: b\n}\n");
    const Path empty = folder.write("my work/b.glib", camera);

    const json task = documented_check_task();
    auto arguments = task.at("args").get<std::vector<std::string>>();
    std::ranges::replace(arguments, std::string("${fileDirname}"), to_utf8(scene.parent_path()));
    const system::ProcessResult result = run_glibview(arguments);
    EXPECT_THAT(problems(task, result.errors + result.output),
                testing::ElementsAre(StartsWith(to_utf8(scene) + "|3|7|warning|'0.5.' is read as"),
                                     StartsWith(to_utf8(shader) + "|2|18|error|'uTint' undeclared"),
                                     StartsWith(to_utf8(empty) + "|||warning|this scene draws nothing")));
}

} // namespace
} // namespace glibview::test::editors

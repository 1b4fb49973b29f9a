#pragma once

#include "support/program.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

namespace glibview::test {

/// A folder with square.glib, which fills 16 x 16 pixels with a Program named Square, on OpenGL 4.1.
class Probing : public testing::Test {
protected:
    Probing() {
        folder.write("square.vert", "#version 330 compatibility\n"
                                    "out vec2 vST;\n"
                                    "void main() {\n"
                                    "    vST = gl_MultiTexCoord0.st;\n"
                                    "    gl_TexCoord[0] = gl_MultiTexCoord0;\n"
                                    "    gl_FrontColor = gl_Color;\n"
                                    "    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;\n"
                                    "}\n");
        write_scene("QuadXY\n");
    }

    /// `commands` start on line 7.
    void write_scene(const std::string& commands) const {
        folder.write("square.glib", "WindowSize 16 16\nOrtho -1 1 -1 1\nLookAt 0 0 3  0 0 0  0 1 0\n"
                                    "Vertex square.vert\nFragment square.frag\nProgram Square\n" +
                                        commands);
    }

    /// `text` starts on line 2.
    void write_shader(const std::string& text, const std::string& name = "square.frag") const {
        folder.write(name, "#version 410 compatibility\n" + text);
    }

    system::ProcessResult run(std::vector<std::string> arguments) const {
        return run_glibview(std::move(arguments), folder.path(),
                            {{"MESA_GL_VERSION_OVERRIDE", "4.1FC"}, {"MESA_GLSL_VERSION_OVERRIDE", "410"}});
    }

    nlohmann::json probe(const std::string& at = "4,8", std::vector<std::string> options = {},
                         const std::string& scene = "square.glib") const {
        options.insert(options.begin(), {"probe", scene, "--json", "--at", at});
        const system::ProcessResult result = run(options);
        EXPECT_TRUE(result.succeeded()) << result.errors;
        nlohmann::json answer = nlohmann::json::parse(result.output);
        EXPECT_EQ(answer.at("problem"), nullptr);
        return answer;
    }

    /// Returns the last value with that name in the shader's text.
    static nlohmann::json value_of(const nlohmann::json& answer, const std::string& name) {
        nlohmann::json found;
        for (const nlohmann::json& value : answer.at("values")) {
            if (value.at("name") == name)
                found = value.at("value");
        }
        return found;
    }

    ScratchFolder folder;
};

} // namespace glibview::test

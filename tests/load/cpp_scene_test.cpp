#include "base/memory_files.hpp"
#include "load/loader.hpp"
#include "load/sceneless/openable_files.hpp"
#include "scene/evaluated_scene.hpp"
#include "support/messages.hpp"

#include <gmock/gmock.h>

namespace glibview::test::cpp_scenes {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class CppScene : public testing::Test {
protected:
    /// Writes NAME.vert and NAME.frag, which reads these float uniforms.
    void write_shaders(const std::string& name, const std::string& uniforms) {
        files.write(name + ".vert", "void main() { gl_Position = ftransform(); }");
        files.write(name + ".frag",
                    fmt::format("uniform float {0};\nvoid main() {{ float all[] = float[]({0}, 0.);\n"
                                "gl_FragColor = vec4(all[0]); }}",
                                uniforms)
                        .insert(0, "#version 120\n"));
    }

    /// `body` starts on line 2.
    static std::string program(const std::string& shaders, const std::string& body) {
        return fmt::format(
            "GLSLProgram Dots; Keytimes K; float Time; void Display() {{ Dots.Use();\n{1}\n}}\n"
            "void Animate() {{ Time = (glutGet(GLUT_ELAPSED_TIME) % 4000) / 1000.f; }}\n"
            "int main() {{ Dots.Create(\"{0}.vert\", \"{0}.frag\"); glEnable(GL_DEPTH_TEST);\n"
            "K.AddTimeValue(0, .25); K.AddTimeValue(2, .75); K.AddTimeValue(4, .25); }}\n",
            shaders, body);
    }

    static std::string program_setting(const std::string& shaders,
                                       std::initializer_list<const char*> uniforms) {
        std::string body;
        for (const char* uniform : uniforms)
            body += fmt::format("Dots.SetUniformVariable(\"{}\", 1.f);", uniform);
        return program(shaders, body + "OsuSphere(1, 8, 8);");
    }

    std::shared_ptr<const load::LoadedScene> load(const std::string& body) {
        files.write("sample.cpp", program("a", body));
        return loader.load("sample.cpp");
    }

    /// The folder's scenes, and then "|" and those that are left over.
    std::string scenes() const {
        std::string names;
        for (const load::OpenableFile& file : load::openable_files_in(files, "")) {
            if (file.role != load::OpenableFile::Role::sceneless)
                names += (file.role == load::OpenableFile::Role::scene ? " " : " |") + to_utf8(file.path);
        }
        return names;
    }

    static double value_at(const load::LoadedScene& loaded, const char* uniform, double seconds) {
        return scene::EvaluatedScene(loaded.scene, seconds, {})
            .value(*loaded.scene.programs.at(1).find(uniform))
            .at(0);
    }

    inline static const std::string sample_glib =
        "Vertex pattern.vert\nFragment pattern.frag\nProgram P uS0 .5 uT0 .5 uD .2 uKa .1\nSphere\n";

    MemoryFiles files;
    load::Loader loader{files, {}};
};

TEST_F(CppScene, HasTheProgramsCameraValuesAndShape) {
    write_shaders("a", "uAd, uKa, uTol");
    const auto loaded = load(R"(
        glMatrixMode(GL_PROJECTION); glLoadIdentity(); gluPerspective(70.f, 1.f, 0.1f, 1000.f);
        glMatrixMode(GL_MODELVIEW); glLoadIdentity(); gluLookAt(0, 0, 3, 0, 0, 0, 0, 1, 0);
        Dots.SetUniformVariable("uAd", K.GetValue(Time));
        Dots.SetUniformVariable("uKa", 0.1f);
        Dots.SetUniformVariable("uTol", 2 * K.GetValue(Time));
        Dots.SetUniformVariable("uS0", 0.5f);
        glRotatef(90 * Time, 0, 1, 0);
        OsuTorus(.25, 1., 16, 32);)");
    EXPECT_EQ(loaded->generated.value().text, R"(##OpenGL GLIB

Timer 4
Background 0 0 0

Variable K_keys <0.25 0.25 0.75>
Keytimes K_keys  0 0.25  2 0.75  4 0.25

Perspective 70
LookAt 0 0 3 0 0 0 0 1 0

Vertex   a.vert
Fragment a.frag
Program  Dots  \
    uAd <0.25 0.25 0.75>  \
    uKa <0 0.1 1>  \
    uTol $(2 * K_keys)
Keytimes uAd  0 0.25  2 0.75  4 0.25
Blend off
PushMatrix
Rotate $(360 * Timer) 0 1 0
Torus 1 0.25 16 32
PopMatrix
)");
    EXPECT_EQ(loaded->diagnostics.all().size(), 1U) << messages(loaded->diagnostics);
    EXPECT_EQ(loaded->scene.draws.at(0).where.text(), "OsuTorus");
    files.write("saved.glib", loaded->generated->text);
    EXPECT_EQ(messages(loader.load("saved.glib")->diagnostics), "");
}

TEST_F(CppScene, AValueFollowsConditionsOnTheClock) {
    write_shaders("a", "uA, uB, uC");
    const auto loaded = load(R"(
        float a = 1; if (Time > 1) { a = 2; a *= -Time; } else a = 3;
        auto step = [](float t) { if (t < 2) return 5.f; return 6.f; };
        Dots.SetUniformVariable("uA", a);
        Dots.SetUniformVariable("uB", step(Time));
        switch ((int)Time) { case 0: Dots.SetUniformVariable("uC", 7); break; default: Dots.SetUniformVariable("uC", 8); }
        OsuSphere(1, 8, 8);)");
    for (const auto& [seconds, a, b, c] :
         {std::array{0.5, 3., 5., 7.}, {3., -6., 6., 8.}, {4.5, 3., 5., 7.}}) {
        EXPECT_NEAR(value_at(*loaded, "uA", seconds), a, 1e-4);
        EXPECT_EQ(value_at(*loaded, "uB", seconds), b);
        EXPECT_EQ(value_at(*loaded, "uC", seconds), c);
    }
}

TEST_F(CppScene, WhatCannotBeReadGetsASliderAndANote) {
    write_shaders("a", "uAd, uNever");
    const auto loaded =
        load("Dots.SetUniformVariable(\"uAd\", rand());\nglTranslatef(rand(), 0, 0); OsuSphere(1, 8, 8);");
    EXPECT_EQ(loaded->scene.programs.at(1).find("uAd")->form, scene::ValueForm::slider);
    EXPECT_EQ(loaded->scene.variables().at(0).form, scene::ValueForm::slider);
    EXPECT_THAT(messages(loaded->diagnostics),
                HasSubstr("2:25: note: glibview can't work out the value of 'uAd'"));
    EXPECT_THAT(messages(loaded->diagnostics), HasSubstr("3:1: note: glibview can't work out a number"));
    EXPECT_THAT(messages(loaded->diagnostics),
                HasSubstr("warning: 'uNever' is used but never given a value"));
}

TEST_F(CppScene, AMisspeltUniformIsReportedInTheProgramAndNoFixEditsIt) {
    write_shaders("a", "uShininess");
    const auto loaded = load("Dots.SetUniformVariable(\"uShinines\", 9.f); OsuSphere(1, 8, 8);");
    EXPECT_THAT(messages(loaded->diagnostics), HasSubstr("2:25: warning: 'uShinines' is set, but"));
    for (const Diagnostic& diagnostic : loaded->diagnostics.all()) {
        for (const Fix& fix : diagnostic.fixes)
            EXPECT_EQ(fix.edits.front().where.file->path(), "a.frag");
    }
}

TEST_F(CppScene, AModelIsFoundWithoutItsFolderOrElseReplaced) {
    write_shaders("a", "uA");
    files.write("a.frag", "void main() { gl_FragColor = vec4(1.); }");
    const std::string body = "glScalef(.01, .01, .01); LoadObjFile(\"models\\\\cow.obj\");";
    const auto missing = load(body);
    EXPECT_THAT(messages(missing->diagnostics), HasSubstr("2:38: warning: cannot find 'models\\cow.obj'"));
    EXPECT_EQ(missing->generated->shape, "sphere");
    EXPECT_THAT(missing->generated->text, Not(HasSubstr("Scale")));
    files.write("cow.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    EXPECT_THAT(load(body)->generated->text, HasSubstr("Obj cow.obj\n"));
}

TEST_F(CppScene, TheCoursesLoopOfStripsIsAQuadWithTheSameCoordinates) {
    write_shaders("a", "uA");
    const auto strips = [&](const char* height) {
        return load(fmt::format(R"(for (int y = 0; y < 3; y++) {{ glBegin(GL_QUAD_STRIP); glNormal3f(0, 0, 1);
            for (int x = 0; x <= 4; x++) for (int up = 0; up < 2; up++) {{
                glTexCoord2f(x / 4.f, (y + up) / 3.f); glVertex3f(-2 + x, {} * ((y + up) / 3.f - .5f), 0); }}
            glEnd(); }})",
                                height));
    };
    EXPECT_THAT(strips("4")->generated->text, HasSubstr("QuadXY 0 2 4 3\n"));
    EXPECT_EQ(strips("5")->scene.draws.size(), 3U);
    const scene::Bounds square = strips("4")->bounds;
    EXPECT_EQ(square.max, glm::vec3(2, 2, 0));
}

TEST_F(CppScene, AFileThatMakesNoShadersIsAnError) {
    files.write("hello.cpp", "int main() { puts(\"hello\"); }");
    EXPECT_THAT(messages(loader.load("hello.cpp")->diagnostics),
                HasSubstr("error: glibview finds no shaders"));
    EXPECT_EQ(scenes(), "");
}

TEST_F(CppScene, AProgramInUtf16IsTheFoldersSceneAndSaysWhatIsWrong) {
    write_shaders("a", "uA");
    files.write("sample.cpp", std::string("\xFF\xFEi\0n\0t\0", 8));
    EXPECT_THAT(messages(loader.load("/")->diagnostics), HasSubstr("is saved as UTF-16"));
}

TEST_F(CppScene, AConeWithItsTipCutOffHasBothRadii) {
    write_shaders("a", "uA");
    const scene::Bounds bounds = load("OsuCone(1., 2., 3., 8, 8);")->bounds;
    EXPECT_LT(glm::distance(bounds.min, {-2, 0, -2}), 1e-4);
    EXPECT_LT(glm::distance(bounds.max, {2, 3, 2}), 1e-4);
}

TEST_F(CppScene, MatricesFromGlmGiveTheCameraAndTheTransforms) {
    write_shaders("a", "uA");
    files.write("a.vert", "uniform mat4 uMVP; void main() { gl_Position = uMVP * gl_Vertex; }");
    const auto loaded = load(R"(
        glm::mat4 view = glm::lookAt(glm::vec3(0, 0, 5), glm::vec3(0), glm::vec3(0, 1, 0));
        glm::mat4 model = glm::translate(glm::mat4(1.), glm::vec3(1, 2, 3));
        Dots.SetUniformVariable("uM", model);
        Dots.SetUniformVariable("uMVP", glm::perspective(glm::radians(45.f), 1.f, .1f, 1000.f) * view * model);
        OsuSphere(1, 8, 8);)");
    EXPECT_TRUE(loaded->scene.guesses_names);
    EXPECT_FLOAT_EQ(loaded->scene.camera.field_of_view_degrees, 45);
    EXPECT_EQ(loaded->scene.camera.look_at.value().eye, glm::vec3(0, 0, 5));
    EXPECT_EQ(loaded->scene.draws.at(0).model[3], glm::vec4(1, 2, 3, 1));
}

TEST_F(CppScene, TheFileThatFitsTheShadersIsTheScene) {
    write_shaders("pattern", "uAd, uBd, uKa");
    files.write("glslprogram.cpp", "bool GLSLProgram::Create(char *file) { return true; }");
    files.write("pattern.glib", sample_glib);
    files.write("sample.cpp", program_setting("pattern", {"uS0", "uT0", "uAd", "uBd", "uKa"}));
    files.write("sample.save.cpp", program_setting("pattern", {"uAd", "uBd", "uKa"}));
    EXPECT_EQ(scenes(), " sample.cpp |pattern.glib |sample.save.cpp");
    EXPECT_EQ(loader.load("/")->path.filename(), "sample.cpp");

    // This student's .glib forgets a uniform that the untouched program sets.
    files.remove("sample.save.cpp");
    files.write("pattern.glib",
                "Vertex pattern.vert\nFragment pattern.frag\nProgram P uAd .1 uBd .1\nSphere\n");
    files.write("sample.cpp", program_setting("pattern", {"uS0", "uT0", "uD", "uKa"}));
    EXPECT_EQ(scenes(), " pattern.glib |sample.cpp");
}

TEST_F(CppScene, TheCoursesSampleGivesWayToOtherShaders) {
    write_shaders("pattern", "uS0, uT0, uD, uKa");
    files.write("sample.cpp", program_setting("pattern", {"uS0", "uT0", "uD", "uKa"}));
    EXPECT_EQ(scenes(), " sample.cpp");
    write_shaders("oval", "uAd");
    EXPECT_EQ(scenes(), " |sample.cpp");
    files.write("z.glib", "Vertex oval.vert\nFragment oval.frag\nProgram P uAd .1\nSphere\n");
    EXPECT_EQ(scenes(), " z.glib |sample.cpp");

    files.remove("z.glib");
    files.write("pattern.glib", sample_glib);
    files.write("sample.cpp", program_setting("oval", {"uAd"}));
    EXPECT_EQ(scenes(), " sample.cpp |pattern.glib");
}

TEST_F(CppScene, TheBestFileBelowAFolderIsAnAuthorsScene) {
    write_shaders("pattern", "uS0, uT0, uD");
    files.write("sample.cpp", program_setting("pattern", {"uS0", "uT0", "uD"}));
    files.write("work/mine/oval.glib", "Sphere\n");
    files.write(".history/old.glib", "Sphere\n");
    std::vector<Path> paths;
    for (const load::OpenableFile& file : load::openable_files_below(files, ""))
        paths.push_back(file.path);
    EXPECT_THAT(paths, ElementsAre("work/mine/oval.glib", "sample.cpp", "pattern.frag"));
}

} // namespace
} // namespace glibview::test::cpp_scenes

#include "app/app_fixture.hpp"

namespace glibview::app::cpp_hand_in_test {
namespace {

using testing::ElementsAre;

/// A hand-in in C++, beside a library and a .glib that is left over from the template.
class CppHandIn : public App {
protected:
    CppHandIn() {
        write_scene("uOld 1");
        folder.write("glslprogram.cpp", "void GLSLProgram::Use() {}\n");
        folder.write("a.vert", "void main() { gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }");
        folder.write("sample.cpp",
                     "GLSLProgram Pattern;\n"
                     "void InitGraphics() { Pattern.Create(\"a.vert\", \"a.frag\"); }\n"
                     "void Display() { Pattern.Use(); Pattern.SetUniformVariable(\"uMix\", 1.f);\n"
                     "OsuSphere(1., 20, 20); }\n"
                     "int main() { InitGraphics(); }\n");
    }
};

TEST_F(CppHandIn, IsChosenFromADropAndSavedAsASceneThatTheFolderThenOpens) {
    open();
    send(command::DropFiles{
        {folder / "a.frag", folder / "a.glib", folder / "glslprogram.cpp", folder / "sample.cpp"}});
    EXPECT_EQ(models.scene.name, "sample.cpp");
    EXPECT_EQ(color_at(), green);
    run(Action::save);
    open({.scene = folder.path()});
    EXPECT_EQ(models.scene.name, "sample.glib");
    EXPECT_EQ(color_at(), green);
}

TEST_F(CppHandIn, IsListedByTheStartScreenWithoutItsLibraries) {
    open();
    run(Action::open);
    std::vector<std::string> names;
    std::ranges::transform(models.start_screen->entries, std::back_inserter(names), &CatalogEntry::name);
    EXPECT_THAT(names, ElementsAre("a.glib", "sample.cpp", "a.frag"));
}

} // namespace
} // namespace glibview::app::cpp_hand_in_test

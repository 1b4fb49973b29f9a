#include "project.hpp"

namespace glibview::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class FileNames : public Project {
protected:
    /// Each link, as "name -> target", with a "?" after a file that is missing.
    std::vector<std::string> links(const language::Document& document) const {
        std::vector<std::string> found;
        for (const language::FileLink& link : language::file_links(workspace_, document.text, document.kind))
            found.push_back(fmt::format("{} -> {}{}", link.where.text(), link.target.generic_string(),
                                        link.exists ? "" : "?"));
        return found;
    }

    void rename(const std::string& from, const std::string& to) {
        apply(language::rename_file(workspace_, "/p/" + from, "/p/" + to));
    }
};

TEST_F(FileNames, ALinkLeadsToItsFileOrToWhereThatShouldBe) {
    EXPECT_THAT(links(type("a.glib", "# a.vert\nVertex A.VERT\nTexture2D 5 tex\\lake.jpg\nTexture2D 6 8 8\n"
                                     "Obj \"C:\\my models\\cow.obj\"\nProgram a.frag\n")),
                ElementsAre("A.VERT -> /p/a.vert", "tex\\lake.jpg -> /p/tex/lake.jpg?",
                            "\"C:\\my models\\cow.obj\" -> /p/cow.obj?"));
    EXPECT_THAT(
        links(type("a.frag",
                   "#include <lib/dots.glsl>\n// #include \"a.vert\"\n#include \"no.glsl\"\n#include")),
        ElementsAre("<lib/dots.glsl> -> /p/lib/dots.glsl", "\"no.glsl\" -> /p/no.glsl?"));
}

TEST_F(FileNames, EveryNameOfARenamedFileFollowsIt) {
    saved_.write("/p/more/b.glib", "Fragment \"../A.frag#BUFFER_0\" # a.frag\nVertex a.frag\n");
    saved_.write("/p/sample.cpp", "int main() { P.Create(\"a.vert\", \"a.frag\"); puts(\"no a.frag\"); }");
    rename("a.frag", "lib/my dots.frag");
    EXPECT_THAT(text_of("a.glib"), HasSubstr("Vertex a.vert\nFragment \"lib/my dots.frag\"\n"));
    EXPECT_EQ(text_of("more/b.glib"), "Fragment \"../lib/my dots.frag#BUFFER_0\" # a.frag\nVertex a.frag\n");
    EXPECT_EQ(text_of("sample.cpp"),
              "int main() { P.Create(\"a.vert\", \"lib/my dots.frag\"); puts(\"no a.frag\"); }");
    EXPECT_THAT(text_of("a.frag"), HasSubstr("#include \"dots.glsl\"\n"));
}

TEST_F(FileNames, AMovedSceneStillFindsItsFiles) {
    rename("a.glib", "scenes/a.glib");
    EXPECT_THAT(text_of("a.glib"), HasSubstr("Vertex ../a.vert\nFragment ../a.frag\n"));
}

} // namespace
} // namespace glibview::test

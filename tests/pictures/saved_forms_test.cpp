// One scene, saved in the ways that editors and systems save it.

#include "support/program.hpp"

#include <gtest/gtest.h>

#include <regex>

namespace glibview::test {
namespace {

using Resave = std::function<std::string(const std::string& text, const std::string& comment_mark)>;

Resave replacing(const char* pattern, const char* replacement) {
    return [=](const std::string& text, const std::string& /*mark*/) {
        return std::regex_replace(text, std::regex(pattern), replacement);
    };
}

Resave with_comment(const char* words) {
    return [=](const std::string& text, const std::string& mark) { return mark + words + "\n" + text; };
}

Path write_saved_scene(const ScratchFolder& folder, const std::string& subfolder, const Resave& resave) {
    const auto bundled = [](const char* name) { return contents_of(project_file(name)); };
    folder.write(subfolder + "/oval.vert", resave(bundled("scenes/oval.vert"), "//"));
    folder.write(subfolder + "/oval.frag", resave(bundled("scenes/oval.frag"), "//"));
    folder.write(
        subfolder + "/card.obj",
        resave("v -1.5 -1.5 0\nv 1.5 -1.5 0\nv 1.5 1.5 0\nvt 0 0\nvt 0.5 0\nvt 0.5 0.5\nf 1/1 2/2 3/3\n",
               "#"));
    return folder.write(subfolder + "/a.glib", resave(bundled("scenes/oval.glib") + "Obj card.obj\n", "#"));
}

std::string as_written(const std::string& text, const std::string& /*mark*/) {
    return text;
}

TEST(SavedForms, AllGiveOnePicture) {
    const ScratchFolder folder;
    const Pixels clean = render(write_saved_scene(folder, "clean", as_written), {"--size=64x64"});
    ASSERT_FALSE(clean.is_one_color());
    const std::map<std::string, Resave> forms{
        {"windows", replacing("\n", "\r\n")},
        {"old mac", replacing("\n", "\r")},
        {"tabs", replacing(" +", "\t")},
        {"trailing blanks", replacing("\n", " \t\n")},
        {"no final newline", replacing("\n$", "")},
        {"marked",
         [](const std::string& text, const std::string& /*mark*/) { return "\xEF\xBB\xBF" + text; }},
        {"utf-8", with_comment(" Zo\xC3\xAB\xE2\x80\x99s caf\xC3\xA9")},
        {"latin-1", with_comment(" Zo\xEB's caf\xE9")},
        {"Projet #2 d'\xC3\xA9t\xC3\xA9", as_written},
    };
    for (const auto& [name, resave] : forms)
        EXPECT_TRUE(render(write_saved_scene(folder, name, resave), {"--size=64x64"}) == clean) << name;
}

#ifdef __linux__
TEST(SavedForms, ADecimalCommaLocaleChangesNothing) {
    const ScratchFolder folder;
    const system::ProcessResult made =
        system::run_process({{"localedef", "-i", "de_DE", "-f", "ISO-8859-1", to_utf8(folder / "de_DE")}});
    ASSERT_TRUE(made.succeeded()) << made.description << made.errors;
    const std::map<std::string, std::optional<std::string>> german{{"LOCPATH", to_utf8(folder.path())},
                                                                   {"LC_ALL", "de_DE"}};
    ASSERT_EQ(system::run_process({{"locale", "decimal_point"}, german}).output, ",\n");

    const Path scene = write_saved_scene(folder, "clean", as_written);
    EXPECT_EQ(run_glibview({"render", to_utf8(scene), "-o", "a.png", "--size=64x64", "--set=uAd=0.25"},
                           folder.path(), german)
                  .exit_code,
              0);
    EXPECT_TRUE(read_pixels(folder / "a.png") == render(scene, {"--size=64x64", "--set=uAd=0.25"}));
}
#endif

} // namespace
} // namespace glibview::test

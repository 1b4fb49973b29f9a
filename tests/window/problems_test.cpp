#include "system/disk.hpp"
#include "window/window_fixture.hpp"

namespace glibview::test::problems {
namespace {

class Problems : public Window {
protected:
    /// Opens a scene whose second line repeats the name on its first. The editor only records its arguments.
    void SetUp() override {
        folder.write(
            "twice.glib",
            "Variable uSize 1\nVariable uSize 2\nLookAt 0 0 3  0 0 0  0 1 0\nScale $uSize\nSphere 1\n");
        const Path editor =
            folder.write("gvim", "#!/bin/sh\necho \"$1\" > opened.tmp && mv opened.tmp opened\n");
        std::filesystem::permissions(editor, std::filesystem::perms::owner_all);
        environment["GLIBVIEW_EDITOR"] = to_utf8(editor);
        start({"twice.glib"});
        ASSERT_TRUE(errors_mention("already has"));
    }

    /// The box round both links: the code at its top right, and the related place at its bottom left.
    Patch links() const { return desktop->wait_for(ui::colors::link, 100); }
    bool has_opened_editor() const { return system::disk().stamp(folder / "opened").exists; }
};

TEST_F(Problems, ClickingACodeOpensItsEntryUntilEscape) {
    const Patch both = links();
    desktop->click({both.max.x - 5, both.min.y});
    const Patch dialog = desktop->wait_for(ui::colors::chosen, 2000);
    EXPECT_GT(dialog.size().y, 300);
    // The dialog dims all else, so only the background of its examples has this colour.
    desktop->wait_for(ui::colors::bar, plenty);
    press("Escape");
    EXPECT_TRUE(disappears(ui::colors::chosen));
    EXPECT_FALSE(has_opened_editor());
}

TEST_F(Problems, ClickingARelatedPlaceOpensTheEditorThere) {
    const Patch both = links();
    desktop->click({both.min.x + 5, both.max.y - 4});
    ASSERT_TRUE(eventually([&] { return has_opened_editor(); }));
    EXPECT_EQ(folder.read("opened"), "+1\n");
}

} // namespace
} // namespace glibview::test::problems

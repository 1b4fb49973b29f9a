#include "support/program.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#ifdef __linux__

#include <sys/stat.h>

namespace glibview::test {
namespace {

using testing::HasSubstr;

// AddressSanitizer reserves terabytes of addresses.
#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define GLIBVIEW_MEMORY_LIMIT "true"
#endif
#endif
#ifndef GLIBVIEW_MEMORY_LIMIT
#define GLIBVIEW_MEMORY_LIMIT "ulimit -v 2000000"
#endif

class Limits : public testing::Test {
protected:
    /// Renders a.glib over an earlier a.png, after the shell has run `setup`.
    system::ProcessResult render_under(const std::string& setup,
                                       const std::string& option = "--size=256x256") const {
        folder.write("a.png", "earlier");
        // The driver's threads each take addresses, and its cache is a file that grows.
        return system::run_process(
            {{"sh", "-c", setup + "; exec \"$@\"", "sh", GLIBVIEW_PROGRAM, "render", "a.glib", "-o", "a.png",
              option},
             {{"LP_NUM_THREADS", "2"}, {"MALLOC_ARENA_MAX", "2"}, {"MESA_SHADER_CACHE_DISABLE", "true"}},
             folder.path()},
            std::chrono::minutes(2));
    }

    void expect_refusal(const std::string& scene, const std::string& place, const std::string& reason) const {
        folder.write("a.glib", "LookAt 0 0 3  0 0 0  0 1 0\n" + scene + "\nBox");
        const system::ProcessResult result = render_under(GLIBVIEW_MEMORY_LIMIT);
        EXPECT_EQ(result.exit_code, 1) << scene.substr(0, 80) << "\n" << result.description;
        EXPECT_THAT(result.errors, testing::AllOf(testing::StartsWith(place), HasSubstr(reason)));
        EXPECT_EQ(folder.read("a.png"), "earlier");
    }

    ScratchFolder folder;
};

std::string little_endian(std::initializer_list<std::uint32_t> numbers) {
    std::string bytes;
    for (const std::uint32_t number : numbers) {
        for (const unsigned shift : {0U, 8U, 16U, 24U})
            bytes += static_cast<char>(number >> shift);
    }
    return bytes;
}

TEST_F(Limits, HugeCountsAreRefused) {
    expect_refusal("Sphere 1 1000000 1000000", "a.glib:2:", "limit of 100000");
    expect_refusal("Sphere 1 100000 100000", "a.glib:2:", "limit of 30 million vertices");
    expect_refusal("PointCloud 5000 5000 5000", "a.glib:2:", "limit of 30 million vertices");
    expect_refusal("QuadBox 100000", "a.glib:2:", "limit of 30 million vertices");
    expect_refusal("Texture2D 5 60000 60000", "a.glib:2:", "limit of 16384");
    expect_refusal("Texture3D 5 2000 2000 2000", "a.glib:2:", "limit of 1024 MB");
    expect_refusal("WindowSize 99999 99999", "a.glib:2:", "limit of 16384");
}

TEST_F(Limits, ATinyFileThatClaimsAHugeTextureIsRefused) {
    folder.write("huge.bmp", "BM" + little_endian({54, 0, 54, 40, 60000, 60000, 0x180001, 0, 0, 0, 0, 0, 0}));
    folder.write("huge.tex", little_endian({60000, 60000}) + std::string(42, 'x'));
    expect_refusal("Texture2D 5 huge.bmp", "a.glib:2:", "from 1 to 16384");
    expect_refusal("Texture2D 5 huge.tex", "a.glib:2:", "from 1 to 16384");
}

TEST_F(Limits, DepthIsLimited) {
    expect_refusal(fmt::format("{}", fmt::join(std::vector<std::string>(1001, "PushMatrix"), "\n")),
                   "a.glib:1002:", "limit of 1000");
    folder.write("a.frag", "#include \"1.glsl\"\nvoid main() {}\n");
    for (int depth = 1; depth <= 40; ++depth) {
        folder.write(fmt::format("{}.glsl", depth), fmt::format("#include \"{}.glsl\"\n", depth + 1));
    }
    expect_refusal("Fragment a.frag\nProgram P", "32.glsl:1:", "more than 32 deep");
}

TEST_F(Limits, AnIncludeCycleIsNamed) {
    folder.write("a.frag", "#include \"b.glsl\"\nvoid main() {}\n");
    folder.write("b.glsl", "#include \"a.frag\"\n");
    expect_refusal("Fragment a.frag\nProgram P", "a.frag:1:", "'b.glsl' includes itself");
}

TEST_F(Limits, OnlyOrdinaryFilesAreRead) {
    ASSERT_EQ(mkfifo((folder / "pipe").c_str(), S_IRWXU), 0);
    folder.write("models/cow.obj", "");
    for (const std::string command : {"Obj ", "Texture2D 5 ", "Texture3D 5 "}) {
        expect_refusal(command + "pipe", "a.glib:2:", "is a pipe or a device");
        expect_refusal(command + "models", "a.glib:2:", "is a folder");
    }
    expect_refusal("Fragment /dev/zero\nProgram P", "a.glib:2:", "is a pipe or a device");
}

TEST_F(Limits, BadModelsAreReportedAtTheirLine) {
    folder.write("a.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 9\n");
    expect_refusal("Obj a.obj", "a.obj:4:", "uses 'v' number 9");
    folder.write("a.obj", fmt::format("v 0 0 0\nf {}\n", fmt::join(std::vector(100'001, 1), " ")));
    expect_refusal("Obj a.obj", "a.obj:2:", "the limit is 100000");
}

TEST_F(Limits, AHugePictureIsRefused) {
    folder.write("a.glib", "Box");
    const system::ProcessResult result = render_under(GLIBVIEW_MEMORY_LIMIT, "--size=99999x99999");
    EXPECT_EQ(result.exit_code, 1);
    EXPECT_THAT(result.errors, HasSubstr("limit of 16384 pixels a side"));
}

TEST_F(Limits, AWriteThatFailsOrIsKilledLeavesTheEarlierPicture) {
    folder.write("a.glib", "LookAt 0 0 3  0 0 0  0 1 0\nTeapot");
    // Past a limit on file size a write fails, as on a full disk, or else its signal kills.
    const system::ProcessResult failed = render_under("ulimit -f 1; trap '' XFSZ");
    EXPECT_EQ(failed.exit_code, 1);
    EXPECT_THAT(failed.errors, HasSubstr("cannot write 'a.png'"));
    EXPECT_EQ(folder.read("a.png"), "earlier");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 2);

    EXPECT_EQ(render_under("ulimit -c 0; ulimit -f 1").state, system::ProcessState::signalled);
    EXPECT_EQ(folder.read("a.png"), "earlier");
}

} // namespace
} // namespace glibview::test

#endif

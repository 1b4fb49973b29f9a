#include "output/frame_queue.hpp"

#include <gmock/gmock.h>

#include <future>

namespace glibview::test {
namespace {

TEST(FrameQueue, WorksInOrderWithOneThreadOrNone) {
    for (const unsigned threads : {0U, 1U}) {
        std::vector<int> widths;
        output::FrameQueue queue(threads, [&](std::size_t number, const image::Picture& frame) {
            widths.push_back(frame.size.x);
            return number == widths.size() ? Status() : Failure{"misnumbered"};
        });
        for (const int width : {5, 6, 7, 8, 9})
            EXPECT_TRUE(queue.add({{width, 0}, {}}));
        EXPECT_TRUE(queue.finish());
        EXPECT_THAT(widths, testing::ElementsAre(5, 6, 7, 8, 9));
    }
}

TEST(FrameQueue, AddingDoesNotWaitForTheWorkAndAFailureDropsTheRest) {
    std::promise<void> added;
    int begun = 0;
    output::FrameQueue queue(1, [&](std::size_t, const image::Picture&) -> Status {
        if (++begun == 1)
            added.get_future().wait();
        return Failure{"full"};
    });
    for (int i = 0; i < 3; ++i)
        EXPECT_TRUE(queue.add({}));
    added.set_value();
    EXPECT_EQ(queue.add({}).error(), "full");
    EXPECT_EQ(queue.finish().error(), "full");
    EXPECT_EQ(begun, 1);
}

} // namespace
} // namespace glibview::test

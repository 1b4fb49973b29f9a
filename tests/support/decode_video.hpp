#pragma once

#include "system/process.hpp"

#include <gtest/gtest.h>

namespace glibview::test {

/// How many frames ffmpeg decodes from a video. The test fails if it has any complaint.
inline std::size_t decoded_frames(const Path& video) {
    const system::ProcessResult result =
        system::run_process({{"ffmpeg", "-v", "error", "-i", to_utf8(video), "-vf", "scale=1:1", "-f",
                              "rawvideo", "-pix_fmt", "gray", "-"}});
    EXPECT_EQ(result.errors, "") << to_utf8(video);
    return result.output.size();
}

} // namespace glibview::test

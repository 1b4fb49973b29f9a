#pragma once

#include "base/progress.hpp"
#include "geometry/obj_block.hpp"

#include <future>
#include <istream>

namespace glibview {

/// Serves an OBJ file as parsed blocks, in order, while other threads parse the next few.
class ObjStream {
public:
    static constexpr std::size_t block_bytes = std::size_t{256} * 1024;

    ObjStream(std::istream& file, std::size_t file_size, bool materials, Progress& progress);

    /// Valid until the next call. Null at the file's end, or soon after the work is cancelled.
    const ObjBlock* next();

private:
    struct Slot {
        ObjBlock block;
        std::future<void> parsing; ///< After the block, so that it ends before the block goes.
    };

    void read_whole_lines(std::string& text);

    std::istream& file_;
    std::size_t file_size_;
    bool materials_;
    Progress& progress_;

    std::size_t bytes_read_ = 0;
    std::string unfinished_line_;
    std::vector<Slot> ring_;
    std::size_t started_ = 0;
    std::size_t served_ = 0;
};

} // namespace glibview

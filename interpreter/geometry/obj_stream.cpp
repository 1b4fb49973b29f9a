#include "geometry/obj_stream.hpp"

#include "base/threads.hpp"
#include "geometry/obj_lines.hpp"

#include <algorithm>
#include <thread>

namespace glibview {

// One thread makes the mesh, and more than a few parsers would only wait for it.
ObjStream::ObjStream(std::istream& file, std::size_t file_size, bool materials, Progress& progress)
    : file_(file), file_size_(file_size), materials_(materials), progress_(progress),
      ring_(std::clamp(std::thread::hardware_concurrency() + 1, 2U, 6U)) {}

const ObjBlock* ObjStream::next() {
    while (started_ - served_ < ring_.size()) {
        Slot& slot = ring_[started_ % ring_.size()];
        read_whole_lines(slot.block.text);
        if (slot.block.text.empty())
            break;
        if (started_ == 0)
            slot.block.text = std::string(after_byte_order_mark(slot.block.text));
        // The first is wanted at once, and is all there is of a small file.
        const auto policy = started_ == 0 ? std::launch::deferred : on_a_thread_if_possible;
        slot.parsing = std::async(policy, [&slot, this] { parse(slot.block, materials_); });
        ++started_;
    }
    if (served_ == started_ || progress_.cancelled)
        return nullptr;
    Slot& slot = ring_[served_++ % ring_.size()];
    slot.parsing.get();
    return &slot.block;
}

void ObjStream::read_whole_lines(std::string& text) {
    text = unfinished_line_;
    unfinished_line_.clear();
    while (file_ && !progress_.cancelled) {
        const std::size_t start = text.size();
        text.resize(start + block_bytes);
        file_.read(&text[start], block_bytes);
        text.resize(start + static_cast<std::size_t>(file_.gcount()));
        bytes_read_ += text.size() - start;
        progress_.fraction =
            static_cast<float>(bytes_read_) / static_cast<float>(std::max(file_size_, bytes_read_ + 1));
        if (const std::size_t whole = whole_lines_length(std::string_view(text).substr(start));
            whole > 0 && file_) {
            unfinished_line_.assign(text, start + whole);
            text.resize(start + whole);
            return;
        }
    }
    if (progress_.cancelled)
        text.clear();
}

} // namespace glibview

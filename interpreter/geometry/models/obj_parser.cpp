#include "geometry/models/obj_parser.hpp"

#include "base/text.hpp"
#include "base/threads.hpp"

#include <tiny_obj_loader.h>

#include <algorithm>
#include <cfloat>
#include <span>
#include <thread>
#include <utility>

namespace glibview::geometry {
namespace {

// tinyobjloader reads as much of a word as looks like a number, and reports nothing. These functions check a
// line's syntax, so that a bad number gets a message. A line feed ends the text that they scan.

bool skip_either(const char*& at, char one, char other) {
    const bool is_there = *at == one || *at == other;
    at += is_there ? 1 : 0;
    return is_there;
}

std::ptrdiff_t skip_digits(const char*& at) {
    const char* start = at;
    while (*at >= '0' && *at <= '9')
        ++at;
    return at - start;
}

bool skip_decimal(const char*& at) {
    skip_either(at, '-', '+');
    const std::ptrdiff_t whole_digits = skip_digits(at);
    if (whole_digits + (skip_either(at, '.', '.') ? skip_digits(at) : 0) == 0)
        return false;
    if (!skip_either(at, 'e', 'E'))
        return true;
    skip_either(at, '-', '+');
    const std::ptrdiff_t exponent_digits = skip_digits(at);
    return exponent_digits >= 1 && exponent_digits <= 3;
}

bool skip_corner_indices(const char*& at) {
    do {
        skip_either(at, '-', '+');
        if (skip_digits(at) > std::numeric_limits<int>::digits10)
            return false;
    } while (skip_either(at, '/', '/'));
    return true;
}

/// Returns -1 unless `SkipWord` accepts the whole of every word.
template <bool SkipWord(const char*&)>
int count_valid_words(const char* at) {
    int count = 0;
    while (*at != '\n') {
        if (skip_either(at, ' ', '\t'))
            continue;
        if (!SkipWord(at) || (*at != ' ' && *at != '\t' && *at != '\n'))
            return -1;
        ++count;
    }
    return count;
}

/// Parses a block with tinyobjloader, whose callbacks don't say which line they are about. So this is also
/// the stream that the library reads, and serves it one line at a time.
class ObjBlockParser : std::streambuf {
public:
    ObjBlockParser(ObjBlock& block, bool with_materials) : block_(block), with_materials_(with_materials) {}

    void parse() {
        block_.lines = ObjLines(block_.text);
        block_.statements.clear();
        block_.corners.clear();
        tinyobj::callback_t callbacks;
        callbacks.normal_cb = callbacks.texcoord_cb = [](void* self, double x, double y, double z) {
            static_cast<ObjBlockParser*>(self)->add_value({x, y, z});
        };
        callbacks.vertex_cb = [](void* self, double x, double y, double z, double /*w*/) {
            static_cast<ObjBlockParser*>(self)->add_value({x, y, z});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            static_cast<ObjBlockParser*>(self)->add_corners({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(this);
        stream.exceptions(std::ios::badbit); // Otherwise a lack of memory would look like the block's end.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
    }

private:
    using Kind = ObjStatement::Kind;

    int_type underflow() override {
        const auto is_blank = [](char c) { return c == ' ' || c == '\t'; };
        while (const auto line = block_.lines.next()) {
            const auto start = std::ranges::find_if_not(*line, is_blank);
            const std::string_view keyword(start, std::find_if(start, line->end(), is_blank));
            const auto kind = kind_of(keyword);
            if (!kind)
                continue;
            current_ = {*kind, false, static_cast<std::uint32_t>(block_.lines.line_number()), 0, *line};
            if (*kind < Kind::mtllib) {
                served_.assign(keyword.data(), static_cast<std::size_t>(line->end() - start)) += '\n';
                if (*kind >= Kind::face) // The library has no callback for lines and points.
                    served_[0] = 'f';
                arguments_ = served_.data() + keyword.size();
                setg(served_.data(), served_.data(), served_.data() + served_.size());
                return traits_type::to_int_type(served_[0]);
            }
            if (with_materials_)
                block_.statements.push_back(current_);
        }
        return traits_type::eof();
    }

    static std::optional<Kind> kind_of(std::string_view keyword) {
        return keyword == "f"        ? Kind::face
               : keyword == "v"      ? Kind::position
               : keyword == "vt"     ? Kind::tex_coord
               : keyword == "vn"     ? Kind::normal
               : keyword == "l"      ? Kind::line
               : keyword == "p"      ? Kind::points
               : keyword == "mtllib" ? Kind::mtllib
               : keyword == "usemtl" ? std::optional(Kind::usemtl)
                                     : std::nullopt;
    }

    void add_value(glm::dvec3 value) {
        const int count = count_valid_words<skip_decimal>(arguments_);
        const auto fits_float = [&](int axis) { return std::abs(value[axis]) <= FLT_MAX; };
        current_.needs_checking =
            count < current_.numbers_needed() || !fits_float(0) || !fits_float(1) || !fits_float(2);
        current_.value = value;
        block_.statements.push_back(current_);
        if (with_materials_ && current_.kind == Kind::position && count >= 6) {
            const std::vector<std::string_view> words = split(current_.text, " \t");
            const auto channel = [&](std::size_t i) { return parse_number(words[4 + i]).value_or(1); };
            block_.statements.push_back({.kind = Kind::color, .value = {channel(0), channel(1), channel(2)}});
        }
    }

    void add_corners(std::span<const tinyobj::index_t> corners) {
        current_.needs_checking = count_valid_words<skip_corner_indices>(arguments_) < 0;
        current_.corner_count = static_cast<std::uint32_t>(corners.size());
        block_.statements.push_back(current_);
        for (const tinyobj::index_t& corner : corners)
            block_.corners.emplace_back(corner.vertex_index, corner.texcoord_index, corner.normal_index);
    }

    ObjBlock& block_;
    bool with_materials_;
    ObjStatement current_;
    std::string served_;              ///< The line that the library is reading.
    const char* arguments_ = nullptr; ///< The part of `served_` after the keyword.
};

/// Sets `text` to the file's next run of whole lines. `partial_line` carries what follows to the next call.
void read_whole_lines(std::istream& file, const Progress& progress, std::string& partial_line,
                      std::string& text) {
    text = std::exchange(partial_line, "");
    while (file && !progress.cancelled) {
        const std::size_t start = text.size();
        text.resize(start + ObjBlock::usual_bytes);
        file.read(&text[start], ObjBlock::usual_bytes);
        text.resize(start + static_cast<std::size_t>(file.gcount()));
        if (const std::size_t whole = whole_lines_length(std::string_view(text).substr(start));
            whole > 0 && file) {
            partial_line.assign(text, start + whole);
            text.resize(start + whole);
            return;
        }
    }
}

} // namespace

void parse_obj(std::istream& file, std::size_t file_bytes, bool with_materials, Progress& progress,
               const std::function<bool(const ObjBlock&)>& consume) {
    // One thread builds the mesh, so more than a few parsers would only wait for it.
    std::vector<ObjBlock> ring(std::clamp(std::thread::hardware_concurrency() + 1, 2U, 6U));
    std::vector<std::future<void>> parsing(ring.size()); // Declared last, so that its threads end first.
    std::string partial_line;
    for (std::size_t started = 0, consumed = 0, bytes_done = 0;; ++consumed) {
        for (; file && started - consumed < ring.size(); ++started) {
            ObjBlock& block = ring[started % ring.size()];
            read_whole_lines(file, progress, partial_line, block.text);
            if (progress.cancelled)
                return;
            if (started == 0)
                block.text = std::string(after_byte_order_mark(block.text));
            // The first block is needed at once, and is the whole of a small file, so it gets no thread.
            parsing[started % ring.size()] =
                std::async(started == 0 ? std::launch::deferred : on_a_thread_if_possible,
                           [&block, with_materials] { ObjBlockParser(block, with_materials).parse(); });
        }
        if (consumed == started || progress.cancelled)
            return;
        parsing[consumed % ring.size()].get();
        const ObjBlock& block = ring[consumed % ring.size()];
        if (!consume(block))
            return;
        bytes_done += block.text.size();
        progress.fraction =
            static_cast<float>(bytes_done) / static_cast<float>(std::max(file_bytes, bytes_done + 1));
    }
}

} // namespace glibview::geometry

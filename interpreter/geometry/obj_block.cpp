#include "geometry/obj_block.hpp"

#include "geometry/obj_feed.hpp"

#include <tiny_obj_loader.h>

#include <array>
#include <cmath>
#include <istream>
#include <span>

namespace glibview {
namespace {

/// One bit each, so that a word's characters can be gathered without a branch for each.
enum CharacterClass : std::uint8_t { blank_class = 0, digit_class = 1, mark_class = 2, foreign_class = 4 };

constexpr auto character_classes = [] {
    std::array<CharacterClass, 256> classes{};
    classes.fill(foreign_class);
    for (const unsigned char c : std::string_view("0123456789"))
        classes[c] = digit_class;
    for (const unsigned char c : std::string_view(".+-eE"))
        classes[c] = mark_class;
    classes[' '] = classes['\t'] = blank_class;
    return classes;
}();

/// tinyobjloader reads anything that is not a number as 0. This counts the numbers after a line's keyword, or
/// gives -1 if anything else is there.
int count_numbers(std::string_view line) {
    std::size_t place = 0;
    const auto class_here = [&] {
        return place < line.size() ? character_classes[static_cast<unsigned char>(line[place])] : blank_class;
    };
    int numbers = -1; // The keyword is none.
    for (; place < line.size(); ++place) {
        unsigned word = blank_class;
        for (; class_here() != blank_class; ++place)
            word |= class_here();
        if (word == blank_class)
            continue;
        if (++numbers > 0 && (word & (digit_class | foreign_class)) != digit_class)
            return -1;
    }
    return numbers;
}

/// Writes what tinyobjloader's callbacks say into a block.
class ObjRecorder {
public:
    explicit ObjRecorder(ObjBlock& block) : block_(block), feed_(block.text) {}

    void record() {
        tinyobj::callback_t callbacks;
        callbacks.vertex_cb = [](void* self, float x, float y, float z, float /*w*/) {
            of(self).add_value(ObjStatement::Kind::position, {x, y, z});
        };
        callbacks.normal_cb = [](void* self, float x, float y, float z) {
            of(self).add_value(ObjStatement::Kind::normal, {x, y, z});
        };
        callbacks.texcoord_cb = [](void* self, float s, float t, float p) {
            of(self).add_value(ObjStatement::Kind::tex_coord, {s, t, p});
        };
        callbacks.index_cb = [](void* self, tinyobj::index_t* corners, int count) {
            of(self).add_face({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(&feed_);
        stream.exceptions(std::ios::badbit); // Or running out of memory would pass for the block's end.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        block_.line_count = feed_.lines().lines_read();
    }

private:
    static ObjRecorder& of(void* self) { return *static_cast<ObjRecorder*>(self); }

    ObjStatement& add_statement(ObjStatement::Kind kind) {
        ObjStatement& statement = block_.statements.emplace_back();
        statement.kind = kind;
        statement.line = static_cast<std::uint32_t>(feed_.lines().number());
        return statement;
    }

    void add_value(ObjStatement::Kind kind, glm::vec3 value) {
        ObjStatement& statement = add_statement(kind);
        const bool finite = std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
        statement.malformed = !finite || count_numbers(feed_.line()) < statement.numbers_needed();
        block_.values.push_back(value);
    }

    void add_face(std::span<const tinyobj::index_t> corners) {
        add_statement(ObjStatement::Kind::face).corners = static_cast<std::uint32_t>(corners.size());
        for (const tinyobj::index_t& corner : corners)
            block_.corners.push_back({corner.vertex_index, corner.texcoord_index, corner.normal_index});
    }

    ObjBlock& block_;
    ObjFeed feed_;
};

} // namespace

void parse(ObjBlock& block) {
    block.statements.clear();
    block.values.clear();
    block.corners.clear();
    ObjRecorder(block).record();
}

std::string text_of(const ObjBlock& block, const ObjStatement& statement) {
    ObjLines lines(block.text);
    while (const auto line = lines.next()) {
        if (lines.number() == statement.line)
            return std::string(*line);
    }
    return "";
}

} // namespace glibview

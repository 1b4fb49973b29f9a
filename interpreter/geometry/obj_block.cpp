#include "geometry/obj_block.hpp"

#include "base/text.hpp"
#include "geometry/obj_feed.hpp"

#include <tiny_obj_loader.h>

#include <cmath>
#include <istream>
#include <span>

namespace glibview {
namespace {

/// tinyobjloader reads as much of a word as looks like a number, and says nothing. This tells whether a line
/// has only what it reads rightly.
class NumberScanner {
public:
    explicit NumberScanner(std::string_view text) : at_(text.data()), end_(at_ + text.size()) {}

    /// -1 if anything else is there.
    int count_decimals() {
        int count = 0;
        for (; skip_blanks(); ++count) {
            skip_either('-', '+');
            const std::ptrdiff_t whole = skip_digits();
            if (whole + (skip_either('.', '.') ? skip_digits() : 0) == 0)
                return -1;
            if (skip_either('e', 'E')) {
                skip_either('-', '+');
                if (skip_digits() == 0)
                    return -1;
            }
            if (at_ != end_ && !skip_either(' ', '\t'))
                return -1;
        }
        return count;
    }

    /// The next decimal, which count_decimals() must have passed. tinyobjloader would round it to a float.
    double read_decimal() {
        skip_blanks();
        const double sign = read_sign();
        double digits = 0;
        double scale = 1;
        read_digits(digits);
        // Later digits are past what a double holds.
        for (skip_either('.', '.'); is_at_digit() && digits < 1e18; scale *= 10)
            digits = 10 * digits + (*at_++ - '0');
        skip_digits();
        double exponent = 0;
        const double exponent_sign = skip_either('e', 'E') ? read_sign() : 0;
        read_digits(exponent);
        return sign * digits / scale *
               (exponent == 0 || digits == 0 ? 1 : std::pow(10., exponent_sign * exponent));
    }

    bool has_only_indices() {
        constexpr int digits_of_an_int = 9;
        while (skip_blanks()) {
            do {
                skip_either('-', '+');
                if (skip_digits() > digits_of_an_int)
                    return false;
            } while (skip_either('/', '/'));
            if (at_ != end_ && !skip_either(' ', '\t'))
                return false;
        }
        return true;
    }

private:
    bool skip_either(char one, char other) {
        const bool is_there = at_ != end_ && (*at_ == one || *at_ == other);
        at_ += is_there ? 1 : 0;
        return is_there;
    }

    bool is_at_digit() const { return at_ != end_ && *at_ >= '0' && *at_ <= '9'; }

    double read_sign() {
        const bool is_negative = at_ != end_ && *at_ == '-';
        skip_either('-', '+');
        return is_negative ? -1 : 1;
    }

    void read_digits(double& number) {
        while (is_at_digit())
            number = 10 * number + (*at_++ - '0');
    }

    /// Returns whether anything follows them.
    bool skip_blanks() {
        while (skip_either(' ', '\t')) {
        }
        return at_ != end_;
    }

    std::ptrdiff_t skip_digits() {
        const char* start = at_;
        while (is_at_digit())
            ++at_;
        return at_ - start;
    }

    const char* at_;
    const char* end_;
};

/// Writes what tinyobjloader's callbacks say into a block.
class ObjRecorder {
public:
    ObjRecorder(ObjBlock& block, bool materials)
        : block_(block), materials_(materials), feed_(block.text, [this] { add_name(); }) {}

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
            of(self).add_corners({corners, static_cast<std::size_t>(count)});
        };
        std::istream stream(&feed_);
        stream.exceptions(std::ios::badbit); // Or running out of memory would pass for the block's end.
        tinyobj::LoadObjWithCallback(stream, callbacks, this);
        block_.line_count = feed_.lines().lines_read();
    }

private:
    static ObjRecorder& of(void* self) { return *static_cast<ObjRecorder*>(self); }

    ObjStatement& add_statement(ObjStatement::Kind kind, bool is_sound = true) {
        if (!is_sound)
            block_.texts.push_back(std::string(feed_.keyword()).append(feed_.rest()));
        return block_.statements.emplace_back(
            ObjStatement{kind, !is_sound, static_cast<std::uint32_t>(feed_.lines().number())});
    }

    void add_value(ObjStatement::Kind kind, glm::vec3 value) {
        const bool finite = std::isfinite(value.x) && std::isfinite(value.y) && std::isfinite(value.z);
        const int count = NumberScanner(feed_.rest()).count_decimals();
        add_statement(kind, finite && count >= ObjStatement{kind}.numbers_needed());
        block_.values.emplace_back(value);
        if (kind == ObjStatement::Kind::position && count >= 3) {
            NumberScanner scanner(feed_.rest());
            for (int axis = 0; axis < 3; ++axis)
                block_.values.back()[axis] = scanner.read_decimal();
        }
        if (!materials_ || kind != ObjStatement::Kind::position || count < 6)
            return;
        const std::vector<std::string_view> words = split(feed_.rest(), " \t");
        const auto part = [&](std::size_t i) { return parse_number(words[3 + i]).value_or(1); };
        add_statement(ObjStatement::Kind::color);
        block_.values.emplace_back(part(0), part(1), part(2));
    }

    void add_corners(std::span<const tinyobj::index_t> corners) {
        using Kind = ObjStatement::Kind;
        const Kind kind = feed_.keyword() == "f"   ? Kind::face
                          : feed_.keyword() == "l" ? Kind::line
                                                   : Kind::points;
        add_statement(kind, NumberScanner(feed_.rest()).has_only_indices()).corners =
            static_cast<std::uint32_t>(corners.size());
        for (const tinyobj::index_t& corner : corners)
            block_.corners.push_back({corner.vertex_index, corner.texcoord_index, corner.normal_index});
    }

    void add_name() {
        if (!materials_ || (feed_.keyword() != "mtllib" && feed_.keyword() != "usemtl"))
            return;
        add_statement(feed_.keyword() == "mtllib" ? ObjStatement::Kind::library
                                                  : ObjStatement::Kind::material)
            .has_text = true;
        block_.texts.emplace_back(trimmed(feed_.rest()));
    }

    ObjBlock& block_;
    bool materials_;
    ObjFeed feed_;
};

} // namespace

void parse(ObjBlock& block, bool materials) {
    block.statements.clear();
    block.values.clear();
    block.corners.clear();
    block.texts.clear();
    ObjRecorder(block, materials).record();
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

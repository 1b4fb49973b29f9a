#include "geometry/obj_block.hpp"

#include "geometry/obj_lines.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

namespace glibview {
namespace {

constexpr std::size_t safe_digits = std::numeric_limits<std::uint64_t>::digits10;

struct Decimal {
    std::uint64_t digits = 0;
    std::int64_t exponent = 0;

    /// Within a double's last few bits, which a float never sees.
    double value() const {
        static constexpr std::array powers_of_ten{1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,
                                                  1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19};
        if (exponent <= 0 && -exponent < std::ssize(powers_of_ten))
            return static_cast<double>(digits) / powers_of_ten[static_cast<std::size_t>(-exponent)];
        return digits == 0 ? 0 : static_cast<double>(digits) * std::pow(10., static_cast<double>(exponent));
    }
};

/// For a number with more digits than a Decimal holds. Any sign is ignored.
Decimal leading_digits(std::string_view number) {
    Decimal decimal;
    bool past_point = false;
    for (const char c : number) {
        past_point = past_point || c == '.';
        if (c < '0')
            continue;
        if (decimal.digits < std::numeric_limits<std::uint64_t>::max() / 10)
            decimal.digits = 10 * decimal.digits + static_cast<std::uint64_t>(c - '0');
        else
            ++decimal.exponent;
        decimal.exponent -= past_point ? 1 : 0;
    }
    return decimal;
}

/// Reads along one line. Apple's library has no std::from_chars for floating point, and streams are slow.
class ObjScanner {
public:
    explicit ObjScanner(std::string_view line) : next_(line.data()), end_(line.data() + line.size()) {}

    std::optional<ObjStatement::Kind> keyword() {
        using Kind = ObjStatement::Kind;
        skip_blanks();
        Kind kind = Kind::face;
        if (take('v'))
            kind = take('t') ? Kind::tex_coord : (take('n') ? Kind::normal : Kind::position);
        else if (!take('f'))
            return std::nullopt;
        return at_blank() ? std::optional(kind) : std::nullopt;
    }

    /// The first three numbers, with 0 for any left out. All the words must be numbers.
    std::optional<glm::vec3> value(int needed) {
        glm::vec3 numbers(0);
        int count = 0;
        for (skip_blanks(); next_ != end_; skip_blanks(), ++count) {
            const std::optional<double> read = number();
            if (!read)
                return std::nullopt;
            if (count < 3)
                numbers[count] = static_cast<float>(*read);
        }
        const bool finite = std::isfinite(numbers.x) && std::isfinite(numbers.y) && std::isfinite(numbers.z);
        return finite && count >= needed ? std::optional(numbers) : std::nullopt;
    }

    void append_corners(std::vector<ObjIndices>& corners) {
        for (skip_blanks(); peek() != '\0'; skip_blanks()) {
            ObjIndices& corner = corners.emplace_back();
            corner.position = index();
            if (take('/')) {
                corner.tex_coord = index();
                if (take('/'))
                    corner.normal = index();
            }
        }
    }

private:
    char peek() const { return next_ != end_ ? *next_ : '\0'; }
    bool at_blank() const { return peek() == ' ' || peek() == '\t'; }
    bool at_digit() const { return peek() >= '0' && peek() <= '9'; }
    bool at_word_end() const { return next_ == end_ || at_blank(); }

    bool take(char c) {
        const bool found = peek() == c;
        next_ += found ? 1 : 0;
        return found;
    }

    void skip_blanks() {
        while (at_blank())
            ++next_;
    }

    /// Whether it was a minus.
    bool take_sign() { return !take('+') && take('-'); }

    /// Appends digits to `total`, which may wrap round, and counts them.
    std::size_t take_digits(std::uint64_t& total) {
        const char* const start = next_;
        for (; at_digit(); ++next_)
            total = 10 * total + static_cast<std::uint64_t>(*next_ - '0');
        return static_cast<std::size_t>(next_ - start);
    }

    /// A word of digits, points, signs and exponents counts as the number that starts it, or else as 0.
    std::optional<double> number() {
        const char* const start = next_;
        const bool negative = take_sign();
        std::uint64_t total = 0;
        const std::size_t whole = take_digits(total);
        const std::size_t decimals = take('.') ? take_digits(total) : 0;
        const std::string_view digits(start, static_cast<std::size_t>(next_ - start));
        Decimal decimal = whole + decimals <= safe_digits
                              ? Decimal{total, -static_cast<std::int64_t>(decimals)}
                              : leading_digits(digits);
        bool complete = whole + decimals > 0;
        if (take('e') || take('E')) {
            const bool down = take_sign();
            complete = complete && at_digit();
            decimal.exponent += down ? -whole_number() : whole_number();
        }
        if ((!at_word_end() || !complete) && !skip_garbled_number(start))
            return std::nullopt;
        if (!complete)
            return 0;
        return negative ? -decimal.value() : decimal.value();
    }

    bool skip_garbled_number(const char* start) {
        while (!at_word_end())
            ++next_;
        const std::string_view word(start, static_cast<std::size_t>(next_ - start));
        return word.find_first_not_of("0123456789.+-eE") == std::string_view::npos &&
               word.find_first_of("0123456789") != std::string_view::npos;
    }

    /// At most the largest int.
    int whole_number() {
        constexpr std::uint64_t largest = std::numeric_limits<int>::max();
        std::uint64_t total = 0;
        const bool wrapped = take_digits(total) > safe_digits;
        return static_cast<int>(wrapped ? largest : std::min(total, largest));
    }

    /// The whole number that starts a field of a corner; 0 if there is none.
    int index() {
        const bool negative = take_sign();
        const int size = whole_number();
        while (peek() != '/' && peek() != '\0' && !at_blank())
            ++next_;
        return negative ? -size : size;
    }

    const char* next_;
    const char* end_;
};

} // namespace

void parse(ObjBlock& block) {
    block.statements.clear();
    block.values.clear();
    block.corners.clear();
    ObjLines lines(block.text);
    while (const auto line = lines.next()) {
        ObjScanner scanner(*line);
        const auto kind = scanner.keyword();
        if (!kind)
            continue;
        ObjStatement& statement = block.statements.emplace_back();
        statement.kind = *kind;
        statement.line = static_cast<std::uint32_t>(lines.number());
        if (*kind == ObjStatement::Kind::face) {
            const std::size_t earlier = block.corners.size();
            scanner.append_corners(block.corners);
            statement.corners = static_cast<std::uint32_t>(block.corners.size() - earlier);
            if (statement.corners == 0)
                block.statements.pop_back();
        } else {
            const auto value = scanner.value(statement.numbers_needed());
            statement.malformed = !value;
            block.values.push_back(value.value_or(glm::vec3(0)));
        }
    }
    block.line_count = lines.lines_read();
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

#include "language/lsp/framing.hpp"

#include "base/limits.hpp"
#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace glibview::language::lsp {

std::string framed(std::string_view message) {
    return fmt::format("Content-Length: {}\r\n\r\n{}", message.size(), message);
}

bool FrameReader::read_header(std::string_view& rest) {
    constexpr std::string_view field = "content-length:";
    constexpr std::size_t longest_header = 1024;
    constexpr double longest_message =
        8. * limits::text_file_bytes; // JSON may need six bytes for a character.
    const std::string header = lower_case(rest.substr(0, longest_header));
    const std::size_t start = header.find(field);
    if (start != 0) { // The end of these bytes may be the start of the field.
        const std::size_t stray = std::min(start, header.size() - std::min(header.size(), field.size()));
        rest.remove_prefix(start == std::string::npos ? stray : start);
        return start != std::string::npos || stray > 0;
    }
    const std::size_t blank_line = std::min(header.find("\n\r\n"), header.find("\n\n"));
    if (blank_line == std::string::npos && header.size() < longest_header)
        return false;
    const auto length = parse_number(
        trimmed(std::string_view(header).substr(field.size(), header.find('\n') - field.size())));
    if (blank_line == std::string::npos || !length || *length < 0 || *length > longest_message) {
        rest.remove_prefix(field.size());
        return true;
    }
    length_ = static_cast<std::size_t>(*length);
    rest.remove_prefix(header.find('\n', blank_line + 1) + 1);
    return true;
}

std::vector<std::string> FrameReader::take(std::string_view bytes) {
    pending_ += bytes;
    std::string_view rest = pending_;
    std::vector<std::string> messages;
    while (length_ ? rest.size() >= *length_ : read_header(rest)) {
        if (length_ && rest.size() >= *length_) {
            messages.emplace_back(rest.substr(0, *length_));
            rest.remove_prefix(*std::exchange(length_, std::nullopt));
        }
    }
    pending_.erase(0, pending_.size() - rest.size());
    return messages;
}

} // namespace glibview::language::lsp

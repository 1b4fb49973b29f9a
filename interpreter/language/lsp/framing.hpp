#pragma once

#include <optional>
#include <string>
#include <vector>

// On a stream of bytes, each message follows a header such as "Content-Length: 52\r\n\r\n".
namespace glibview::language::lsp {

std::string framed(std::string_view message);

/// Cuts a stream into its messages. It skips anything before the next "Content-Length:", so it finds its
/// place again after stray bytes or a wrong length.
class FrameReader {
public:
    /// Takes the next bytes of the stream, and returns the messages that they complete.
    std::vector<std::string> take(std::string_view bytes);

private:
    /// Removes the next header from the front of `rest`. Returns false if it has not all arrived.
    bool read_header(std::string_view& rest);

    std::string pending_;
    std::optional<std::size_t> length_; ///< The length of the message whose header has been read.
};

} // namespace glibview::language::lsp

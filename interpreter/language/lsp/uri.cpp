#include "language/lsp/uri.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace glibview::language::lsp {
namespace {

constexpr bool has_windows_paths = Path::preferred_separator == '\\';

std::string percent_decoded(std::string_view text) {
    std::string decoded;
    for (std::size_t i = 0; i < text.size(); ++i) {
        unsigned byte = 0;
        const bool is_escape =
            text[i] == '%' && i + 2 < text.size() &&
            std::from_chars(&text[i + 1], &text[i + 1] + 2, byte, 16).ptr == &text[i + 1] + 2;
        decoded += is_escape ? static_cast<char>(byte) : text[i];
        i += is_escape ? 2 : 0;
    }
    return decoded;
}

std::string percent_encoded(std::string_view text) {
    std::string encoded;
    for (const char c : text) {
        const bool is_plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
                              std::string_view("-._~/:").find(c) != std::string_view::npos;
        encoded += is_plain ? std::string(1, c) : fmt::format("%{:02X}", static_cast<unsigned char>(c));
    }
    return encoded;
}

bool starts_with_drive(std::string_view path) {
    return path.size() >= 3 && path[0] == '/' && path[2] == ':' && (path.size() == 3 || path[3] == '/');
}

} // namespace

std::optional<Path> path_of_uri(std::string_view uri) {
    const std::size_t colon = uri.find_first_of(":/");
    if (colon == std::string_view::npos || colon < 2 || uri[colon] != ':')
        return std::nullopt;
    const std::string scheme = lower_case(uri.substr(0, colon));
    std::string_view rest = uri.substr(colon + 1);
    rest = rest.substr(0, rest.find_first_of("?#"));
    std::string host;
    if (rest.starts_with("//")) {
        const std::size_t end = std::min(rest.find('/', 2), rest.size());
        host = percent_decoded(rest.substr(2, end - 2));
        rest.remove_prefix(end);
    }
    std::string path = (rest.starts_with('/') ? "" : "/") + percent_decoded(rest);
    if (path.find('\0') != std::string::npos)
        return std::nullopt;
    if (starts_with_drive("/" + host)) // Some clients write "file://c:/a.frag".
        path = "/" + std::exchange(host, "") + path;
    if (starts_with_drive(path))
        path.replace(1, 1, lower_case(path.substr(1, 1)));
    if (scheme == "file" && (host.empty() || host == "localhost"))
        path.erase(0, has_windows_paths && starts_with_drive(path) ? 1 : 0);
    else
        path = scheme == "file" && has_windows_paths ? "//" + host + path
                                                     : fmt::format("/{}:{}{}", scheme, host, path);
    return to_path(path).lexically_normal();
}

std::string uri_of_path(const Path& path) {
    const std::u8string generic = path.generic_u8string();
    std::string text(generic.begin(), generic.end());
    if (text.starts_with("//"))
        return "file:" + percent_encoded(text);
    text.insert(0, text.starts_with('/') ? "" : "/");
    const std::size_t colon = text.find_first_of(":/", 1);
    if (colon == std::string::npos || text[colon] != ':' || starts_with_drive(text))
        return "file://" + percent_encoded(text);
    const std::string_view rest = std::string_view(text).substr(colon + 1);
    return fmt::format("{}:{}{}", text.substr(1, colon - 1), rest.starts_with('/') ? "" : "//",
                       percent_encoded(rest));
}

} // namespace glibview::language::lsp

#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>

// A child process's end of the pipe to its parent. A message is its size, and then its bytes.
namespace glibview::system {

constexpr std::size_t message_header_size = 8;

std::string message_header(std::size_t size);
std::size_t message_size(std::string_view header);

/// Takes over standard input and output; whatever else is printed goes to standard error. Calls `answer`
/// with each message, until the input ends. That also happens when the parent dies, and it ends this process
/// even if `answer` never returns. Between messages, any `idle` is called a few times a second.
void serve_parent(const std::function<void(std::string_view message)>& answer,
                  const std::function<void()>& idle);

/// Sends a reply. Call it from within serve_parent's `answer`.
void send_to_parent(std::string_view message);

} // namespace glibview::system

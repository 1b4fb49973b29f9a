#pragma once

#include "engine/requests.hpp"

// Serialisation of requests and replies, for the pipe between glibview and its engine. Both ends are the same
// program, so the format is never stored and has no version.
namespace glibview::engine {

std::string encode(const Request& request);
std::string encode(const Reply& reply);

/// The decoders return nothing if the bytes are not exactly one message,
/// as may happen when a process is crashing.
std::optional<Request> decode_request(std::string_view bytes);
std::optional<Reply> decode_reply(std::string_view bytes);

} // namespace glibview::engine

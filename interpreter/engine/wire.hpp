#pragma once

#include "engine/requests.hpp"

// Requests and replies as bytes. Both ends are the same program, so the format is never stored or versioned.
namespace glibview::engine {

std::string encode(const Request& request);
std::string encode(const Reply& reply);

/// Nothing if the bytes are anything else, as they may be from a process that is crashing.
std::optional<Request> decode_request(std::string_view bytes);
std::optional<Reply> decode_reply(std::string_view bytes);

} // namespace glibview::engine

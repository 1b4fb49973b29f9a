#pragma once

#include "protocol/messages.hpp"

// Messages as JSON. A structure is an object, whose keys are its fields in camel case. An enumerator is its
// name. An alternative of a variant has its type's name in the key "type". What is unset is null.
namespace glibview::protocol {

/// The JSON of a message, and the bytes that it refers to as {"$bytes": index}.
struct Packet {
    std::string text;
    std::vector<std::string> attachments;
};

/// The decoders fail if the packet is not such a message. A field that is left out keeps its default.
Result<input::Input> decode_input(Packet packet);
Result<tool::Request> decode_tool_request(Packet packet);
Packet encode(const tool::Reply& reply);

/// Writes the Update of web/page/program.d.ts. It remembers the models that it has sent, and leaves out each
/// that has not changed since.
class UpdateEncoder {
public:
    /// `models`, unless it is null, takes account of `handled` inputs. There is no packet if nothing is new.
    std::optional<Packet> encode(const std::vector<event::Event>& events, const app::ViewModels* models,
                                 std::size_t handled);

private:
    struct SentModel {
        std::string text;
        /// The shared model or the pictures in it, which are compared by their addresses.
        std::vector<std::shared_ptr<const void>> shared;
    };

    template <class Model>
    bool has_changed(SentModel& sent, const Model& model);

    std::vector<SentModel> sent_;
    std::size_t handled_ = 0;
};

} // namespace glibview::protocol

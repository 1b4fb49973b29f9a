#pragma once

#ifdef __APPLE__

#include <objc/message.h>
#include <objc/runtime.h>

namespace glibview {

/// Sends an Objective-C message, as [receiver selector:arguments...] does, without Cocoa's headers.
template <class Answer = id, class Receiver, class... Arguments>
Answer send_message(Receiver receiver, const char* selector, Arguments... arguments) {
    return reinterpret_cast<Answer (*)(Receiver, SEL, Arguments...)>(objc_msgSend)(
        receiver, sel_registerName(selector), arguments...);
}

} // namespace glibview

#endif

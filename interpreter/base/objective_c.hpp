#pragma once

#ifdef __APPLE__

#include <objc/message.h>
#include <objc/runtime.h>

namespace glibview {

/// Objective-C's [receiver selector:arguments...], which C++ can say with none of Cocoa's headers.
template <class Answer = id, class Receiver, class... Arguments>
Answer send_message(Receiver receiver, const char* selector, Arguments... arguments) {
    return reinterpret_cast<Answer (*)(Receiver, SEL, Arguments...)>(objc_msgSend)(
        receiver, sel_registerName(selector), arguments...);
}

} // namespace glibview

#endif

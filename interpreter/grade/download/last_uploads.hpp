#pragma once

#include "grade/download/class_list.hpp"

namespace glibview {

/// Of a student's Canvas files, the last upload of each, under its first name, in the order uploaded. A name
/// such as "pass-1.frag" is taken for the student's own if one of their scenes or shaders has it.
std::vector<HeldFile> last_uploads(const HandedIn& handed_in, Unpacker& unpacker, Diagnostics& notes);

} // namespace glibview

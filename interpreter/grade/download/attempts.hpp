#pragma once

#include "grade/download/class_list.hpp"

namespace glibview {

/// The uploads of each attempt that counts, earliest first. The first is the latest attempt that has a scene.
/// Any others came after it without one, and add to it. If the times can't be read, every attempt counts,
/// each in a folder of its own.
std::vector<std::vector<Upload>> attempts_that_count(const HandedIn& handed_in, ClassRules rules,
                                                     Unpacker& unpacker, Diagnostics& notes);

} // namespace glibview

#pragma once

#include "base/diagnostics.hpp"
#include "grade/download/references.hpp"

namespace glibview {

/// Canvas calls an upload "oval-1.frag" if the student has ever uploaded an "oval.frag" before. This gives
/// each of `uploads`, which are in the order uploaded, the name that the student's scenes know it by. No
/// scene is dropped.
void restore_upload_names(std::vector<HeldFile>& uploads, const References& references, const Path& folder,
                          Diagnostics& notes);

} // namespace glibview

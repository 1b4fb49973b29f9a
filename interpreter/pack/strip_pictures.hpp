#pragma once

#include "base/files.hpp"

#include <map>
#include <set>

namespace glibview {

/// Takes the metadata out of every picture in `contents`, and out of those embedded in its glTF models. An
/// embedded picture that glibview can't read is erased. `contents` has files of `files`, by their paths
/// there. Returns the paths of those that have changed.
std::set<Path> strip_pictures(const Files& files, std::map<Path, std::string>& contents);

} // namespace glibview

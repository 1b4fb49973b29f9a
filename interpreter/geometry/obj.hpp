#pragma once

#include "base/diagnostics.hpp"
#include "base/progress.hpp"
#include "geometry/mesh.hpp"
#include "scene/shape.hpp"

#include <optional>

namespace glibview {

/// Reads a Wavefront OBJ file. A fault inside it is reported at its own line, and any other at `named_at`.
/// Without `vt` lines the mesh has no Attribute::tex_coord.
std::optional<Mesh> read_obj(const Files& files, const Path& path, shape::ObjForm form,
                             const Location& named_at, Diagnostics& diagnostics, Progress& progress);

} // namespace glibview

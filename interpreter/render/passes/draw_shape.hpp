#pragma once

#include "geometry/pipeline/primitive_assembly.hpp"
#include "render/passes/draw_inputs.hpp"
#include "render/passes/draw_state.hpp"

namespace glibview::render {

/// Sets the uniforms and textures of `program` as they are for `target`, and draws the shape into the bound
/// framebuffer. `program` is the draw's own, or an instrumented one. The draw's GpuDraw must not be null.
void draw_shape(const GpuScene& gpu, const FrameParams& frame, std::size_t draw, const BoundProgram& program,
                const DrawTarget& target);

/// Called for one draw call. `part` is null for the whole mesh.
using PartVisitor = std::function<void(const DrawInputs& inputs, const geometry::MeshPart* part)>;

/// Calls `visit` for each piece of the shape that takes a draw call of its own, with the viewport set.
void for_each_part(const GpuScene& gpu, const FrameParams& frame, std::size_t draw, const DrawTarget& target,
                   bool each_instance, const PartVisitor& visit);

geometry::PrimitiveList primitives_of(const geometry::Mesh& mesh, const geometry::MeshPart* part,
                                      int patch_vertices);

} // namespace glibview::render

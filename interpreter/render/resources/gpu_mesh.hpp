#pragma once

#include "geometry/mesh.hpp"
#include "geometry/pipeline/primitive_assembly.hpp"
#include "render/gl/gl_object.hpp"

#include <span>

namespace glibview::render {

struct GpuMesh {
    std::array<GlBuffer, scene::attribute_count> arrays;
    GlBuffer indices;
};

/// The location at which a program reads a vertex attribute.
struct AttributeSlot {
    scene::Attribute attribute;
    GLuint location;
};

/// Copies a mesh into buffers. A vertex array must be bound.
GpuMesh upload_mesh(const geometry::Mesh& mesh);

/// Points the bound vertex array's `slots` at a mesh, for as long as this object lives. An attribute that the
/// mesh lacks gets a constant value.
class MeshBinding {
public:
    MeshBinding(const geometry::Mesh& mesh, const GpuMesh& gpu, std::span<const AttributeSlot> slots,
                glm::vec4 color, int instances = 1);
    ~MeshBinding();
    MeshBinding(const MeshBinding&) = delete;
    MeshBinding& operator=(const MeshBinding&) = delete;

    void draw() const;
    void draw(const geometry::MeshPart& part) const;

private:
    const geometry::Mesh& mesh_;
    std::span<const AttributeSlot> slots_;
    int instances_;
};

/// An index buffer that is drawn in place of a mesh's own, from whatever vertices the program in use reads.
class AssemblyBinding {
public:
    explicit AssemblyBinding(const geometry::PrimitiveList& assembly);
    void draw(int instances = 1) const;

private:
    GlBuffer indices_;
    GLenum mode_;
    GLsizei count_;
};

} // namespace glibview::render

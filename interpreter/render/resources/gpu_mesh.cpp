#include "render/resources/gpu_mesh.hpp"

namespace glibview::render {
namespace {

GLenum gl_mode(scene::Primitive primitive) {
    switch (primitive) {
    case scene::Primitive::points: return GL_POINTS;
    case scene::Primitive::lines: return GL_LINES;
    case scene::Primitive::line_strip: return GL_LINE_STRIP;
    case scene::Primitive::line_loop: return GL_LINE_LOOP;
    case scene::Primitive::triangle_strip: return GL_TRIANGLE_STRIP;
    case scene::Primitive::triangle_fan: return GL_TRIANGLE_FAN;
    case scene::Primitive::lines_adjacency: return GL_LINES_ADJACENCY;
    case scene::Primitive::line_strip_adjacency: return GL_LINE_STRIP_ADJACENCY;
    case scene::Primitive::triangles_adjacency: return GL_TRIANGLES_ADJACENCY;
    case scene::Primitive::triangle_strip_adjacency: return GL_TRIANGLE_STRIP_ADJACENCY;
    case scene::Primitive::patches: return GL_PATCHES;
    default: return GL_TRIANGLES;
    }
}

template <class T>
GlBuffer upload_buffer(GLenum target, const std::vector<T>& values) {
    if (values.empty())
        return {};
    GlBuffer buffer = GlBuffer::create();
    glBindBuffer(target, buffer);
    glBufferData(target, static_cast<GLsizeiptr>(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
    return buffer;
}

glm::vec4 constant_attribute(scene::Attribute attribute, glm::vec4 color) {
    if (attribute == scene::Attribute::color)
        return color;
    return {0, 0, attribute == scene::Attribute::normal ? 1 : 0, 1};
}

} // namespace

GpuMesh upload_mesh(const geometry::Mesh& mesh) {
    GpuMesh gpu;
    for (std::size_t i = 0; i < scene::attribute_count; ++i)
        gpu.arrays[i] = upload_buffer(GL_ARRAY_BUFFER, mesh.arrays[i].values);
    gpu.indices = upload_buffer(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    return gpu;
}

MeshBinding::MeshBinding(const geometry::Mesh& mesh, const GpuMesh& gpu, std::span<const AttributeSlot> slots,
                         glm::vec4 color, int instances)
    : mesh_(mesh), slots_(slots), instances_(instances) {
    for (const auto& [attribute, location] : slots) {
        if (const GLuint buffer = gpu.arrays[static_cast<std::size_t>(attribute)]; buffer != 0) {
            glBindBuffer(GL_ARRAY_BUFFER, buffer);
            glVertexAttribPointer(location, mesh[attribute].components, GL_FLOAT, GL_FALSE, 0, nullptr);
            glEnableVertexAttribArray(location);
        } else {
            const glm::vec4 constant = constant_attribute(attribute, color);
            glVertexAttrib4f(location, constant.x, constant.y, constant.z, constant.w);
        }
    }
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, gpu.indices);
}

MeshBinding::~MeshBinding() {
    for (const AttributeSlot& slot : slots_)
        glDisableVertexAttribArray(slot.location);
}

void MeshBinding::draw() const {
    if (mesh_.indices.empty())
        glDrawArraysInstanced(gl_mode(mesh_.primitive), 0, static_cast<GLsizei>(mesh_.vertex_count()),
                              instances_);
    else
        draw({.index_count = mesh_.indices.size(), .primitive = mesh_.primitive});
}

void MeshBinding::draw(const geometry::MeshPart& part) const {
    // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes an offset as a pointer.
    const auto* offset = reinterpret_cast<const void*>(part.first_index * sizeof(std::uint32_t));
    glDrawElementsInstanced(gl_mode(part.primitive), static_cast<GLsizei>(part.index_count), GL_UNSIGNED_INT,
                            offset, instances_);
}

AssemblyBinding::AssemblyBinding(const geometry::PrimitiveList& assembly)
    : indices_(upload_buffer(GL_ELEMENT_ARRAY_BUFFER, assembly.indices)), mode_(gl_mode(assembly.primitive)),
      count_(static_cast<GLsizei>(assembly.indices.size())) {}

void AssemblyBinding::draw(int instances) const {
    if (count_ > 0)
        glDrawElementsInstanced(mode_, count_, GL_UNSIGNED_INT, nullptr, instances);
}

} // namespace glibview::render

#pragma once

#include "cpp/value.hpp"

namespace glibview::cpp {

/// A call to a library, with its arguments evaluated, as a display list would keep it.
struct LibraryCall {
    std::string_view name;
    std::vector<Value> arguments;
    Location where;
    Number guard;   ///< The condition under which the call is made.
    int object = 0; ///< The object whose method this is, or 0 for a function.

    /// An argument that was left out is unknown.
    const Value& operator[](std::size_t index) const;
};

/// The matrix of one transform. It is the identity if the transform changes nothing.
Matrix make_transform(Transform::Kind kind, std::vector<Number> arguments, const Location& where);

/// A model of OpenGL's state, which adds each shape that is drawn with a shader to a Program. It also knows
/// the course's classes and shapes, since those only call OpenGL. Private to cpp/.
class GlRecorder {
public:
    GlRecorder(Program& program, Budget& budget) : program_(program), budget_(budget) {}

    /// Whether record() takes the function or the method of this name.
    static bool knows(std::string_view name);
    /// Obeys a call, or adds it to the display list that is open.
    void record(LibraryCall call);

    void create_program(int object, const std::string& name, std::span<const Value> files,
                        const Location& where);
    void add_to_list(int list, LibraryCall call);
    void clear_list(int list) { lists_.erase(list); }

    /// Forgets the shapes so far, and keeps the state.
    void start_frame();
    void finish();

    /// How many vertices and shapes have been given. It tells a loop that draws from one that doesn't.
    std::size_t vertex_count() const { return vertex_count_; }

private:
    using Handler = void (GlRecorder::*)(const LibraryCall&);
    static Handler handler_for(std::string_view name);

    void obey(const LibraryCall& call);
    void open_or_close_list(const LibraryCall& call);
    void call_list(const LibraryCall& call);
    void set_state(const LibraryCall& call);

    // record_matrices.cpp
    void multiply(const Matrix& factor, const Location& where);
    void transform(const LibraryCall& call);
    void change_matrix(const LibraryCall& call);
    Matrix matrix_for(const ShaderInputs& inputs) const;

    // record_inputs.cpp
    void use_program(const LibraryCall& call);
    void set_uniform(const LibraryCall& call);
    void bind_texture(const LibraryCall& call);
    void define_texture(const LibraryCall& call);
    std::shared_ptr<const ShaderInputs> inputs_of(std::size_t program);

    // record_shapes.cpp
    void begin(const LibraryCall& call);
    void end(const LibraryCall& call);
    void set_attribute(const LibraryCall& call);
    void add_vertex(const LibraryCall& call);
    void draw_library_shape(const LibraryCall& call);
    void draw(Shape shape, const LibraryCall& call);

    Program& program_;
    Budget& budget_;
    std::size_t vertex_count_ = 0;

    std::map<int, std::vector<LibraryCall>> lists_;
    std::optional<int> open_list_;
    int list_depth_ = 0;

    /// The stacks of the projection matrix, of the model-view matrix, and of any other.
    std::array<std::vector<Matrix>, 3> stacks_{{{Matrix()}, {Matrix()}, {Matrix()}}};
    std::size_t matrix_mode_ = 1;
    DrawState state_;
    bool draws_into_texture_ = false;

    std::map<int, std::size_t> programs_by_object_;
    std::vector<std::vector<UniformValue>> uniforms_; ///< One list for each of the Program's shader programs.
    std::optional<std::size_t> used_program_;
    std::size_t last_used_program_ = 0;
    int active_unit_ = 0;
    std::map<TextureSlot, int> bound_textures_;
    std::map<int, Texture> textures_;
    std::shared_ptr<const ShaderInputs> inputs_; ///< Those of the last draw, or null if they have changed.

    std::vector<Number> color_;
    scene::shape::Vertex vertex_;
    std::optional<LibraryCall> begin_call_; ///< Set between glBegin() and glEnd().
    Shape open_shape_;
};

} // namespace glibview::cpp

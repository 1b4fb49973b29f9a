#pragma once

#include "glsl/lower/reparse.hpp"

// Where a stage's outputs lie in its record, and the code that puts them there and gets them back.
namespace glibview::glsl::emulation {

/// An input or an output: a variable, or a member of a block.
struct InterfaceVariable {
    std::string key; ///< An output and the input that it feeds have equal keys.
    Type type;       ///< The type at one vertex.
    std::string variable;
    std::string member; ///< The member's name with its dot, such as ".color".
    bool is_per_vertex = false;

    /// `vertex` is a GLSL expression for the vertex's index.
    std::vector<Scalar> scalars(std::string_view vertex) const;
};

/// "glvg_gl_Position": an ordinary global, in place of a built-in that only another stage has.
std::string emulated_name(std::string_view built_in);

std::vector<InterfaceVariable> interface_variables_of(const Shader& shader, Storage storage);

class RecordLayout {
public:
    /// The record holds only the outputs that the next stage reads, and has at least `least_words`.
    RecordLayout(const Shader& producer, std::size_t least_words);

    int texels() const { return static_cast<int>((words_ + 3) / 4); }

    /// The record's declarations, and `glv_save(int vertex)`.
    std::vector<std::string> saving_code() const;

    /// Samplers, `glv_texel()`, and `glv_load(int vertex, int record)`.
    std::vector<std::string> loading_code(const std::vector<InterfaceVariable>& inputs) const;

private:
    struct Field {
        InterfaceVariable varying;
        std::size_t first_word = 0;
    };

    std::vector<Field> fields_;
    std::size_t words_ = 1;
};

/// "glv_record1.y" for 5.
std::string word_name(std::size_t word);

} // namespace glibview::glsl::emulation

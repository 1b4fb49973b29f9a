#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace glibview::glsl {

enum class BaseType : std::uint8_t {
    unknown,
    void_,
    boolean,
    integer,
    unsigned_integer,
    float_,
    double_,
    opaque, ///< A sampler, an image or an atomic counter.
    structure,
    array, ///< The elements of an array of arrays.
};

struct TypeDefinition;

/// A GLSL type. A structure's type is valid as long as its shader exists, and any other type is always valid.
struct Type {
    BaseType base = BaseType::unknown;
    int rows = 1;       ///< A vector's components.
    int columns = 1;    ///< More than 1 only for a matrix.
    int array_size = 0; ///< 0 if it is no array; -1 if the size is not known.
    const TypeDefinition* definition = nullptr;

    /// The number of components in one element.
    int components() const { return rows * columns; }
    /// The name of an opaque type or a structure, such as "sampler2D". Any other type gives an empty name.
    std::string_view name() const;
    bool operator==(const Type&) const = default;
};

struct OpaqueType {
    enum class Kind { sampler, image, atomic_counter };
    enum class Shape { d1, d2, d3, cube, rectangle, buffer };

    Kind kind = Kind::sampler;
    Shape shape = Shape::d2;
    BaseType texel = BaseType::float_;
    bool is_array = false;
    bool is_multisample = false;
    bool is_shadow = false;

    /// The number of coordinates that find a texel in one layer.
    int dimensions() const;
};

struct StructMember {
    std::string_view name;
    Type type;
};

/// The details of an opaque type, a structure or an array of arrays. Two structures of one name each have
/// their own.
struct TypeDefinition {
    std::string_view name; ///< An anonymous structure has that of its first variable.
    bool is_anonymous = false;
    OpaqueType opaque;
    Type element;
    std::vector<StructMember> members;
    std::map<std::string_view, std::size_t> member_named;

    void add(const StructMember& member);
    const StructMember* find(std::string_view member) const;
};

/// Returns the type as GLSL writes it, such as "vec3" or "float[4]".
std::string to_string(const Type& type);

/// A type that GLSL has a keyword for.
std::optional<Type> type_named(std::string_view name);
/// All of those keywords, in alphabetical order.
std::vector<std::string_view> type_keywords();

/// A numeric type is a scalar, a vector or a matrix, and booleans count.
/// All four tests are false for an array.
bool is_numeric(const Type& type);
bool is_scalar(const Type& type);
bool is_vector(const Type& type);
bool is_matrix(const Type& type);

/// Each of these looks through arrays, and returns null if the type is of another kind.
const OpaqueType* sampler_of(const Type& type);
const OpaqueType* image_of(const Type& type);
const TypeDefinition* structure_of(const Type& type);

/// The type that indexing gives.
Type element_of(Type type);
/// The type that is left when every array has been indexed.
Type innermost(Type type);

/// The conversions, from the mildest on.
/// The two tolerated ones are not legal GLSL, but some drivers make them.
enum class Conversion : std::uint8_t { none, implicit, tolerated_splat, tolerated_truncation, impossible };

/// The conversion from one type to another. The result is `none` if either type is unknown.
Conversion conversion_between(const Type& from, const Type& to);

} // namespace glibview::glsl

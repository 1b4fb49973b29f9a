#include "base/text.hpp"
#include "glsl/semantics/built_ins.hpp"

#include <algorithm>

namespace glibview::glsl {
namespace table {
namespace {

using enum BaseType;
using Instance = OverloadPattern::Instance;
using Slot = OverloadPattern::Slot;

constexpr StageMask vert = StageMask::only(scene::Stage::vertex),
                    tesc = StageMask::only(scene::Stage::tess_control),
                    tese = StageMask::only(scene::Stage::tess_evaluation),
                    geom = StageMask::only(scene::Stage::geometry),
                    frag = StageMask::only(scene::Stage::fragment),
                    comp = StageMask::only(scene::Stage::compute), every{};

constexpr Type boolean1{boolean}, int1{integer}, float1{float_}, vec2{float_, 2}, vec3{float_, 3},
    vec4{float_, 4}, uvec3{unsigned_integer, 3}, mat3{float_, 3, 3}, mat4{float_, 4, 4};

constexpr Type array_of(Type type, int size = -1) {
    type.array_size = size;
    return type;
}

template <BaseType Base, int Rows = 1, int Size = 0>
constexpr Slot fixed(std::string_view spelling = "") {
    return {spelling, [](const Instance& /*any*/) { return Type{Base, Rows, 1, Size}; }};
}

/// A vector of `Base` with as many components as the generic type.
template <BaseType Base>
constexpr Slot as_many{"", [](const Instance& of) {
                           return Type{Base, of.generic.rows};
                       }};

constexpr Slot passed(ParameterDirection passing, Slot slot) {
    slot.direction = passing;
    return slot;
}

constexpr Slot out(Slot slot) {
    return passed(ParameterDirection::out, slot);
}

constexpr Slot generic{"T", [](const Instance& of) { return of.generic; }};
constexpr Slot component{"float", [](const Instance& of) { return Type{of.generic.base}; }};
constexpr Slot three{"vec3", [](const Instance& of) { return Type{of.generic.base, 3}; }};
constexpr Slot column{"", [](const Instance& of) { return Type{of.generic.base, of.generic.rows}; }};
constexpr Slot row{"", [](const Instance& of) { return Type{of.generic.base, of.generic.columns}; }};
constexpr Slot transposed{"", [](const Instance& of) {
                              return Type{of.generic.base, of.generic.columns, of.generic.rows};
                          }};
constexpr Slot nothing = fixed<void_>(), a_bool = fixed<boolean>(), an_int = fixed<integer>(),
               a_uint = fixed<unsigned_integer>(), a_float = fixed<float_>("float"),
               a_vec2 = fixed<float_, 2>(), a_vec4 = fixed<float_, 4>();
constexpr Slot counter{"",
                       [](const Instance& /*any*/) { return type_named("atomic_uint").value_or(Type{}); }};

int with_layer(const OpaqueType& opaque) {
    return opaque.dimensions() + (opaque.is_array ? 1 : 0);
}

/// A shadow sampler's reference follows the coordinates, and is at least the third.
int with_reference(const OpaqueType& opaque) {
    return opaque.is_shadow ? std::clamp(with_layer(opaque) + 1, 3, 4) : with_layer(opaque);
}

constexpr Slot texture{"", [](const Instance& of) { return of.generic; }};
constexpr Slot texels{"", [](const Instance& of) { return Type{of.opaque.texel, 4}; }};
constexpr Slot texel{"", [](const Instance& of) {
                         return Type{of.opaque.texel, of.opaque.is_shadow ? 1 : 4};
                     }};
constexpr Slot channel{"", [](const Instance& of) { return Type{of.opaque.texel}; }};
constexpr Slot place{"", [](const Instance& of) { return Type{float_, with_reference(of.opaque)}; }};
constexpr Slot projected{"", [](const Instance& of) {
                             return Type{float_, std::min(with_reference(of.opaque) + 1, 4)};
                         }};
constexpr Slot layered{"", [](const Instance& of) { return Type{float_, with_layer(of.opaque)}; }};
constexpr Slot slope{"", [](const Instance& of) { return Type{float_, of.opaque.dimensions()}; }};
constexpr Slot offset{"", [](const Instance& of) { return Type{integer, of.opaque.dimensions()}; }};
constexpr Slot address{"", [](const Instance& of) {
                           return Type{integer, std::min(with_layer(of.opaque), 3)};
                       }};
constexpr Slot extent{
    "", [](const Instance& of) {
        return Type{integer, with_layer(of.opaque) - (of.opaque.shape == OpaqueType::Shape::cube ? 1 : 0)};
    }};
constexpr Slot bias = passed(ParameterDirection::optional, a_float),
               level = passed(ParameterDirection::optional, an_int);

class BuiltInTableBuilder {
public:
    BuiltInTable build() {
        add_structures();
        add_legacy_variables();
        add_core_variables();
        add_constants();
        add_arithmetic();
        add_bits();
        add_textures();
        add_effects();
        std::ranges::stable_sort(table_.variables, {}, &BuiltIn::name);
        for (const BuiltIn& variable : table_.variables) {
            if (variable.stages.contains(scene::Stage::vertex) && is_sent(variable.kind))
                table_.structures["gl_PerVertex"].add({variable.name, variable.type});
        }
        return std::move(table_);
    }

private:
    struct Over {
        OverloadPattern::Shapes shapes;
        std::vector<BaseType> bases = {unknown};
    };

    static bool is_sent(BuiltIn::Kind kind) {
        using enum BuiltIn::Kind;
        return kind == core_output || kind == varying || kind == unused_output;
    }

    void structure(std::string_view name, std::initializer_list<std::pair<Type, std::string_view>> members) {
        TypeDefinition& definition = table_.structures[name] = {name};
        for (const auto& [type, names] : members) {
            for (const std::string_view member : split(names, " "))
                definition.add({member, type});
        }
    }

    Type named(std::string_view name) {
        return {.base = BaseType::structure, .definition = &table_.structures.at(name)};
    }

    void variables(BuiltIn::Kind kind, StageMask stages, const Type& type, std::string_view names,
                   int since = 110) {
        for (const std::string_view name : split(names, " "))
            table_.variables.push_back({std::string("gl_").append(name), type, kind, stages, since});
    }

    void functions(std::string_view names, const Over& over, Slot result,
                   const std::vector<Slot>& parameters) {
        for (const std::string_view name : split(names, " ")) {
            const BuiltInFunction first{name, {}, since_, stages_, are_foldable_};
            table_.functions.try_emplace(name, first)
                .first->second.overload_patterns.push_back({over.shapes, over.bases, result, parameters});
        }
    }

    /// Sets the version and the stages of the functions that are added next.
    void from(int since, StageMask stages = every) { std::tie(since_, stages_) = std::pair(since, stages); }

    void add_structures() {
        structure("gl_PerVertex", {});
        structure("gl_DepthRangeParameters", {{float1, "near far diff"}});
        structure("gl_PointParameters",
                  {{float1, "size sizeMin sizeMax fadeThresholdSize distanceConstantAttenuation "
                            "distanceLinearAttenuation distanceQuadraticAttenuation"}});
        structure("gl_MaterialParameters",
                  {{vec4, "emission ambient diffuse specular"}, {float1, "shininess"}});
        structure("gl_LightSourceParameters",
                  {{vec4, "ambient diffuse specular position halfVector"},
                   {vec3, "spotDirection"},
                   {float1, "spotExponent spotCutoff spotCosCutoff constantAttenuation linearAttenuation "
                            "quadraticAttenuation"}});
        structure("gl_LightModelParameters", {{vec4, "ambient"}});
        structure("gl_LightModelProducts", {{vec4, "sceneColor"}});
        structure("gl_LightProducts", {{vec4, "ambient diffuse specular"}});
        structure("gl_FogParameters", {{vec4, "color"}, {float1, "density start end scale"}});
    }

    void add_legacy_variables() {
        using enum BuiltIn::Kind;
        constexpr StageMask senders = vert | tese | geom;
        variables(attribute, vert, vec4,
                  "Vertex Color SecondaryColor MultiTexCoord0 MultiTexCoord1 MultiTexCoord2 MultiTexCoord3 "
                  "MultiTexCoord4 MultiTexCoord5 MultiTexCoord6 MultiTexCoord7");
        variables(attribute, vert, vec3, "Normal");
        variables(attribute, vert, float1, "FogCoord");
        variables(varying, senders, vec4, "FrontColor BackColor FrontSecondaryColor BackSecondaryColor");
        variables(varying, senders, array_of(vec4, 8), "TexCoord");
        variables(varying, senders, float1, "FogFragCoord");
        variables(unused_output, senders, vec4, "ClipVertex");
        variables(fragment_input, frag, vec4, "Color SecondaryColor");
        variables(fragment_input, frag, array_of(vec4, 8), "TexCoord");
        variables(fragment_input, frag, float1, "FogFragCoord");
        variables(fragment_output, frag, vec4, "FragColor");
        variables(fragment_output, frag, array_of(vec4, 8), "FragData");
        variables(
            geometry_input, geom, array_of(vec4),
            "PositionIn FrontColorIn BackColorIn FrontSecondaryColorIn BackSecondaryColorIn ClipVertexIn");
        variables(geometry_input, geom, array_of(float1), "PointSizeIn FogFragCoordIn");
        static const TypeDefinition tex_coords{.element = array_of(vec4, 8)};
        variables(geometry_input, geom, {BaseType::array, 1, 1, -1, &tex_coords}, "TexCoordIn");

        variables(
            uniform, every, mat4,
            "ModelViewMatrix ModelViewMatrixInverse ModelViewMatrixTranspose ModelViewMatrixInverseTranspose "
            "ProjectionMatrix ProjectionMatrixInverse ProjectionMatrixTranspose "
            "ProjectionMatrixInverseTranspose ModelViewProjectionMatrix ModelViewProjectionMatrixInverse "
            "ModelViewProjectionMatrixTranspose ModelViewProjectionMatrixInverseTranspose");
        variables(uniform, every, array_of(mat4, 8),
                  "TextureMatrix TextureMatrixInverse TextureMatrixTranspose TextureMatrixInverseTranspose");
        variables(uniform, every, mat3, "NormalMatrix");
        variables(uniform, every, float1, "NormalScale");
        variables(
            uniform, every, array_of(vec4, 8),
            "ClipPlane TextureEnvColor EyePlaneS EyePlaneT EyePlaneR EyePlaneQ ObjectPlaneS ObjectPlaneT "
            "ObjectPlaneR ObjectPlaneQ");
        variables(uniform, every, named("gl_PointParameters"), "Point");
        variables(uniform, every, named("gl_MaterialParameters"), "FrontMaterial BackMaterial");
        variables(uniform, every, array_of(named("gl_LightSourceParameters"), 8), "LightSource");
        variables(uniform, every, named("gl_LightModelParameters"), "LightModel");
        variables(uniform, every, named("gl_LightModelProducts"),
                  "FrontLightModelProduct BackLightModelProduct");
        variables(uniform, every, array_of(named("gl_LightProducts"), 8),
                  "FrontLightProduct BackLightProduct");
        variables(uniform, every, named("gl_FogParameters"), "Fog");
    }

    void add_core_variables() {
        using enum BuiltIn::Kind;
        variables(core_input, every, named("gl_DepthRangeParameters"), "DepthRange");
        variables(core_input, vert, int1, "VertexID InstanceID");
        variables(core_input, vert, int1, "DrawID BaseVertex BaseInstance", 460);
        variables(core_input, tesc | tese | geom, array_of(named("gl_PerVertex")), "in");
        variables(core_input, tesc | tese, int1, "PatchVerticesIn");
        variables(core_input, tesc | tese | frag, int1, "PrimitiveID");
        variables(core_input, tesc | geom, int1, "InvocationID");
        variables(core_input, tese, vec3, "TessCoord");
        variables(core_input, geom, int1, "PrimitiveIDIn");
        variables(core_input, frag, vec4, "FragCoord");
        variables(core_input, frag, boolean1, "FrontFacing");
        variables(core_input, frag, vec2, "PointCoord SamplePosition");
        variables(core_input, frag, int1, "SampleID NumSamples");
        variables(core_input, frag, array_of(int1), "SampleMaskIn");
        variables(core_input, frag, int1, "Layer ViewportIndex", 430);
        variables(core_input, frag, boolean1, "HelperInvocation", 450);
        variables(core_input, comp, uvec3, "NumWorkGroups WorkGroupID LocalInvocationID GlobalInvocationID",
                  430);
        variables(core_input, comp, {unsigned_integer}, "LocalInvocationIndex", 430);
        variables(core_output, vert | tese | geom, vec4, "Position");
        variables(core_output, vert | tese | geom, float1, "PointSize");
        variables(core_output, tesc, array_of(named("gl_PerVertex")), "out");
        variables(core_output, geom, int1, "PrimitiveID Layer ViewportIndex");
        variables(core_output, frag, float1, "FragDepth");
        variables(core_output, frag, array_of(int1), "SampleMask");
        for (const BuiltIn::Kind kind : {core_input, core_output}) {
            const StageMask distances = kind == core_input ? frag : vert | tese | geom;
            variables(kind, distances, array_of(float1), "ClipDistance");
            variables(kind, distances, array_of(float1), "CullDistance", 450);
            variables(kind, kind == core_input ? tese : tesc, array_of(float1, 4), "TessLevelOuter");
            variables(kind, kind == core_input ? tese : tesc, array_of(float1, 2), "TessLevelInner");
        }
    }

    void add_constants() {
        using enum BuiltIn::Kind;
        variables(constant, geom, int1, "VerticesIn");
        variables(core_constant, comp, uvec3, "WorkGroupSize", 430);
        variables(core_constant, every, {integer, 3}, "MaxComputeWorkGroupCount MaxComputeWorkGroupSize",
                  430);
        variables(constant, every, int1,
                  "MaxLights MaxClipPlanes MaxTextureUnits MaxTextureCoords MaxVaryingFloats");
        variables(
            core_constant, every, int1,
            "MaxVertexAttribs MaxDrawBuffers MaxClipDistances MaxTextureImageUnits "
            "MaxCombinedTextureImageUnits "
            "MaxVertexTextureImageUnits MaxVertexUniformComponents MaxFragmentUniformComponents "
            "MaxVaryingComponents MaxVertexOutputComponents MaxFragmentInputComponents MaxPatchVertices "
            "MaxGeometryInputComponents MaxGeometryOutputComponents MaxGeometryTextureImageUnits "
            "MaxGeometryOutputVertices MaxGeometryTotalOutputComponents MaxGeometryUniformComponents "
            "MaxGeometryVaryingComponents MaxTessControlInputComponents MaxTessControlOutputComponents "
            "MaxTessControlTextureImageUnits MaxTessControlUniformComponents "
            "MaxTessControlTotalOutputComponents "
            "MaxTessEvaluationInputComponents MaxTessEvaluationOutputComponents MaxTessGenLevel "
            "MaxTessEvaluationTextureImageUnits MaxTessEvaluationUniformComponents MaxTessPatchComponents "
            "MaxViewports MaxVertexUniformVectors MaxFragmentUniformVectors MaxVaryingVectors");
        variables(core_constant, every, int1,
                  "MinProgramTexelOffset MaxProgramTexelOffset MaxImageUnits MaxImageSamples "
                  "MaxVertexImageUniforms "
                  "MaxFragmentImageUniforms MaxCombinedImageUniforms MaxVertexAtomicCounters "
                  "MaxFragmentAtomicCounters MaxCombinedAtomicCounters MaxAtomicCounterBindings",
                  420);
        variables(core_constant, every, int1, "MaxCullDistances MaxCombinedClipAndCullDistances MaxSamples",
                  450);
    }

    void add_arithmetic() {
        using enum OverloadPattern::Shapes;
        const Slot t = generic;
        const Over floats{scalar_or_vector, {float_}}, fractions{scalar_or_vector, {float_, double_}},
            numbers{scalar_or_vector, {float_, integer, unsigned_integer, double_}},
            matrices{matrix, {float_, double_}}, booleans{vector, {boolean}};
        functions(
            "radians degrees sin cos tan asin acos atan sinh cosh tanh asinh acosh atanh exp log exp2 log2",
            floats, t, {t});
        functions("sqrt inversesqrt floor trunc round roundEven ceil fract normalize", fractions, t, {t});
        functions("abs sign", {scalar_or_vector, {float_, integer, double_}}, t, {t});
        functions("pow atan", floats, t, {t, t});
        functions("mod step reflect", fractions, t, {t, t});
        functions("mod", fractions, t, {t, component});
        functions("step", fractions, t, {component, t});
        functions("min max", numbers, t, {t, t});
        functions("min max", numbers, t, {t, component});
        functions("clamp", numbers, t, {t, t, t});
        functions("clamp", numbers, t, {t, component, component});
        functions("mix smoothstep faceforward fma", fractions, t, {t, t, t});
        functions("mix refract", fractions, t, {t, t, component});
        functions("mix", {scalar_or_vector, {float_, double_, integer, unsigned_integer, boolean}}, t,
                  {t, t, as_many<boolean>});
        functions("smoothstep", fractions, t, {component, component, t});
        functions("modf", fractions, t, {t, out(t)});
        functions("frexp", fractions, t, {t, out(as_many<integer>)});
        functions("ldexp", fractions, t, {t, as_many<integer>});
        functions("isnan isinf", fractions, as_many<boolean>, {t});
        functions("length", fractions, component, {t});
        functions("distance dot", fractions, component, {t, t});
        functions("cross", {scalar, {float_, double_}}, three, {three, three});
        functions("matrixCompMult", matrices, t, {t, t});
        functions("outerProduct", matrices, t, {column, row});
        functions("transpose", matrices, transposed, {t});
        functions("determinant", matrices, component, {t});
        functions("inverse", matrices, t, {t});
        functions("lessThan lessThanEqual greaterThan greaterThanEqual equal notEqual",
                  {vector, numbers.bases}, as_many<boolean>, {t, t});
        functions("equal notEqual", booleans, t, {t, t});
        functions("any all", booleans, a_bool, {t});
        functions("not", booleans, t, {t});
    }

    void add_bits() {
        using enum OverloadPattern::Shapes;
        const Slot t = generic;
        const Over once{scalar}, floats{scalar_or_vector, {float_}}, ints{scalar_or_vector, {integer}},
            uints{scalar_or_vector, {unsigned_integer}}, whole{scalar_or_vector, {integer, unsigned_integer}};
        functions("floatBitsToInt", floats, as_many<integer>, {t});
        functions("floatBitsToUint", floats, as_many<unsigned_integer>, {t});
        functions("intBitsToFloat", ints, as_many<float_>, {t});
        functions("uintBitsToFloat", uints, as_many<float_>, {t});
        functions("bitfieldExtract", whole, t, {t, an_int, an_int});
        functions("bitfieldInsert", whole, t, {t, t, an_int, an_int});
        functions("bitfieldReverse", whole, t, {t});
        functions("bitCount findLSB findMSB", whole, as_many<integer>, {t});
        functions("uaddCarry usubBorrow", uints, t, {t, t, out(t)});
        functions("umulExtended", uints, nothing, {t, t, out(t), out(t)});
        functions("imulExtended", ints, nothing, {t, t, out(t), out(t)});
        functions("packUnorm4x8 packSnorm4x8", once, a_uint, {a_vec4});
        functions("unpackUnorm4x8 unpackSnorm4x8", once, a_vec4, {a_uint});
        functions("packDouble2x32", once, fixed<double_>(), {fixed<unsigned_integer, 2>()});
        functions("unpackDouble2x32", once, fixed<unsigned_integer, 2>(), {fixed<double_>()});
        functions("packUnorm2x16", once, a_uint, {a_vec2});
        functions("unpackUnorm2x16", once, a_vec2, {a_uint});
        from(420);
        functions("packSnorm2x16 packHalf2x16", once, a_uint, {a_vec2});
        functions("unpackSnorm2x16 unpackHalf2x16", once, a_vec2, {a_uint});
    }

    /// A few of these overloads accept samplers that GLSL doesn't allow. The driver reports those calls.
    void add_textures() {
        const Over samplers{OverloadPattern::Shapes::sampler}, images{OverloadPattern::Shapes::image};
        const Slot s = texture;
        are_foldable_ = false;
        from(130);
        functions("texture", samplers, texel, {s, place, bias});
        functions("textureOffset", samplers, texel, {s, place, offset, bias});
        functions("textureLod", samplers, texel, {s, place, a_float});
        functions("textureLodOffset", samplers, texel, {s, place, a_float, offset});
        functions("textureGrad", samplers, texel, {s, place, slope, slope});
        functions("textureGradOffset", samplers, texel, {s, place, slope, slope, offset});
        for (const Slot& p : {projected, a_vec4}) {
            functions("textureProj", samplers, texel, {s, p, bias});
            functions("textureProjOffset", samplers, texel, {s, p, offset, bias});
            functions("textureProjLod", samplers, texel, {s, p, a_float});
            functions("textureProjLodOffset", samplers, texel, {s, p, a_float, offset});
            functions("textureProjGrad", samplers, texel, {s, p, slope, slope});
            functions("textureProjGradOffset", samplers, texel, {s, p, slope, slope, offset});
        }
        functions("texelFetch", samplers, texel, {s, address, level});
        functions("texelFetchOffset", samplers, texel, {s, address, an_int, offset});
        functions("texelFetchOffset", samplers, texel, {s, address, offset});
        functions("textureSize", samplers, extent, {s, level});
        functions("textureQueryLod", samplers, a_vec2, {s, slope});
        functions("textureGather", samplers, texels, {s, layered, level});
        functions("textureGather", samplers, texels, {s, layered, a_float});
        for (const auto& [name, offsets] :
             {std::pair("textureGatherOffset", offset), {"textureGatherOffsets", fixed<integer, 2, 4>()}}) {
            functions(name, samplers, texels, {s, layered, offsets, level});
            functions(name, samplers, texels, {s, layered, a_float, offsets});
        }
        from(420);
        functions("imageLoad", images, texels, {s, address, level});
        functions("imageStore", images, nothing, {s, address, texels});
        functions("imageStore", images, nothing, {s, address, an_int, texels});
        constexpr std::string_view atomics = "imageAtomicAdd imageAtomicMin imageAtomicMax imageAtomicAnd "
                                             "imageAtomicOr imageAtomicXor imageAtomicExchange";
        functions(atomics, images, channel, {s, address, channel});
        functions(atomics, images, channel, {s, address, an_int, channel});
        functions("imageAtomicCompSwap", images, channel, {s, address, channel, channel});
        functions("imageAtomicCompSwap", images, channel, {s, address, an_int, channel, channel});
        from(430);
        functions("imageSize", images, extent, {s});
        functions("textureQueryLevels", samplers, an_int, {s});
        from(450);
        functions("textureSamples", samplers, an_int, {s});
        functions("imageSamples", images, an_int, {s});
    }

    void add_effects() {
        using enum OverloadPattern::Shapes;
        const Slot t = generic;
        const Over once{scalar}, floats{scalar_or_vector, {float_}},
            whole{scalar, {integer, unsigned_integer}};
        from(110);
        functions("noise1", floats, a_float, {t});
        functions("noise2", floats, a_vec2, {t});
        functions("noise3", floats, fixed<float_, 3>(), {t});
        functions("noise4", floats, a_vec4, {t});
        from(110, vert);
        functions("ftransform", once, a_vec4, {});
        from(400, tesc | comp);
        functions("barrier", once, nothing, {});
        from(150, geom);
        functions("EmitVertex EndPrimitive", once, nothing, {});
        functions("EmitStreamVertex EndStreamPrimitive", once, nothing, {an_int});
        from(110, frag);
        functions("dFdx dFdy fwidth interpolateAtCentroid", floats, t, {t});
        functions("interpolateAtSample", floats, t, {t, an_int});
        functions("interpolateAtOffset", floats, t, {t, a_vec2});
        from(450, frag);
        functions("dFdxFine dFdyFine dFdxCoarse dFdyCoarse fwidthFine fwidthCoarse", floats, t, {t});
        from(420);
        functions("atomicCounter atomicCounterIncrement atomicCounterDecrement", once, a_uint, {counter});
        functions("memoryBarrier", once, nothing, {});
        from(430);
        functions("memoryBarrierAtomicCounter memoryBarrierBuffer memoryBarrierImage", once, nothing, {});
        functions("atomicAdd atomicMin atomicMax atomicAnd atomicOr atomicXor atomicExchange", whole, t,
                  {passed(ParameterDirection::inout, t), t});
        functions("atomicCompSwap", whole, t, {passed(ParameterDirection::inout, t), t, t});
        from(430, comp);
        functions("memoryBarrierShared groupMemoryBarrier", once, nothing, {});
        from(460);
        functions("atomicCounterAdd atomicCounterSubtract atomicCounterMin atomicCounterMax atomicCounterAnd "
                  "atomicCounterOr atomicCounterXor atomicCounterExchange",
                  once, a_uint, {counter, a_uint});
        functions("atomicCounterCompSwap", once, a_uint, {counter, a_uint, a_uint});
        functions("anyInvocation allInvocations allInvocationsEqual", once, a_bool, {a_bool});
    }

    BuiltInTable table_;
    int since_ = 110;
    StageMask stages_;
    bool are_foldable_ = true;
};

} // namespace
} // namespace table

const BuiltInTable& built_in_table() {
    static const BuiltInTable built = table::BuiltInTableBuilder().build();
    return built;
}

} // namespace glibview::glsl

#include "base/text.hpp"
#include "glsl/semantics/attributes.hpp"
#include "glsl/syntax/keywords.hpp"
#include "language/descriptions/descriptions.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace glibview::language {
namespace {

/// The names are written without their "gl_".
constexpr auto variable_rows = std::to_array<DescriptionRow>({
    {"Vertex", "The vertex's position, in model space."},
    {"Normal", "The direction in which the surface faces at this vertex, in model space."},
    {"Color", "In a vertex shader, the scene's Color. In a fragment shader, the gl_FrontColor that the stage "
              "before wrote."},
    {"SecondaryColor", "A second colour, which OpenGL 1 used for highlights."},
    {"MultiTexCoord0", "The vertex's texture coordinates. On most shapes, .st runs from 0 to 1."},
    {"MultiTexCoord1 MultiTexCoord2 MultiTexCoord3 MultiTexCoord4 MultiTexCoord5 MultiTexCoord6 "
     "MultiTexCoord7",
     "More texture coordinates, which no shape supplies. Use gl_MultiTexCoord0."},
    {"FogCoord", "The vertex's distance for OpenGL 1's fog. No shape supplies it."},
    {"FrontColor BackColor",
     "The colour for that side of the face. The fragment shader reads it as gl_Color."},
    {"FrontSecondaryColor BackSecondaryColor",
     "The second colour for that side of the face. The fragment shader reads it as gl_SecondaryColor."},
    {"TexCoord", "Texture coordinates that one stage writes and the next reads, without any declaration."},
    {"FogFragCoord", "A distance for fog, which one stage writes and the next reads."},
    {"ClipVertex",
     "The position for OpenGL 1's clipping planes, in eye space. glibview never turns those planes on."},
    {"FragColor", "The colour of this pixel: red, green, blue and alpha, each from 0 to 1."},
    {"FragData", "The colours of this pixel, with one for each target of RenderToTexture."},
    {"PositionIn FrontColorIn BackColorIn FrontSecondaryColorIn BackSecondaryColorIn ClipVertexIn "
     "PointSizeIn FogFragCoordIn TexCoordIn",
     "In an old geometry shader, what the vertex shader wrote to this name without the 'In', for each "
     "vertex."},
    {"VerticesIn", "In an old geometry shader, the number of vertices that it gets."},
    {"ModelViewMatrix", "The matrix that takes a position from model space to eye space."},
    {"ProjectionMatrix", "The matrix that takes a position from eye space to clip space."},
    {"ModelViewProjectionMatrix",
     "The matrix that takes a position from model space to clip space, which gl_Position needs."},
    {"TextureMatrix", "The matrices for texture coordinates. The command TextureMatrix changes the first."},
    {"NormalMatrix", "The matrix that takes a normal from model space to eye space. Normalize the result."},
    {"NormalScale", "The factor that gives a normal its length back after an even scaling."},
    {"ClipPlane", "OpenGL 1's clipping planes, in eye space. They have their default values."},
    {"TextureEnvColor", "OpenGL 1's colours for blending textures. They have their default values."},
    {"EyePlaneS EyePlaneT EyePlaneR EyePlaneQ",
     "OpenGL 1's planes for making one texture coordinate from a position in eye space."},
    {"ObjectPlaneS ObjectPlaneT ObjectPlaneR ObjectPlaneQ",
     "OpenGL 1's planes for making one texture coordinate from a position in model space."},
    {"Point", "OpenGL 1's settings for the size of points."},
    {"FrontMaterial BackMaterial",
     "OpenGL 1's material for that side. The scene's Color sets its ambient and diffuse colours."},
    {"LightSource", "OpenGL 1's lights, with positions in eye space. The first is white, and is at the "
                    "world's origin. The others are black."},
    {"LightModel", "The ambient light of the whole scene."},
    {"FrontLightModelProduct BackLightModelProduct", "The colour that the material of that side has with no "
                                                     "lights: its emission, and the scene's ambient light."},
    {"FrontLightProduct BackLightProduct",
     "Each light's colours, multiplied by those of the material of that side."},
    {"Fog", "OpenGL 1's settings for fog. They have their default values."},
    {"DepthRange", "The depths that are stored for the near and the far plane."},
    {"VertexID", "The number of this vertex in its shape, from 0."},
    {"InstanceID",
     "The number of this copy of the shape, from 0. The command Instances sets how many there are."},
    {"DrawID", "The number of this draw, when one OpenGL call makes several."},
    {"BaseVertex BaseInstance",
     "The number at which the OpenGL call starts to count vertices, or instances."},
    {"in", "The built-in outputs of the stage before, with one element for each vertex."},
    {"out", "The built-in outputs for each vertex of the patch. Write only gl_out[gl_InvocationID]."},
    {"PatchVerticesIn", "The number of vertices in the patch that this stage gets."},
    {"PrimitiveID PrimitiveIDIn", "The number of this triangle, line, point or patch in its shape, from 0."},
    {"InvocationID", "Which of the runs for one patch or primitive this is, from 0."},
    {"TessCoord", "Where this vertex is inside its patch. Each coordinate runs from 0 to 1."},
    {"TessLevelOuter", "Into how many pieces each edge of the patch is cut."},
    {"TessLevelInner", "Into how many pieces the inside of the patch is cut."},
    {"FragCoord", "This pixel's place in window space. x and y count pixels from the lower left corner, and "
                  "z is the depth from 0 to 1."},
    {"FrontFacing", "True if the eye sees the front of this triangle."},
    {"PointCoord", "Where this pixel is inside its point. Both coordinates run from 0 to 1."},
    {"FragDepth",
     "The depth to store for this pixel, from 0 to 1. If you never write it, it is gl_FragCoord.z."},
    {"SamplePosition", "Where this sample is inside its pixel, from 0 to 1."},
    {"SampleID", "The number of this sample in its pixel. Reading it runs the shader once for each sample."},
    {"NumSamples", "How many samples each pixel has."},
    {"SampleMaskIn", "A bit for each sample of the pixel that the triangle covers."},
    {"SampleMask", "A bit for each sample of the pixel that may be written."},
    {"Layer", "The layer of the target that the primitive is drawn into."},
    {"ViewportIndex", "The viewport that the primitive is drawn into."},
    {"HelperInvocation", "True if this run only helps its neighbours with dFdx and dFdy, and draws nothing."},
    {"NumWorkGroups", "The numbers of work groups that the Dispatch command gave."},
    {"WorkGroupID", "Which work group this invocation is in."},
    {"WorkGroupSize", "The size of a work group, from the shader's layout."},
    {"LocalInvocationID", "Where this invocation is inside its work group."},
    {"LocalInvocationIndex", "The number of this invocation in its work group, from 0."},
    {"GlobalInvocationID", "Where this invocation is among all those of the Dispatch."},
    {"Position",
     "The vertex's position in clip space. The last stage before the fragment shader must write it."},
    {"PointSize", "The size of this point, in pixels. It counts only after 'PointSizeMode on'."},
    {"ClipDistance",
     "The vertex's distance from each of your clipping planes. Parts at a negative distance are cut off."},
    {"CullDistance", "The vertex's distance from each of your culling planes. A primitive that is all behind "
                     "one is dropped."},
    {"MinProgramTexelOffset",
     "The lowest offset that the driver allows in textureOffset and similar functions."},
});

constexpr auto supplied_uniform_rows = std::to_array<DescriptionRow>({
    {"Timer", "It rises from 0 to 1, and then starts again. The command Timer sets how long that takes."},
    {"u_time", "The time in seconds."},
    {"u_mouse", "The position of the pointer, in pixels from the lower left corner."},
    {"u_resolution", "The size of the picture, in pixels."},
    {"Noise2 Noise3", "A texture of noise. Each of its four channels is one octave, with an average of 0.5."},
    {"FaceIndex", "The number of the face of a Soccerball that is being drawn."},
    {"NumVertices", "How many corners the face of a Soccerball has that is being drawn."},
});

} // namespace

std::string_view find_sentence(std::span<const DescriptionRow> rows, std::string_view name) {
    for (const DescriptionRow& row : rows) {
        if (glsl::is_one_of(name, row.names))
            return row.sentence;
    }
    return {};
}

std::string describe_variable(std::string_view built_in_name) {
    if (!built_in_name.starts_with("gl_"))
        return "";
    const std::string_view name = built_in_name.substr(3);
    if (name.starts_with("Max"))
        return fmt::format("The graphics driver's upper limit for {}.",
                           fmt::join(glsl::words_of_name(name, "max"), " "));
    constexpr auto forms =
        std::to_array<DescriptionRow>({{"InverseTranspose", "The transpose of the inverse of"},
                                       {"Inverse", "The matrix that undoes"},
                                       {"Transpose", "The transpose of"}});
    for (const auto& [suffix, words] : forms) {
        if (name.ends_with(suffix))
            return fmt::format("{} gl_{}.", words, name.substr(0, name.size() - suffix.size()));
    }
    return std::string(find_sentence(variable_rows, name));
}

std::string_view describe_supplied_uniform(std::string_view name) {
    return find_sentence(supplied_uniform_rows, name);
}

} // namespace glibview::language

#include "base/text.hpp"
#include "language/descriptions/descriptions.hpp"
#include "scene/primitive.hpp"
#include "scene/raster_state.hpp"

namespace glibview::language {
namespace {

constexpr auto command_rows = std::to_array<DescriptionRow>({
    {"Perspective", "Makes far things look smaller. The number is the angle of view, in degrees."},
    {"Ortho", "Makes far things keep their size. The numbers are the edges of the view."},
    {"LookAt",
     "Places the camera: the position of the eye, the point that it looks at, and the direction that is up."},
    {"Clipping", "Sets the nearest and the farthest distance that the eye can see."},
    {"CameraBegin", "Starts another camera. A 'uniform mat4' of the same name gets its matrix."},
    {"CameraEnd", "Ends the commands of a camera."},
    {"UseCamera",
     "Draws later shapes with that camera. With no name, it goes back to the scene's own camera."},
    {"WindowSize", "Sets the size of the picture, in pixels."},
    {"Background glClearColor", "Sets the colour behind the shapes. Each number is from 0 to 1."},
    {"Timer", "Sets how many seconds the uniform Timer takes to rise from 0 to 1."},
    {"Preset", "Starts a preset, which keeps a view and some values under a name."},
    {"PresetValue", "Gives a uniform a value in the preset above. Write 'name = value'."},
    {"PresetView", "Sets one part of the view in the preset above."},
    {"Translate", "Moves the shapes after it."},
    {"Rotate", "Turns the shapes after it about the axis (x, y, z)."},
    {"Scale", "Makes the shapes after it larger or smaller."},
    {"PushMatrix", "Saves the present matrix, so that PopMatrix can undo the transforms after it."},
    {"PopMatrix", "Goes back to the matrix that PushMatrix saved last."},
    {"TextureMatrix", "Makes later transforms change gl_TextureMatrix[0], and not the shapes."},
    {"ModelViewMatrix", "Makes later transforms change the shapes again."},
    {"glMatrixMode", "Chooses which matrix later transforms change."},
    {"glLoadIdentity", "Undoes all the transforms so far. The camera stays."},
    {"Color", "Sets gl_Color for the shapes after it. Each number is from 0 to 1."},
    {"glColor3ub", "Sets gl_Color for the shapes after it, with numbers from 0 to 255."},
    {"Flat", "Gives each face the gl_Color of its last vertex."},
    {"Smooth", "Blends gl_Color across each face. This is the default."},
    {"glShadeModel", "Chooses between Flat and Smooth."},
    {"LineWidth", "Sets the width of lines, in pixels."},
    {"PointSize", "Sets the size of points, in pixels."},
    {"PointSizeMode", "When it is on, the shader sets the size of points, in gl_PointSize."},
    {"PointSmooth", "When it is on, points are round."},
    {"DepthTest", "When it is on, a near surface hides a far one. The default is on."},
    {"Blend", "When it is on, alpha makes shapes see-through. The default is on."},
    {"Lighting", "Turns OpenGL 1's lighting on or off, for shapes that have no vertex shader."},
    {"glBlendFunc", "Chooses how a new colour is mixed with the one that is already there."},
    {"DepthFunc", "Chooses the comparison that a new fragment's depth must pass."},
    {"DepthMask", "When it is off, shapes are tested against the stored depths, but don't change them."},
    {"CullFace", "Leaves out the back faces or the front faces of later shapes."},
    {"glCullFace", "Chooses which faces GL_CULL_FACE leaves out."},
    {"glFrontFace", "Chooses whether a face's front is its anticlockwise side or its clockwise side."},
    {"glEnable", "Turns on one of OpenGL's switches."},
    {"glDisable", "Turns off one of OpenGL's switches."},
    {"Clear", "Clears the colours and depths of whatever is being drawn into."},
    {"glClear", "Clears the colours, the depths or both."},
    {"glClearDepth", "Does nothing, since depths are always cleared to 1."},
    {"MessageBox", "Shows the text in the window when the scene opens."},
    {"SwapBuffers", "With Animate, shows the picture so far as a frame of its own."},
    {"Animate", "Runs the scene again and again. Each texture keeps what the last frame drew into it."},
    {"Verbose", "Does nothing, just as in glman."},
    {"Variable", "Makes a value for the whole scene, with one control. Every uniform of that name gets it, "
                 "and an expression can use it as $name."},
    {"For", "Runs the commands up to EndFor once for each whole number from first to last."},
    {"EndFor", "Ends the commands of a For loop."},
    {"ObjectBegin", "Gives a name to the commands up to ObjectEnd. It draws nothing yet."},
    {"ObjectEnd", "Ends the commands of an object."},
    {"ObjectInstance", "Runs the commands of an object, and then restores the matrix."},
    {"Instances",
     "Draws each later shape that many times. The shader tells the copies apart by gl_InstanceID."},
    {"Sphere", "Draws a sphere, with its poles on the Y axis."},
    {"WireSphere", "Draws the outline of a sphere, with its poles on the Z axis."},
    {"Torus",
     "Draws a ring round the Y axis. The first two numbers are the radius of the ring and of its tube."},
    {"WireTorus", "Draws the outline of a ring."},
    {"Cylinder", "Draws a closed cylinder, which goes up from y = 0."},
    {"WireCylinder", "Draws the outline of a cylinder, along the Z axis."},
    {"Cone", "Draws a cone, which goes up from y = 0."},
    {"WireCone", "Draws the outline of a cone, along the Z axis."},
    {"Box", "Draws a box round the origin. The numbers are the lengths of its sides."},
    {"WireBox", "Draws the edges of a box."},
    {"CubeRoom", "Draws a box from -1 to 1 whose normals suit a cube map."},
    {"QuadXY QuadXZ QuadYZ", "Draws a flat square in that plane. The numbers are its distance from the "
                             "origin, half of its side, and its numbers of cells."},
    {"QuadBox", "Draws slices through a box from -1 to 1, from back to front, as for a 3D texture."},
    {"DiskXY", "Draws a flat disc."},
    {"Circle", "Draws a closed line round the Z axis."},
    {"Teapot", "Draws the Utah teapot, with its lid towards +Z."},
    {"WireTeapot", "Draws the outline of the Utah teapot."},
    {"Soccerball", "Draws a soccer ball. Each face sets the uniforms FaceIndex and NumVertices."},
    {"Xarrow", "Draws an arrow along the X axis, from -1 to 1."},
    {"PointCloud", "Draws a 3D grid of points, from -1 to 1."},
    {"JitterCloud", "Draws a 3D grid of points, each of which is moved a little at random."},
    {"Obj", "Draws the model in a file, with its own position and size."},
    {"WireObj", "Draws the outlines of the faces of the model in a file."},
    {"ObjAdj", "Draws the model in a file as triangles with adjacency, for a geometry shader."},
    {"ObjPatch", "Draws the model in a file as patches of three vertices, for tessellation."},
    {"Model", "Draws the model in a file, centred, and scaled so that its longest side is 2."},
    {"Shp", "Draws the points, lines and polygons of an ESRI shapefile."},
    {"Materials", "When it is on, later models use their own colours and textures."},
    {"Triangles", "Draws one triangle, from three points."},
    {"LinesAdjacency", "Draws one line with adjacency, from four points, for a geometry shader."},
    {"ScreenQuad", "Draws a rectangle that covers the whole target, wherever the camera is."},
    {"glBegin", "Starts a shape that is made from the glVertex commands up to glEnd."},
    {"glEnd", "Ends the shape that glBegin started."},
    {"glVertex", "Adds one vertex, with the colour, normal and texture coordinates that were set last."},
    {"glNormal", "Sets the normal for the vertices after it."},
    {"glTexCoord", "Sets the texture coordinates for the vertices after it."},
    {"NumPatchVertices", "Sets the number of vertices in one patch. The default is 3."},
    {"Texture1D", "Loads a raw file into a texture unit, for a sampler1D."},
    {"Texture2D", "Loads a picture into a texture unit, or makes an empty texture there, for a sampler2D."},
    {"Texture3D", "Loads a raw file into a texture unit, or makes an empty texture there, for a sampler3D."},
    {"CubeMap",
     "Loads six square pictures into a texture unit, or makes an empty cube map there, for a samplerCube."},
    {"RGBA32F", "Makes an empty 2D texture of floats."},
    {"ClearRGBA32F", "Fills a texture of floats with one colour."},
    {"DepthTexture", "Makes a target for depths, as for a shadow map."},
    {"ScreenTexture", "Makes a target of floats that has the same size as the picture."},
    {"Repeat", "Makes the last texture repeat outside 0 to 1. This is the default."},
    {"Clamp", "Stops the last texture from repeating outside 0 to 1."},
    {"Linear", "Makes the last texture blend its nearest texels, and turns off its mipmaps."},
    {"Nearest", "Makes the last texture give only its nearest texel, and turns off its mipmaps."},
    {"Mipmap", "Gives mipmaps to the textures that are loaded after it. This is the default."},
    {"NoMipmap", "Gives no mipmaps to the textures that are loaded after it."},
    {"RenderToTexture",
     "Draws later shapes into the textures on these units. With no units, it draws into the window again."},
    {"Noise2D", "Sets the length of a side of the texture Noise2, in texels."},
    {"Noise3D", "Sets the length of a side of the texture Noise3, in texels."},
    {"Vertex", "Names the vertex shader for the Programs after it. That shader places each vertex."},
    {"TessControl", "Names the tessellation control shader for the Programs after it. That shader chooses "
                    "how finely a patch is cut."},
    {"TessEvaluation", "Names the tessellation evaluation shader for the Programs after it. That shader "
                       "places each new vertex of a patch."},
    {"Geometry", "Names the geometry shader for the Programs after it. That shader makes new primitives from "
                 "each old one."},
    {"Fragment",
     "Names the fragment shader for the Programs after it. That shader gives each pixel its colour."},
    {"GeometryInput", "Says what a geometry shader takes, if the shader has no layout."},
    {"GeometryOutput", "Says what a geometry shader makes, if the shader has no layout."},
    {"GSTAP", "Lets shaders use aVertex, uModelViewMatrix and similar names without declaring them."},
    {"GuessNames", "Supplies inputs and matrices whose names are similar to the usual ones."},
    {"Program", "Links the shaders above, and draws later shapes with them. After the name, write each "
                "uniform and its value. A slider is <min value max>."},
    {"Keytimes",
     "Animates a uniform or a Variable. After its name, write pairs of a time in seconds and a value."},
    {"Compute", "Names a compute shader. The next Program has only this shader."},
    {"Buffer", "Makes a buffer full of zeros, for 'layout(binding = n) buffer'."},
    {"Dispatch", "Runs that many work groups of the compute Program."},
    {"R32I", "Makes an empty 2D texture of integers."},
    {"ClearR32I", "Fills a texture of integers with one value."},
    {"Image2DRGBA", "Lets shaders read and write the texture on a texture unit, through an image unit."},
    {"AtomicCounterBuffer", "Makes that many counters for atomic_uint uniforms. They start at 0."},
    {"SetAtomicCounterBuffer", "Sets the counters from first to last."},
    {"PrintAtomicCounterBuffer", "Shows the counters from first to last on top of the picture."},
});

constexpr auto expression_rows = std::to_array<DescriptionRow>({
    {"PI", "Half a turn in radians, which is about 3.14159."},
    {"random",
     "A number that is at least 0 and less than 1. The same argument always gives the same number."},
    {"float", "The number itself, since every number of an expression is a float."},
    {"int", "Drops the part of a number after the point."},
    {"bool", "0 if the number is 0, and otherwise 1."},
});

/// The words that are worth offering for an argument, by the argument's name. scene/ accepts a few more.
constexpr auto word_rows = std::to_array<DescriptionRow>({
    {"on", "on off"},
    {"matrix", "GL_MODELVIEW GL_PROJECTION GL_TEXTURE"},
    {"winding", "GL_CCW GL_CW"},
    {"model", "GL_SMOOTH GL_FLAT"},
    {"state", "GL_BLEND GL_DEPTH_TEST GL_CULL_FACE GL_LIGHTING GL_POINT_SMOOTH GL_PROGRAM_POINT_SIZE"},
    {"buffers", "GL_COLOR_BUFFER_BIT GL_DEPTH_BUFFER_BIT"},
    {"part", "Eye Global Texture Perspective Wireframe Background Time"},
});

std::vector<std::string> with_prefix(std::string_view prefix, std::span<const std::string_view> names) {
    std::vector<std::string> words;
    for (const std::string_view name : names)
        words.push_back(std::string(prefix).append(name));
    return words;
}

} // namespace

std::string_view describe_command(const glib::CommandSpec& command) {
    return find_sentence(command_rows, command.name);
}

std::vector<std::string> argument_words(const glib::CommandSpec& command,
                                        const glib::ArgumentSpec& argument) {
    if (command.name == "CullFace")
        return {"back", "front", "off"};
    if (argument.name == "primitive")
        return with_prefix("gl_", scene::primitive_names);
    if (argument.name == "source")
        return with_prefix("gl_", scene::blend_factor_names);
    if (argument.name == "destination") // The last factor is only for the source.
        return with_prefix("gl_",
                           std::span(scene::blend_factor_names).first(scene::blend_factor_names.size() - 1));
    if (argument.name == "function")
        return with_prefix("gl_", scene::depth_function_names);
    if (argument.name == "faces")
        return with_prefix("gl_", scene::faces_names);
    return with_prefix("", split(find_sentence(word_rows, argument.name), " "));
}

std::string_view describe_expression_name(std::string_view name) {
    if (name == "Timer" || name == "u_time")
        return describe_supplied_uniform(name);
    const glsl::BuiltInFunction* function = glsl::find_built_in_function(name);
    return function ? describe_function(*function).sentence : find_sentence(expression_rows, name);
}

} // namespace glibview::language

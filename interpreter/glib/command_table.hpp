#pragma once

// glib/ parses GLIB, the language of glman's scene files. A file is a list of commands, such as "Sphere 1",
// with one on each line unless a backslash continues it. tokens.hpp splits the text into each command's
// tokens. parser.hpp looks the command up in the table below, and arguments.hpp checks the tokens against its
// signatures and fills in the defaults. An argument that starts with '$' is an expression (expression.hpp).
// This layer knows only the syntax: scene/ gives each command its meaning.

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

/// Every GLIB command: its name, its aliases and its arguments. scene/ has a function of the same name.
///
/// An argument is `name[:kind]`, then `=default`, or `?` if it may be left out. Without a kind it is a
/// number. `|` separates the signatures of a command that has several.
// clang-format off
#define GLIBVIEW_COMMANDS(ROW) \
    ROW(Perspective, "Persp", "degrees:live=50") \
    ROW(Ortho, "", "left:live right:live bottom:live top:live | ") \
    ROW(LookAt, "gluLookAt", "ex:live ey:live ez:live lx:live ly:live lz:live ux:live uy:live uz:live") \
    ROW(Clipping, "", "near:live far:live") \
    ROW(CameraBegin, "", "name:name") \
    ROW(CameraEnd, "", "") \
    ROW(UseCamera, "", "name:word?") \
    ROW(WindowSize, "", "width:count height:count") \
    ROW(Background, "ClearColor", "r:live g:live b:live a:live?") \
    ROW(glClearColor, "", "r:live g:live b:live a:live=1") \
    ROW(Timer, "", "seconds=10") \
    ROW(Preset, "", "name:text") \
    ROW(PresetValue, "", "setting:text") \
    ROW(PresetView, "", "part:word degrees ax ay az x y z scale | part:word value") \
    \
    ROW(Translate, "glTranslatef glTranslated", "x:live y:live z:live") \
    ROW(Rotate, "glRotatef glRotated", "degrees:live x:live y:live z:live") \
    ROW(Scale, "glScalef glScaled", "x:live y:live z:live | factor:live") \
    ROW(PushMatrix, "TransformBegin glPushMatrix", "") \
    ROW(PopMatrix, "TransformEnd glPopMatrix", "") \
    ROW(TextureMatrix, "", "") \
    ROW(ModelViewMatrix, "", "") \
    ROW(glMatrixMode, "", "matrix:word") \
    ROW(glLoadIdentity, "", "") \
    \
    ROW(Color, "Colour glColor glColor3f glColor4f glColor3d glColor4d", "r:live g:live b:live a:live=1") \
    ROW(glColor3ub, "glColor4ub", "r:live g:live b:live a:live=255") \
    ROW(Flat, "", "") \
    ROW(Smooth, "", "") \
    ROW(LineWidth, "glLineWidth", "pixels:live") \
    ROW(PointSize, "glPointSize", "pixels:live") \
    ROW(PointSizeMode, "", "on:switch") \
    ROW(PointSmooth, "", "on:switch") \
    ROW(DepthTest, "", "on:switch") \
    ROW(Blend, "", "on:switch") \
    ROW(Lighting, "", "on:switch") \
    ROW(glBlendFunc, "", "source:word destination:word") \
    ROW(DepthFunc, "glDepthFunc", "function:word?") \
    ROW(DepthMask, "glDepthMask", "on:switch") \
    ROW(CullFace, "", "faces:word") \
    ROW(glCullFace, "", "faces:word") \
    ROW(glFrontFace, "", "winding:word") \
    ROW(glShadeModel, "", "model:word") \
    ROW(glEnable, "", "state:word") \
    ROW(glDisable, "", "state:word") \
    ROW(Clear, "", "") \
    ROW(glClearDepth, "", "depth") \
    ROW(glClear, "", "buffers:words") \
    ROW(MessageBox, "", "text:text") \
    ROW(SwapBuffers, "", "") \
    ROW(Animate, "", "") \
    ROW(Verbose, "WorldBegin WorldEnd BlendFunc glFlush glFinish", "anything:text") \
    \
    ROW(Variable, "", "name:variable") \
    ROW(For, "", "name:name first last") \
    ROW(EndFor, "", "") \
    ROW(ObjectBegin, "", "name:word") \
    ROW(ObjectEnd, "", "") \
    ROW(ObjectInstance, "", "name:word") \
    ROW(Instances, "", "count=1") \
    \
    ROW(Sphere, "", "radius=1 slices:count=60 stacks:count=60") \
    ROW(WireSphere, "", "radius=1 slices:count=60 stacks:count=60") \
    ROW(Torus, "", "ring=1 tube=0.5 sides:count=20 rings:count=40") \
    ROW(WireTorus, "", "ring=1 tube=0.5 sides:count=20 rings:count=40") \
    ROW(Cylinder, "", "radius=1 height=1 slices:count=50 stacks:count=10") \
    ROW(WireCylinder, "", "radius=1 height=1 slices:count=50 stacks:count=10") \
    ROW(Cone, "", "radius=1 height=1") \
    ROW(WireCone, "", "radius=1 height=1") \
    ROW(Box, "Cube", "x=2 y=2 z=2") \
    ROW(WireBox, "WireCube", "x=2 y=2 z=2") \
    ROW(CubeRoom, "", "") \
    ROW(QuadXY, "Quad", "z=0 half=1 nx:count=4 ny:count=4") \
    ROW(QuadXZ, "", "y=0 half=1 nx:count=4 nz:count=4") \
    ROW(QuadYZ, "", "x=0 half=1 ny:count=4 nz:count=4") \
    ROW(QuadBox, "QuadXYBox", "planes:count=10") \
    ROW(DiskXY, "", "z=0 diameter=1 slices:count=60 points:count=2") \
    ROW(Circle, "", "radius=1 segments:count=64") \
    ROW(Teapot, "", "") \
    ROW(WireTeapot, "", "") \
    ROW(Soccerball, "", "size=1") \
    ROW(Xarrow, "", "slices:count=100") \
    ROW(PointCloud, "Points", "nx:count=10 ny:count=10 nz:count=10") \
    ROW(JitterCloud, "Jitters", "nx:count=10 ny:count=10 nz:count=10") \
    ROW(Obj, "", "file:file") \
    ROW(WireObj, "", "file:file") \
    ROW(ObjAdj, "", "file:file") \
    ROW(ObjPatch, "", "file:file") \
    ROW(Model, "", "file:file") \
    ROW(Shp, "", "file:file") \
    ROW(Materials, "", "on:switch") \
    \
    ROW(Triangles, "Triangle Tri", "ax ay az bx by bz cx cy cz") \
    ROW(LinesAdjacency, "", "ax ay az bx by bz cx cy cz dx dy dz") \
    ROW(ScreenQuad, "", "") \
    ROW(glBegin, "", "primitive:word") \
    ROW(glEnd, "", "") \
    ROW(glVertex, "glVertex2f glVertex3f glVertex4f glVertex2d glVertex3d glVertex4d " \
                  "glVertex2i glVertex3i glVertex4i glVertex2s glVertex3s glVertex4s", "x y=0 z=0 w=1") \
    ROW(glNormal, "glNormal3f glNormal3d", "x y z") \
    ROW(glTexCoord, "glTexCoord1f glTexCoord2f glTexCoord3f glTexCoord4f " \
                    "glTexCoord1d glTexCoord2d glTexCoord3d glTexCoord4d glTexCoord2i", "s t=0 p=0 q=1") \
    ROW(NumPatchVertices, "", "vertices:count") \
    \
    ROW(Texture1D, "", "unit:unit file:file") \
    ROW(Texture2D, "", "unit:unit width:count height:count | unit:unit file:file") \
    ROW(Texture3D, "", "unit:unit width:count height:count depth:count | unit:unit file:file") \
    ROW(CubeMap, "", "unit:unit width:count height:count | " \
                     "unit:unit posx:file negx:file posy:file negy:file posz:file negz:file") \
    ROW(RGBA32F, "", "unit:unit width:count height:count") \
    ROW(ClearRGBA32F, "", "unit:unit r:live=0 g:live=0 b:live=0 a:live=1") \
    ROW(DepthTexture, "", "unit:unit width:count height:count") \
    ROW(ScreenTexture, "", "unit:unit") \
    ROW(Repeat, "", "") \
    ROW(Clamp, "", "") \
    ROW(Linear, "", "") \
    ROW(Nearest, "", "") \
    ROW(Mipmap, "", "") \
    ROW(NoMipmap, "", "") \
    ROW(RenderToTexture, "", "units:units") \
    ROW(Noise2D, "", "size:count=64") \
    ROW(Noise3D, "", "size:count=64") \
    \
    ROW(Vertex, "", "file:file?") \
    ROW(TessControl, "", "file:file?") \
    ROW(TessEvaluation, "", "file:file?") \
    ROW(Geometry, "", "file:file?") \
    ROW(Fragment, "", "file:file?") \
    ROW(GeometryInput, "GeometryInputType", "primitive:word") \
    ROW(GeometryOutput, "GeometryOutputType", "primitive:word") \
    ROW(GSTAP, "", "") \
    ROW(GuessNames, "", "") \
    ROW(Program, "", "name:program") \
    ROW(Keytimes, "", "uniform:keys") \
    \
    ROW(Compute, "", "file:file") \
    ROW(Buffer, "", "binding bytes") \
    ROW(Dispatch, "glDispatchCompute", "x y=1 z=1") \
    ROW(R32I, "", "unit:unit width:count height:count") \
    ROW(ClearR32I, "", "unit:unit value=0") \
    ROW(Image2DRGBA, "", "image:unit unit:unit?") \
    ROW(AtomicCounterBuffer, "", "buffer counters binding") \
    ROW(SetAtomicCounterBuffer, "", "buffer first last value") \
    ROW(PrintAtomicCounterBuffer, "", "buffer first last")
// clang-format on

namespace glibview::glib {

enum class ArgumentKind {
    number,
    dynamic, ///< A number that may change from frame to frame.
    count,   ///< A whole number from 1 to limits::shape_count.
    unit,    ///< A texture unit.
    units,   ///< Any number of texture units.
    toggle,  ///< The word on or off, read as 1 or 0.
    file,    ///< A file's name, in quotes if it has spaces.
    word,
    words,    ///< One or more words.
    name,     ///< An identifier, as in GLSL.
    text,     ///< The rest of the command.
    variable, ///< A name, then its value.
    program,  ///< A name, then uniforms and their values.
    keys,     ///< A uniform, then times and values.
};

struct ArgumentSpec {
    std::string_view name;
    ArgumentKind kind = ArgumentKind::number;
    std::optional<double> default_value;
    bool required = true;
};

using CommandSignature = std::vector<ArgumentSpec>;

struct CommandSpec {
    std::size_t row = 0; ///< The command's index in GLIBVIEW_COMMANDS.
    std::string_view name;
    std::vector<std::string_view> aliases;
    std::vector<CommandSignature> signatures;
};

std::span<const CommandSpec> command_table();

/// Finds a command by its name or an alias, in any letter case. Null if there is none.
const CommandSpec* find_command(std::string_view name);

/// glman's commands that glibview lacks.
std::span<const std::string_view> unsupported_commands();
bool is_unsupported_command(std::string_view name);

/// Every name and alias, for suggestions.
std::span<const std::string> command_names();

enum class Defaults { hidden, shown };

/// How to write a command: "Sphere [radius] ...", or with its defaults "Sphere radius=1 ...". Messages hide
/// the defaults, because typing "radius=1" is an error.
std::string usage(const CommandSpec& command, const CommandSignature& signature,
                  Defaults defaults = Defaults::hidden);

} // namespace glibview::glib

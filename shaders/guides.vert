#version 410 core
// Draws the axes, and the box round a picked object.

layout(location = 0) in vec3 position;
uniform mat4 toClip;

void main() { gl_Position = toClip * vec4(position, 1.); }

#version 410 compatibility
// Passes on positions that are in clip coordinates already, each with a value to show.

out vec4 value;
out float lack;

void main() {
    value = gl_Color;
    lack = gl_MultiTexCoord0.s;
    gl_PointSize = gl_MultiTexCoord0.t;
    gl_Position = gl_Vertex;
}

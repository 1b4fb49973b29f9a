#version 410 compatibility
// Positions that are in clip coordinates already, each with a value to paint.

out vec4 value;
out float lack;

void main() {
    value = gl_Color;
    lack = gl_MultiTexCoord0.s;
    gl_PointSize = gl_MultiTexCoord0.t;
    gl_Position = gl_Vertex;
}

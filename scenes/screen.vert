#version 330 compatibility

// For a ScreenQuad, whose corners are the picture's.

out vec2 vST;

void main() {
    vST = gl_MultiTexCoord0.st;
    gl_Position = gl_Vertex;
}

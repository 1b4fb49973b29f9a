#version 330 compatibility

out vec2 vST; // texture coordinates, from 0 to 1

void main() {
    vST = gl_MultiTexCoord0.st;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}

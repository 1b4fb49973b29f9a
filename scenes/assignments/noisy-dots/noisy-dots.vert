#version 330 compatibility

out vec2 vST;    // texture coordinates, from 0 to 1
out vec3 vModel; // the position in model coordinates
out vec3 vColor;
out float vLight;

void main() {
    vST = gl_MultiTexCoord0.st;
    vModel = gl_Vertex.xyz;
    vColor = gl_Color.rgb;
    vLight = .3 + .7 * abs(normalize(gl_NormalMatrix * gl_Normal).z);
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}

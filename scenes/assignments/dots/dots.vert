#version 330 compatibility

out vec2 vST;       // texture coordinates, from 0 to 1
out vec3 vColor;
out vec3 vNormal;   // in eye coordinates
out vec3 vPosition; // in eye coordinates

void main() {
    vST = gl_MultiTexCoord0.st;
    vColor = gl_Color.rgb;
    vNormal = gl_NormalMatrix * gl_Normal;
    vPosition = (gl_ModelViewMatrix * gl_Vertex).xyz;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}

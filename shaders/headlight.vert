#version 330 compatibility
// Lights both sides of a shape from beside the eye, so that the shape is lit from every viewpoint.

void main() {
    vec3 normal = gl_NormalMatrix * gl_Normal;
    float facing = abs(dot(normal, vec3(.3, .42, .86))) / max(length(normal), 1e-20);
    gl_FrontColor = vec4(gl_Color.rgb * (.25 + .7 * facing), 1.);
    gl_BackColor = gl_FrontColor;
    gl_TexCoord[0] = gl_TextureMatrix[0] * gl_MultiTexCoord0;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}

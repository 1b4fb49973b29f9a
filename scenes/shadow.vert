#version 330 compatibility

uniform mat4 uModelMatrix;
uniform mat4 uSun; // from the world to the clip space of the camera of this name

out vec3 vNormal;  // in the world
out vec3 vInMap;   // where the sun sees this point, and at what depth, all from 0 to 1
out vec3 vColor;

void main() {
    vNormal = normalize(mat3(uModelMatrix) * gl_Normal);
    // A little above the surface, so that it doesn't shadow itself.
    vec4 world = uModelMatrix * gl_Vertex + vec4(.02 * vNormal, 0.);
    vInMap = .5 * (uSun * world).xyz + .5;
    vColor = gl_Color.rgb;
    gl_Position = gl_ModelViewProjectionMatrix * gl_Vertex;
}

#version 330 compatibility

uniform float uAd;  // a dot's diameter in s
uniform float uBd;  // a dot's diameter in t
uniform float uTol; // the width of the blend at its edge

in vec2 vST;
in vec3 vColor;
in vec3 vNormal;
in vec3 vPosition;

const vec3 DOT_COLOR = vec3(.1, .3, .7);
const vec3 LIGHT = vec3(3., 4., 2.); // in eye coordinates

void main() {
    // The dots are in a grid. Find the centre of the one that is nearest to vST.
    vec2 centre = ?????;

    // Make a number that is 0 at that centre, and 1 all round the dot's edge.
    float d = ?????;

    // Use DOT_COLOR inside the dot and vColor outside it. Blend them where d is within uTol of 1.
    vec3 color = ?????;

    // Work out how much light falls here, from 0 to 1.
    float light = ?????;

    gl_FragColor = vec4(light * color, 1.);
}

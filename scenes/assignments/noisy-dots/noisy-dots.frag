#version 330 compatibility

uniform float uAd;  // a dot's diameter in s
uniform float uBd;  // a dot's diameter in t
uniform float uTol; // the width of the blend at its edge
uniform float uNoiseAmp;
uniform float uNoiseFreq;
uniform sampler3D Noise3; // Its four channels add up to about 2.

in vec2 vST;
in vec3 vModel;
in vec3 vColor;
in float vLight;

const vec3 DOT_COLOR = vec3(.4, .15, .05);

void main() {
    // Read the noise for this point. Make it a number around 0, as large as uNoiseAmp says.
    float noise = ?????;

    // Find the way from the centre of the nearest dot to vST.
    vec2 offset = ?????;

    // Let the noise make that way longer or shorter. Then make a number that is 1 at the dot's edge.
    float d = ?????;

    // Use DOT_COLOR inside the dot and vColor outside it. Blend them where d is within uTol of 1.
    vec3 color = ?????;

    gl_FragColor = vec4(vLight * color, 1.);
}

#version 330 compatibility

uniform sampler2D uImage;
uniform float uSc, uTc; // the centre of the lens
uniform float uRadius;
uniform float uMag;
uniform float uAngle;   // in radians

in vec2 vST;

void main() {
    // A lens moves no pixels. Each pixel only looks the picture up in another place.
    vec2 st = vST;

    // Find whether this pixel is inside the lens.
    bool isInside = ?????;

    if (isInside) {
        // Find where this pixel must look, so that the picture seems larger, and turned.
        st = ?????;
    }
    gl_FragColor = vec4(texture(uImage, st).rgb, 1.);
}

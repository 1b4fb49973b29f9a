#version 330 compatibility

// A Gaussian blur along one direction. uStep is in heights of the picture.

uniform sampler2D uImage;
uniform vec2 uStep;
uniform vec2 u_resolution;

in vec2 vST;

void main() {
    vec2 stride = uStep * u_resolution.y / u_resolution;
    vec4 sum = vec4(0.);
    for (int i = -4; i <= 4; ++i)
        sum += exp(-float(i * i) / 7.) * vec4(texture(uImage, vST + float(i) * stride).rgb, 1.);
    gl_FragColor = sum / sum.a;
}

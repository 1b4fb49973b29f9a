// Buffer A. Red is the water's height, and green how fast that changes.

uniform float uDamping;
uniform float uRain; // Drops a second.

vec2 stateAt(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy).rg; }

float dent(vec2 offset) { return 1. - smoothstep(0., 10., length(offset)); }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 state = iFrame == 0 ? vec2(0.) : stateAt(fragCoord);
    float around = stateAt(fragCoord + vec2(1., 0.)).r + stateAt(fragCoord - vec2(1., 0.)).r +
                   stateAt(fragCoord + vec2(0., 1.)).r + stateAt(fragCoord - vec2(0., 1.)).r;
    if (iFrame > 0)
        state.g = uDamping * (state.g + .45 * (around - 4. * state.r));
    state.r = .998 * state.r + state.g;

    float drop = floor(float(iFrame) * iTimeDelta * uRain);
    if (drop != floor(float(iFrame - 1) * iTimeDelta * uRain))
        state.r -= dent(fragCoord - fract(.5 + drop * vec2(.7549, .5698)) * iResolution.xy);
    if (iMouse.z > 0.)
        state.r -= .3 * dent(fragCoord - iMouse.xy);
    fragColor = vec4(state, 0., 0.);
}

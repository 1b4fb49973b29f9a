// Image. The slope of Buffer A's water bends the picture beneath it, and catches the light.

uniform float uBend;

float heightAt(vec2 pixel) { return texture(iChannel0, pixel / iResolution.xy).r; }

void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 slope = vec2(heightAt(fragCoord + vec2(1., 0.)) - heightAt(fragCoord - vec2(1., 0.)),
                      heightAt(fragCoord + vec2(0., 1.)) - heightAt(fragCoord - vec2(0., 1.)));
    vec3 beneath = textureLod(iChannel1, fragCoord / iResolution.xy + .3 * uBend * slope, 0.).rgb;
    fragColor = vec4(beneath + 1.5 * (slope.x - slope.y), 1.);
}

#version 330 compatibility

uniform sampler2DShadow uShadow;
uniform vec3 uToSun;
uniform float uSoftness;

in vec3 vNormal;
in vec3 vInMap;
in vec3 vColor;

// 1 where the sun sees this point. Nine lookups, a few texels apart, soften the edge.
float sunlit() {
    if (vInMap != clamp(vInMap, 0., 1.))
        return 1.;
    float sum = 0.;
    for (int i = 0; i < 9; ++i)
        sum += texture(uShadow, vInMap + uSoftness * vec3(i % 3 - 1, i / 3 - 1, -2.) / 2048.);
    return sum / 9.;
}

void main() {
    vec3 normal = normalize(vNormal);
    vec3 sky = vec3(.34, .4, .55) * (.75 + .25 * normal.y);
    vec3 sun = vec3(.8, .68, .45) * max(dot(normal, normalize(uToSun)), 0.);
    gl_FragColor = vec4(vColor * (sky + sun * sunlit()), 1.);
}

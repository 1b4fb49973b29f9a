#version 330 compatibility

// gl_InstanceID gives each blade its own place, height and lean.

uniform float uWind;
uniform float uHeight;
uniform vec3 uSky;
uniform float u_time;

out vec4 vColor;

vec4 hash(uint number) {
    uvec4 bits = (4u * number + uvec4(1u, 2u, 3u, 4u)) * 2654435761u;
    bits = (bits ^ (bits >> 15u)) * 2246822519u;
    bits = (bits ^ (bits >> 13u)) * 3266489917u;
    return vec4(bits >> 8u) / 16777216.;
}

void main() {
    vec4 chance = hash(uint(gl_InstanceID));
    vec2 root = 10. * sqrt(chance.x) * vec2(cos(6.2832 * chance.y), sin(6.2832 * chance.y));
    float hills = .3 * sin(.55 * root.x + 1.) * cos(.45 * root.y);
    float height = uHeight * (.5 + .7 * chance.z * chance.z);
    float up = gl_Vertex.y;

    float gust = .6 + .4 * sin(1.1 * root.x + .8 * root.y - 2. * u_time);
    vec2 lean = vec2(uWind * gust, 0.) + .3 * vec2(cos(40. * chance.w), sin(40. * chance.w));
    vec2 across = .018 * gl_Vertex.x * vec2(cos(2. * chance.w - 1.), sin(2. * chance.w - 1.));
    vec2 place = root + across + lean * height * up * up;
    vec4 eye = gl_ModelViewMatrix * vec4(place.x, hills + height * up, place.y, 1.);

    vec3 tip = mix(vec3(.3, .62, .14), vec3(.85, .85, .3), chance.z * gust);
    vec3 color = mix(vec3(.01, .08, .04), tip, up * up);
    vColor = vec4(mix(color, uSky, .75 * smoothstep(3., 19., -eye.z)), 1.);
    gl_Position = gl_ProjectionMatrix * eye;
}

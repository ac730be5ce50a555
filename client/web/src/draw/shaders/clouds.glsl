// Level discs of gas, which thin out towards their edge.

VARYING vec2 at;
VARYING vec3 world;
// Then its swirl, which is 0 for a smooth haze.
VARYING vec4 gas;

#ifdef VERTEX
void main() {
    int cloud = gl_VertexID / 6 * 2;
    vec4 disc = floats(records, cloud);
    gas = floats(records, cloud + 1);
    at = quadCorner(gl_VertexID);
    world = disc.xyz + vec3(at.x, 0.0, at.y) * disc.w;
    // Haze only helps to read a belt from afar.
    float strength = gas.a > 0.0 ? 1.0 : smoothstep(0.1, 0.7, view.remoteness);
    gas.rgb *= strength;
    gl_Position = strength > 0.0 ? project(world) : NOWHERE;
}
#else
void main() {
    float inside = max(1.0 - dot(at, at), 0.0);
    if (gas.a == 0.0) {
        pixel = vec4(gas.rgb * inside * inside, 0.0);
        return;
    }
    vec3 drift = vec3(0.0, view.seconds * 0.02, 0.0);
    float bend = noise(world * 0.021 + drift) - 0.5;
    float wisps = fractal(world * 0.045 + bend * gas.a - drift, view.octaves);
    float density = smoothstep(0.0, 0.75, inside + (wisps - 0.62) * 1.3);
    // Seen edge on, or from within, a disc would show as a sheet.
    vec3 towards = world - view.eye;
    float seen = smoothstep(0.0, 0.3, abs(normalize(towards).y)) * smoothstep(5.0, 90.0, length(towards));
    vec3 colour = mix(gas.rgb, gas.gbr * 0.6 + gas.rgb * 0.5, saturate(0.5 + bend * 2.0));
    float cover = density * smoothstep(0.0, 0.3, inside) * seen;
    pixel = vec4(colour * (0.25 + 3.0 * wisps * wisps * wisps), 0.3) * cover;
}
#endif

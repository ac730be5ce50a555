// What fireballs, shock rings and showers of sparks share.

struct Burst {
    // Where it has drifted to.
    vec3 centre;
    float radius;
    vec3 colour;
    uint seed;
    // 1 as it starts, 0 when gone.
    float left;
    // How far it has spread: quickly at first, and then slowing.
    float spread;
    float brightness;
};

Burst burstAt(int index) {
    vec4 start = floats(records, index * 3);
    vec4 drift = floats(records, index * 3 + 1);
    uvec4 looks = words(records, index * 3 + 2);
    float left = 1.0 - start.w;
    float spread = 1.0 - left * left * left;
    // With flashes reduced, light swells where it would have struck.
    float onset = mix(smoothstep(0.0, 0.3, start.w) * 0.5, 1.0, view.flashes);
    vec3 centre = start.xyz + drift.xyz * spread;
    vec3 colour = uintBitsToFloat(looks.xyz);
    return Burst(centre, drift.w, colour, looks.w, left, spread, onset * view.headroom);
}

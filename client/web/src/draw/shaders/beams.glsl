// Shots: a bolt that crosses from gun to target or, from a turret, a beam that spans them and thins.

// From tail to head, and across; then how bright the tail is, and how white the core.
VARYING vec4 shape;
VARYING vec3 colour;

#ifdef VERTEX
void main() {
    int beam = gl_VertexID / 6 * 3;
    vec4 gun = floats(records, beam);
    vec4 hit = floats(records, beam + 1);
    vec4 looks = floats(records, beam + 2);
    float progress = gun.w;
    float heavy = looks.w;
    float age = progress * progress;
    vec3 head = mix(gun.xyz, hit.xyz, min(0.3 + heavy * 0.4 + progress * 2.2, 1.0));
    vec3 tail = mix(gun.xyz, hit.xyz, age * (1.0 - heavy * 0.8));
    float pixels = hit.w * (1.0 - age * 0.5) * view.focal / max(depthOf(head), view.near);
    float drawn = clamp(pixels, 1.6 * view.point, 12.0 * view.point);
    // A beam drawn wider than it is gets dimmer, or a far battle would be one white blot.
    float share = min(pixels / drawn, 1.0);
    float strength = (1.0 - age) * max(share, 0.3) * view.headroom * mix(0.45, 1.0, view.flashes);
    shape = vec4(quadCorner(gl_VertexID), 0.05 + heavy * 0.6, strength * share * view.flashes);
    colour = looks.rgb * strength;
    gl_Position = lineCorner(tail, head, shape.xy, drawn);
}
#else
void main() {
    float along = saturate(min(mix(shape.z, 1.0, shape.x * 0.5 + 0.5), (1.0 - abs(shape.x)) * 22.0));
    float glow = saturate(1.0 - abs(shape.y));
    float core = glow * glow * glow * along;
    float white = core * core * core * shape.w * 1.3;
    pixel = vec4(colour * (glow * glow * along * 0.45 + core * 1.8) + white, 0.0);
}
#endif

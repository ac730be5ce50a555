// The lanes between planets, each end in its owner's colour.

VARYING float across;
VARYING vec3 colour;

#ifdef VERTEX
void main() {
    uvec4 lane = words(records, gl_VertexID / 6);
    vec4 a = planetBall(lane.x);
    vec4 b = planetBall(lane.y);
    vec2 corner = quadCorner(gl_VertexID);
    vec3 way = normalize(b.xyz - a.xyz);
    float halfWidth = max(1.3 * view.point, 1.0);
    gl_Position = lineCorner(a.xyz + way * a.w * 2.0, b.xyz - way * b.w * 2.0, corner, halfWidth);
    vec4 owner = planetOwner(corner.x > 0.0 ? lane.y : lane.x);
    across = corner.y;
    colour = mix(vec3(0.045, 0.062, 0.10), owner.rgb * 0.20 + 0.015, owner.a);
    colour *= uintBitsToFloat(lane.z) * smoothstep(0.1, 0.9, view.remoteness);
}
#else
void main() {
    pixel = vec4(colour * max(1.0 - abs(across), 0.0), 0.0);
}
#endif

// A planet's air, and the glow that tells from afar whose it is.

const float REACH = 2.0;
// A ball has no ground to tint, so there a cloud of this radius shows whose space it is.
const float AURA_RADIUS = 130.0;

#ifdef VERTEX
void main() {
    placeDisc(REACH, AURA_RADIUS * smoothstep(0.6, 1.0, view.remoteness) * (1.0 - view.isFlat));
}
#else
void main() {
    float r = length(at);
    float height = max(r - 1.0, 0.0);
    float sunlit = smoothstep(-0.5, 0.7, dot(at / max(r, 1e-3), sun.xy) + sun.z * 0.2);
    float close = saturate(1.0 - height / (REACH - 1.0));
    float thickness = exp2(-height * 34.0) * 0.9 + exp2(-height * 7.0) * 0.1 * close;

    float cloud = saturate(1.0 - r / size.w);
    float flag = close * close * close * mix(0.02, 0.75, view.remoteness * view.remoteness);
    flag += cloud * cloud * 0.07 * saturate(size.w - REACH);
    // Ripples close in on a planet that is being taken.
    float ripple = pow(1.0 - fract(height * 2.2 + view.seconds * 0.7), 7.0) * close;
    vec3 taking = captor.rgb * ripple * saturate(captor.a * 12.0) * 0.4;
    pixel = vec4(air * (0.05 + sunlit) * thickness + owner.rgb * owner.a * flag + taking, 0.0);
}
#endif

// Adds the bloom to the picture, and turns linear light into the canvas's sRGB.

#ifndef VERTEX
uniform sampler2D glow;

void main() {
    vec3 light = texelFetch(image, ivec2(gl_FragCoord.xy), 0).rgb;
#ifdef BLOOM
    light += texture(glow, uv).rgb * view.bloom;
#endif
    // Three square roots come within half a step of the curve, and cost less than a power.
    light = saturate(light);
    vec3 second = sqrt(light);
    vec3 fourth = sqrt(second);
    vec3 curve = 0.662003 * second + 0.684122 * fourth - 0.323584 * sqrt(fourth) - 0.022541 * light;
    pixel = vec4(mix(curve, light * 12.92, lessThan(light, vec3(0.0031308))), 1.0);
}
#endif

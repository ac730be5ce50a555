// One step of the bloom: a blur into an image of half or twice the size.

#ifndef VERTEX
void main() {
    vec2 reach = 1.0 / vec2(textureSize(image, 0));
    vec3 sum = texture(image, uv + reach).rgb + texture(image, uv - reach).rgb;
    sum += texture(image, uv + reach * vec2(1.0, -1.0)).rgb;
    sum += texture(image, uv - reach * vec2(1.0, -1.0)).rgb;
    vec3 colour = (sum + texture(image, uv).rgb * 2.0) / 6.0;
#if defined(FIRST)
    // Only what is bright glows, and so the dark between the ships stays dark.
    colour = clamp(colour, 0.0, 12.0) * smoothstep(0.15, 1.3, brightest(colour));
#elif defined(WIDENING)
    // The wider a glow, the fainter.
    colour *= 0.72;
#endif
    pixel = vec4(colour, 0.0);
}
#endif

// Stretches the small image of the sky over the picture.

#ifndef VERTEX
void main() {
    vec3 colour = texture(image, uv).rgb;
    pixel = vec4(colour + grain(gl_FragCoord.xy) * (0.0003 + colour * 0.03), 1.0);
}
#endif

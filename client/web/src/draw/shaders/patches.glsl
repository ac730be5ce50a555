// Scatters this frame's patches into the table of ships, a point to each texel.

flat VARYING uvec4 texel;

#ifdef VERTEX
const int SHIP_TEXELS = 6;
// The table's height is not to be had from the table while it is the target.
uniform float rows;

void main() {
    int part = gl_VertexID % SHIP_TEXELS;
    int slot = int(words(records, gl_VertexID - part + SHIP_TEXELS - 1).w);
    vec2 centre = vec2(texelAt(slot * SHIP_TEXELS + part)) + 0.5;
    texel = words(records, gl_VertexID);
    gl_Position = vec4(centre / vec2(textureSize(records, 0).x, rows) * 2.0 - 1.0, 0.0, 1.0);
    gl_PointSize = 1.0;
}
#else
void main() {
    pixel = texel;
}
#endif

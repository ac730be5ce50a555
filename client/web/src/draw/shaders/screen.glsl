// One triangle that covers the target, for the shaders that work on whole images.

uniform sampler2D image;

// From 0 to 1.
VARYING vec2 uv;

#ifdef VERTEX
void main() {
    uv = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    gl_Position = vec4(uv * 2.0 - 1.0, 0.0, 1.0);
}
#endif

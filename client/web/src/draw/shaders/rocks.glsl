// Asteroids, each a square on which a lumpy, slowly tumbling stone is shaded.

VARYING vec2 at;
// Three numbers that give it its shape, and its radius in pixels.
VARYING vec4 looks;

#ifdef VERTEX
void main() {
    vec4 rock = floats(records, gl_VertexID / 6);
    float depth = depthOf(rock.xyz);
    float pixels = rock.w * view.focal / depth;
    at = quadCorner(gl_VertexID);
    looks = vec4(random(uint(gl_VertexID / 6)), pixels);
    // One that the camera is about to hit gets out of the way.
    bool isSeen = depth > view.near + rock.w * 5.0 && pixels > 0.35;
    gl_Position = isSeen ? nudge(project(rock.xyz), at * max(pixels, 1.0)) : NOWHERE;
}
#else
void main() {
    float pixels = looks.w;
    vec3 offset = looks.xyz * 50.0;
    float turn = looks.x * TAU + view.seconds * (looks.y - 0.5) * 0.15;
    mat3 spin = mat3(cos(turn), 0.0, sin(turn), 0.0, 1.0, 0.0, -sin(turn), 0.0, cos(turn));
    vec3 outward = view.right * at.x + view.up * at.y;
    float outline = 0.52 + 0.48 * noise(spin * normalize(outward + 1e-5) * 1.25 + offset);
    float reach = length(at) / outline;
    float cover = saturate((1.0 - reach) * max(pixels, 1.0) + 0.3) * min(pixels, 1.0);
    if (cover <= 0.02) discard;

    vec3 normal = outward / outline - view.forward * sqrt(max(1.0 - reach * reach, 0.0));
    vec3 albedo = mix(vec3(0.15, 0.12, 0.10), vec3(0.13, 0.135, 0.15), looks.z);
    if (pixels > 3.0) {
        // The slope towards the sun is all that the light needs of the bumps.
        vec3 ground = spin * normal * 2.2 + offset;
        float octaves = min(view.octaves, 1.0 + floor(pixels / 12.0));
        float height = fractal(ground, octaves);
        normal += SUN * (height - fractal(ground + spin * SUN * 0.2, octaves)) * 3.2;
        albedo *= 0.55 + height;
    }
    float sun = max(dot(normal, SUN), 0.0);
    vec3 lamps = vec3(0.05, 0.06, 0.10) + vec3(1.0, 0.93, 0.82) * sun * (0.35 + 0.75 * sun);
    pixel = vec4(albedo * lamps, 1.0) * cover;
}
#endif

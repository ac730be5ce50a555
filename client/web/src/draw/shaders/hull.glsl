// Lights the generated meshes.

VARYING vec3 colour;
// The place among the plates, how plainly they show, and how brightly the windows do.
VARYING vec4 plating;

#ifdef VERTEX
layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
// How much bare metal, team paint, glow and window the face has.
layout(location = 2) in vec4 paint;
// The point from which a fine part grows.
layout(location = 3) in vec3 root;

const float PLATES_PER_UNIT = 2.6;

vec3 firelight(vec3 world, vec3 outward) {
    float sum = 0.0;
    for (int i = 0; i < view.fires.length(); i++) {
        vec3 towards = view.fires[i].xyz - world;
        float squared = dot(towards, towards) + 4.0;
        float facing = max(dot(outward, towards) * inversesqrt(squared) + 0.2, 0.0);
        sum += view.fires[i].w * facing / squared;
    }
    return vec3(1.0, 0.45, 0.14) * min(sum, 4.0);
}

// `axes` holds the model's right, up and forward directions. Its fine parts have grown by `growth`.
void placeHull(vec3 origin, mat3 axes, float size, float growth, vec3 team) {
    vec3 local = mix(root, position, growth);
    vec3 world = origin + axes * local * size;
    vec3 outward = axes * normal;
    vec3 towardsEye = normalize(view.eye - world);
    float pixelsPerUnit = view.focal / max(depthOf(origin), view.near);

    // A hull of a few pixels is nearly all paint, or its side could not be told.
    float small = fall(12.0, 60.0, size * pixelsPerUnit / view.point);
    vec3 metal = mix(vec3(0.19, 0.215, 0.24), team * 0.45 + 0.09, small * 0.7);
    vec3 albedo = metal * paint.x + team * 0.7 * paint.y;
    float sun = max(dot(outward, SUN), 0.0);
    float facing = saturate(dot(outward, towardsEye));
    vec3 sky = mix(vec3(0.05, 0.03, 0.07), vec3(0.04, 0.08, 0.14), outward.y * 0.5 + 0.5);
    sky += facing * (0.05 + small * 0.25);
    float glint = pow(max(dot(outward, normalize(SUN + towardsEye)), 0.0), 28.0) * 1.6;
    colour = albedo * (sky + SUNLIGHT * sun * sqrt(sun) * 1.5 + firelight(world, outward));
    colour += glint * (albedo + 0.06) + pow(1.0 - facing, 3.0) * vec3(0.01, 0.025, 0.05);
    colour += (team + 0.22) * paint.z * view.headroom;

    vec3 lie = abs(normal);
    vec2 onFace = lie.y > max(lie.x, lie.z) ? local.zx : lie.x > lie.z ? local.zy : local.xy;
    float plain = smoothstep(5.0, 14.0, pixelsPerUnit) * (1.0 - paint.z);
    float windows = paint.w * plain * view.headroom * (1.0 - lie.y * 0.85);
    plating = vec4(onFace * size * PLATES_PER_UNIT, plain, windows);
    gl_Position = project(world);
}
#else
vec3 shadeHull() {
    // Rows of plates, staggered like bricks and mirrored about the keel.
    float across = abs(plating.y);
    float row = floor(across);
    vec2 at = vec2(plating.x * 0.5 + row * 0.37, across);
    float plate = random(uint(int(floor(at.x)) * 57 + int(row))).x;
    vec2 width = fwidth(plating.xy) + 1e-4;
    vec2 fromSeam = (0.5 - abs(fract(at) - 0.5)) / (width * vec2(0.5, 1.0));
    float seam = saturate(1.0 - min(fromSeam.x, fromSeam.y)) * saturate(0.07 / max(width.x, width.y));
    float wear = 1.0 + ((plate - 0.5) * 0.42 - seam * 0.5) * plating.z;

    vec2 panes = plating.xy * vec2(2.0, 2.6);
    vec2 pane = saturate((vec2(0.3, 0.17) - abs(fract(panes) - 0.5)) / (width * 2.3) + 0.5);
    float occupied = step(0.72, random(uint(int(floor(panes.x)) * 31 + int(floor(panes.y)))).x);
    return colour * wear + vec3(1.0, 0.72, 0.38) * pane.x * pane.y * occupied * plating.w;
}
#endif

// Buildings, each standing on its moon and turning slowly. A site is solid as high as it is built,
// and a hologram above that.

// The team's colour, and the height above what is built.
VARYING vec4 plan;

#ifdef VERTEX
// Between these sizes on screen, in points, it grows out of its moon. `buildings.ts` has the first.
const vec2 APPEARS = vec2(4.0, 7.0);

void main() {
    int building = int(word(records, gl_InstanceID)) * 3;
    vec4 moon = floats(table, building);
    vec4 looks = floats(table, building + 1);
    float built = floats(table, building + 2).y;
    float points = looks.w * view.focal / (depthOf(moon.xyz) * view.point);
    float size = looks.w * saturate((points - APPEARS.x) / (APPEARS.y - APPEARS.x));
    float angle = view.seconds * 0.2 + moon.x;
    mat3 axes = mat3(cos(angle), 0.0, -sin(angle), 0.0, 1.0, 0.0, sin(angle), 0.0, cos(angle));
    placeHull(moon.xyz + vec3(0.0, moon.w * 0.6, 0.0), axes, size, 1.0, looks.rgb);
    plan = vec4(looks.rgb, position.y - (built >= 1.0 ? 9.0 : 0.1 + built * 0.7));
}
#else
void main() {
    vec3 solid = shadeHull();
    float above = plan.a;
    if (above > 0.0 && fract(gl_FragCoord.y / (3.0 * max(view.point, 1.0))) > 0.4) discard;
    vec3 hologram = (plan.rgb * 0.7 + 0.12) * (0.8 + 0.3 * sin(above * 14.0 - view.seconds * 3.0));
    float weld = saturate(1.0 - abs(above) / 0.035) * view.headroom;
    pixel = vec4((above > 0.0 ? hologram : solid) + vec3(1.3, 0.8, 0.35) * weld, 1.0);
}
#endif

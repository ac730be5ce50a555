// A far ship, or the flame of a near one: a triangle, shaded as a teardrop with a bright head.

// The weights of the two head corners, and how white the core is.
VARYING vec3 shape;
VARYING vec4 colour;

#ifdef VERTEX
void main() {
    Ship ship = queuedShip(gl_VertexID / 3);
    float hull = ship.hull;
    vec3 engines = ENGINES[ship.shape];
    float flicker = 1.0 + 0.12 * view.flashes * sin(view.seconds * 31.0 + ship.mark * 255.0);
    float burn = (ship.size * engines.z * 4.0 + 0.4) * (0.3 + paceOf(ship) * 0.7) * flicker;
    float flame = mix(ship.size + paceOf(ship) * 1.6, burn, hull);
    vec3 nozzle = ship.pose.position + nozzleOffset(ship);
    vec3 head = onScreen(nozzle);
    vec3 tail = onScreen(nozzle - ship.pose.forward * flame);

    float natural = ship.size * view.focal / head.z * mix(0.5 / ship.slenderness, engines.z, hull);
    float halfWidth = max(natural, 1.9 * view.point);
    // A streak drawn larger than its ship is fainter, so that density reads as brightness.
    float share = natural / halfWidth;
    float cover = min(max(share, 0.2 * ship.size) * mix(ship.weight, 1.0, share), 1.0);
    vec3 light = ship.team * mix(cover / (hull > 0.0 ? engines.x : 1.0), 1.0, hull) * ship.presence;
    float heat = mix(share * share * 0.25, 1.0, hull);

    int corner = gl_VertexID % 3;
    vec2 behind = tail.xy - head.xy + 1e-4;
    vec2 along = normalize(behind);
    vec2 reach = along * max(length(behind), halfWidth * 2.2);
    vec2 across = leftOf(along) * halfWidth * (corner == 0 ? 1.0 : -1.0);
    shape = vec3(corner == 0, corner == 1, heat * brightest(light) * view.headroom * 0.55);
    colour = mix(asPaint(light), vec4(light * view.headroom, 0.0), heat);
    gl_Position = corner == 2
        ? fromScreen(vec3(head.xy, tail.z), reach)
        : fromScreen(head, across - reach * 0.25);
    if (head.z < view.near * 1.1 + flame) gl_Position = NOWHERE;
}
#else
void main() {
    float head = saturate(shape.x) * saturate(shape.y);
    float drop = saturate(head * head * (1.0 - shape.x - shape.y) * 195.0);
    float core = drop * drop * drop;
    pixel = colour * drop * mix(1.0, drop, min(shape.z, 1.0));
    pixel.rgb += core * core * shape.z;
}
#endif

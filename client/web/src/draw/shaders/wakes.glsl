// Engine trails, all in one strip. Both ends of each have no width, which parts it from the next.

// Alpha runs across the wake, from -1 to 1.
VARYING vec4 light;

#ifdef VERTEX
// Two vertices each. It mirrors `layers.ts`.
const int POINTS = 8;

void main() {
    Ship ship = queuedShip(gl_VertexID / (POINTS * 2));
    int point = gl_VertexID / 2 % POINTS;
    float side = float(gl_VertexID % 2) * 2.0 - 1.0;
    float share = float(max(point - 1, 0)) / float(POINTS - 2);
    vec3 shift = nozzleOffset(ship);
    vec3 here = onScreen(placeBefore(ship, share * WAKE_TICKS) + shift);
    vec3 next = onScreen(placeBefore(ship, share * WAKE_TICKS + 1.0) + shift);

    float left = 1.0 - share;
    float width = ship.size * ENGINES[ship.shape].z * 0.5 * (0.4 + left * 0.6);
    float natural = width * view.focal / here.z;
    float drawn = clamp(natural, max(view.point, 0.8), 40.0 * view.point);
    float strength = grown(ship.points, view.wakeFrom) * ship.presence * paceOf(ship);
    strength *= min(mix(ship.weight, 1.0, ship.hull) / ship.crowding, 1.0);
    strength *= left * left * clamp(natural / drawn, 0.4, 1.0) * saturate(here.z * 0.1 - 0.3);
    light = vec4(ship.team * strength * 0.42, side);
    vec2 across = leftOf(normalize(next.xy - here.xy + 1e-4)) * drawn * side;
    gl_Position = fromScreen(here, across * float(point > 0 && point < POINTS - 1));
}
#else
void main() {
    float across = saturate(1.0 - light.a * light.a);
    vec3 colour = max(light.rgb, 0.0) * across * across;
    pixel = vec4(colour, brightest(colour) * 0.6);
}
#endif

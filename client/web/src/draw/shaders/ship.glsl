// Finds and places the ship that an entry of a queue names.
//
// From far to near a ship is a dot, a streak, a coarse hull and a fine one. Each level grows out of
// the one before, and the streak stays on as the flame of the hull's engine.

// These mirror `ShipPatch` in the core.
const int SHIP_TEXELS = 6;
const uint SAMPLED = 1u << 24;
const float WAKE_TICKS = 18.0;

// By shape: how many, and their spacing and size in ship's lengths. `ship-sorter.ts` has the first.
const vec3 ENGINES[7] = vec3[](
    vec3(1.0, 0.0, 0.19),
    vec3(2.0, 0.17, 0.12),
    vec3(3.0, 0.105, 0.085),
    vec3(1.0, 0.0, 0.19),
    vec3(2.0, 0.22, 0.12),
    vec3(1.0, 0.0, 0.19),
    vec3(2.0, 0.22, 0.12)
);

struct Ship {
    int texel;
    Course course;
    Pose pose;
    // From the ship that is followed to this one, if it is a companion.
    vec3 aside;
    vec3 team;
    // A random number from 0 to 1, which it keeps for life.
    float mark;
    float size;
    uint shape;
    float weight;
    float crowding;
    // The last companion fades in as a zone's sampling grows.
    float presence;
    // Its length on screen, as its level of detail goes by it.
    float points;
    // A long, thin ship is told from a streak only at a greater length.
    float slenderness;
    // How far its hull has grown in.
    float hull;
    // Which of its engines this entry is for.
    float engine;
};

// How far a ship of this many points has come into the level that starts at `threshold`.
float grown(float points, float threshold) {
    return saturate((points / threshold - 1.0) * 3.0);
}

// A companion strays far enough to fill the gaps that sampling leaves, but stays outside the planet.
vec3 companionOffset(vec3 position, uint seed, float copies, vec4 planet) {
    vec3 stray = (random(seed) + random(~seed) - 1.0) * (2.5 + 1.1 * sqrt(copies));
    vec3 fromPlanet = position + stray - planet.xyz;
    return planet.xyz + fromPlanet * max((planet.w + 1.0) / length(fromPlanet), 1.0) - position;
}

// The entry's bits, and the uses of the mark, mirror `ship-sorter.ts`.
Ship queuedShip(int place) {
    uint entry = word(records, place);
    uint copy = (entry >> 18) & 255u;
    Ship ship;
    ship.texel = int(entry & 0x3ffffu) * SHIP_TEXELS;
    uvec4 origin = words(table, ship.texel);
    vec4 forward = floats(table, ship.texel + 1);
    uvec4 inward = words(table, ship.texel + 2);
    uvec4 looks = words(table, ship.texel + 3);
    ship.course = Course(
        uintBitsToFloat(origin.xyz), origin.w, forward.xyz, forward.w, uintBitsToFloat(inward.xyz), inward.w
    );
    ship.pose = follow(ship.course, view.tick, view.tickFraction);

    uint mark = looks.x >> 24;
    uint zone = looks.z & 0xffffu;
    vec3 crowd = (looks.z & SAMPLED) != 0u ? vec3(planetCrowd(zone), view.crowding) : vec3(1.0);
    float copies = crowd.x - float((mark * 167u) & 255u) / 340.0;
    ship.aside = vec3(0.0);
    if (copy > 0u) {
        ship.aside = companionOffset(ship.pose.position, mark << 16 | copy, copies, planetBall(zone));
    }
    ship.team = unpackBytes(looks.x).rgb;
    ship.mark = float(mark) / 255.0;
    ship.size = uintBitsToFloat(looks.y);
    ship.shape = (looks.z >> 16) & 255u;
    ship.weight = crowd.y;
    // Each ship has its own thresholds, so that a fleet changes its look gradually.
    ship.crowding = crowd.z * (0.85 + ship.mark * 0.3);
    ship.presence = saturate((copies - float(copy)) * 4.0);
    float depth = max(depthOf(ship.pose.position), view.near);
    ship.points = ship.size * view.focal / (depth * view.point * ship.crowding);
    ship.slenderness = max(sqrt(ship.size * 0.5), 1.0);
    ship.hull = grown(ship.points / ship.slenderness, view.hullFrom) * float(entry >> 28);
    ship.engine = float((entry >> 26) & 3u);
    return ship;
}

// Where it was so many ticks ago: on its course or, before that began, on the cubic that leads in.
vec3 placeBefore(Ship ship, float ticks) {
    Course course = ship.course;
    float back = ticks - view.tickFraction - float(int(view.tick - course.start));
    if (back <= 0.0) return follow(course, view.tick, view.tickFraction - ticks).position;
    float share = min(back / WAKE_TICKS, 1.0);
    vec3 bend = floats(table, ship.texel + 4).xyz + floats(table, ship.texel + 5).xyz * share;
    return course.origin - course.forward * course.stride * back + bend * share * share;
}

// A ship banks by how far it has turned lately, and so rolls smoothly from course to course.
vec3 bankedRight(Ship ship) {
    vec3 behind = placeBefore(ship, 9.0) - ship.pose.position;
    vec3 up = vec3(0.001, 1.0, 0.0) + behind * 2.2 / (length(behind) + 0.3);
    return normalize(cross(up, ship.pose.forward));
}

// From the ship that is followed to this entry's nozzle.
vec3 nozzleOffset(Ship ship) {
    vec3 engines = ENGINES[ship.shape];
    float across = (ship.engine - (engines.x - 1.0) * 0.5) * engines.y * ship.hull;
    vec3 right = across == 0.0 ? vec3(0.0) : bankedRight(ship) * across;
    return ship.aside + (right - ship.pose.forward * 0.55 * ship.hull) * ship.size;
}

// From 0 at rest to 1 at cruising speed.
float paceOf(Ship ship) {
    return min(ship.course.stride * 3.0, 1.0);
}

// Far ships are paint and not light, so that a crowd comes to its team's colour and never to white.
vec4 asPaint(vec3 colour) {
    float cover = brightest(colour);
    return vec4(colour * 1.25 + cover * 0.05, cover);
}

// Places each ship on its course and draws it as a hull, a streak or a dot.

@group(1) @binding(0) var<storage> ships: array<Ship>;
@group(1) @binding(1) var<storage> batches: array<u32>;

fn ship_of(entry: u32) -> Ship {
    return ships[entry & ((1u << SLOT_BITS) - 1u)];
}

// Copy 0 is the ship itself; its companions fly beside it, outside the planet.
fn place(ship: Ship, entry: u32) -> Pose {
    var pose = follow(ship.course, view.tick, view.tick_fraction);
    let copy = (entry & ~HAS_HULL) >> SLOT_BITS;
    if copy != 0u {
        let zone = &planets[ship.zone];
        let seed = (ship.kind & 0xff0000u) | copy;
        let scatter = random(seed) + random(~seed) - 1.0;
        let from_planet = pose.position + scatter * companion_reach((*zone).copies) - (*zone).centre;
        pose.position = (*zone).centre + from_planet * max(((*zone).radius + 1.0) / length(from_planet), 1.0);
    }
    return pose;
}

@vertex
fn hulls_vertex(vertex: HullVertex, @builtin(instance_index) instance: u32) -> Lit {
    let entry = batches[batch_start(vertex.shape) + instance];
    let ship = ship_of(entry);
    let pose = place(ship, entry);
    // A ship banks into its turn.
    let inward = cross(cross(ship.course.forward, ship.course.inward), pose.forward);
    let lift = vec3(0.001, 1.0, 0.0) + inward * min(f32(ship.course.turn) * 0.002, 0.9);
    let right = normalize(cross(lift, pose.forward));
    let axes = mat3x3(right, cross(pose.forward, right), pose.forward);
    return light(vertex, pose.position, axes, ship.length, unpack4x8unorm(ship.colour).rgb);
}

@fragment
fn hulls_fragment(in: Lit) -> @location(0) vec4<f32> {
    return vec4(shade(in), 1.0);
}

struct Streak {
    @builtin(position) clip: vec4<f32>,
    // The weights of the two head corners; the rest is the tail's.
    @location(0) @interpolate(linear) head: vec2<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

// One triangle, wide at the head: a far ship as a whole, or the exhaust of a near one.
@vertex
fn streaks_vertex(@builtin(vertex_index) index: u32) -> Streak {
    let entry = batches[batch_start(STREAKS) + index / 3u];
    let ship = ship_of(entry);
    let pose = place(ship, entry);
    let exhaust = (entry & HAS_HULL) != 0u;
    let pace = min(ship.course.step * 3.0, 1.0);
    let nozzle = pose.position - pose.forward * ship.length * select(-0.3, 0.4, exhaust);
    let trail = select(ship.length * (1.0 + pace * 1.2), (ship.length * 0.5 + 1.6) * pace, exhaust);
    let head = project(nozzle);
    let tail = project(nozzle - pose.forward * trail);
    if min(head.w, tail.w) < view.near {
        return Streak(NOWHERE, vec2(0.0), vec4(0.0));
    }

    let behind = to_pixels(tail) - to_pixels(head) + 1e-4;
    let along = normalize(behind);
    let natural = ship.length * select(0.28, 0.11, exhaust) * view.focal / head.w;
    let half_width = max(natural, 1.1 * view.point);
    let corner = index % 3u;
    var clip = nudge(head, vec2(-along.y, along.x) * half_width * (f32(corner) * 2.0 - 1.0));
    if corner == 2u {
        clip = nudge(tail, along * max(half_width * 3.6 - length(behind), 0.0));
    }

    let team = unpack4x8unorm(ship.colour).rgb;
    let weight = select(planets[ship.zone].weight, 1.0, (ship.kind & UNSAMPLED) != 0u);
    // A streak drawn larger than its ship is fainter, so that density reads as brightness.
    let cover = min(max(natural / half_width * 1.5, 0.4) * mix(weight, 1.0, natural / half_width), 1.0);
    let colour = select(vec4(team * 1.5 + 0.06, 0.8) * cover, vec4((team + 0.12) * view.headroom * pace * 0.8, 0.0), exhaust);
    return Streak(clip, vec2(f32(corner == 0u), f32(corner == 1u)), colour);
}

@fragment
fn streaks_fragment(in: Streak) -> @location(0) vec4<f32> {
    let along = in.head.x + in.head.y;
    let core = 4.0 * in.head.x * in.head.y;
    return in.colour * saturate(core * min((1.0 - along) * 7.0, 1.0) * 1.7);
}

struct Dot {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn dots_vertex(@builtin(vertex_index) index: u32) -> Dot {
    let entry = batches[batch_start(DOTS) + index];
    let ship = ship_of(entry);
    let cover = min(0.26 * planets[ship.zone].weight * view.point * ship.length, 0.9);
    let colour = vec4(unpack4x8unorm(ship.colour).rgb * 1.3 + 0.05, 1.0) * cover;
    return Dot(project(place(ship, entry).position), colour);
}

@fragment
fn dots_fragment(in: Dot) -> @location(0) vec4<f32> {
    return in.colour;
}

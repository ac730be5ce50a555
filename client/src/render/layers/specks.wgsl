// Shades the dots, streaks and wakes that `ships_sort.wgsl` has put on screen.

struct Speck {
    @location(0) clip: vec3<f32>,
    // The square root of the colour, which keeps faint ones apart in eight bits, and the heat.
    @location(1) colour: vec4<f32>,
}

fn colour_of(speck: Speck) -> vec3<f32> {
    return speck.colour.rgb * speck.colour.rgb;
}

fn brightest(colour: vec3<f32>) -> f32 {
    return max(colour.r, max(colour.g, colour.b));
}

// Far ships are paint and not light, so that a crowd comes to its team's colour and never to white.
fn paint(colour: vec3<f32>) -> vec4<f32> {
    let cover = brightest(colour);
    return vec4(colour * 1.25 + cover * 0.05, cover);
}

struct Dot {
    @builtin(position) clip: vec4<f32>,
    @location(0) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn dots_vertex(speck: Speck) -> Dot {
    return Dot(vec4(speck.clip, 1.0), paint(colour_of(speck)));
}

@fragment
fn dots_fragment(in: Dot) -> @location(0) vec4<f32> {
    return in.colour;
}

struct Streak {
    @builtin(position) clip: vec4<f32>,
    // The weights of the two head corners, and how white the core is.
    @location(0) @interpolate(linear) shape: vec3<f32>,
    @location(1) @interpolate(flat) colour: vec4<f32>,
}

@vertex
fn streaks_vertex(speck: Speck, @builtin(vertex_index) index: u32) -> Streak {
    let colour = colour_of(speck);
    let heat = speck.colour.a;
    let white = heat * brightest(colour) * view.headroom * 0.55;
    let flame = vec4(colour * view.headroom, 0.0);
    return Streak(vec4(speck.clip, 1.0), vec3(f32(index % 3u == 0u), f32(index % 3u == 1u), white), mix(paint(colour), flame, heat));
}

@fragment
fn streaks_fragment(in: Streak) -> @location(0) vec4<f32> {
    let head = saturate(in.shape.x) * saturate(in.shape.y);
    let drop = saturate(head * head * (1.0 - in.shape.x - in.shape.y) * 195.0);
    let core = drop * drop * drop;
    return in.colour * drop * mix(1.0, drop, min(in.shape.z, 1.0)) + vec4(vec3(core * core * in.shape.z), 0.0);
}

struct Wake {
    @builtin(position) clip: vec4<f32>,
    // Alpha runs across the wake, from -1 to 1.
    @location(0) @interpolate(linear) light: vec4<f32>,
}

@vertex
fn wakes_vertex(speck: Speck, @builtin(vertex_index) index: u32) -> Wake {
    return Wake(vec4(speck.clip, 1.0), vec4(colour_of(speck) * 0.42, f32(index % 2u) * 2.0 - 1.0));
}

@fragment
fn wakes_fragment(in: Wake) -> @location(0) vec4<f32> {
    let across = saturate(1.0 - in.light.a * in.light.a);
    let light = max(in.light.rgb, vec3(0.0)) * across * across;
    return vec4(light, brightest(light) * 0.6);
}

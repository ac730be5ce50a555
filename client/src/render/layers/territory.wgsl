// The tint over what each side owns. Its border runs where the side's pull just outweighs all others'.

// One triangle of a zone: from its planet to one edge of its outline.
struct Wedge {
    rim: array<vec2<f32>, 2>,
    planet: u32,
    // The planet across this edge, or the planet itself at the edge of the galaxy.
    neighbour: u32,
    // The planets nearest to this edge.
    near: array<u32, 8>,
}

@group(1) @binding(0) var<storage> wedges: array<Wedge>;

// Distances are in hundreds of units, which keeps their eighth powers in range.
const SCALE = 0.01;
// The logarithm of the lead in pull at which a border lies. Above 1, it stays within its own zones.
const LEAD = 1.15;

struct Tint {
    @builtin(position) clip: vec4<f32>,
    @location(0) at: vec2<f32>,
    @location(1) @interpolate(flat) owner: vec4<f32>,
    @location(2) @interpolate(flat) captor: vec4<f32>,
    // The near planets, four at a time: where they are, and whether they are of this side.
    @location(3) @interpolate(flat) x0: vec4<f32>,
    @location(4) @interpolate(flat) x1: vec4<f32>,
    @location(5) @interpolate(flat) z0: vec4<f32>,
    @location(6) @interpolate(flat) z1: vec4<f32>,
    @location(7) @interpolate(flat) ours0: vec4<f32>,
    @location(8) @interpolate(flat) ours1: vec4<f32>,
}

@vertex
fn territory_vertex(@builtin(vertex_index) index: u32) -> Tint {
    let wedge = &wedges[index / 3u];
    let planet = planets[(*wedge).planet];
    let strength = smoothstep(0.3, 1.0, view.remoteness);
    let corner = index % 3u;
    let rim = (*wedge).rim[corner % 2u];
    let world = select(vec3(rim.x, 0.0, rim.y), planet.centre, corner == 2u);

    var x = mat2x4<f32>();
    var z = mat2x4<f32>();
    var ours = mat2x4<f32>();
    for (var i = 0u; i < 8u; i++) {
        let number = (*wedge).near[i];
        let near = &planets[number];
        x[i / 4u][i % 4u] = (*near).centre.x * SCALE;
        z[i / 4u][i % 4u] = (*near).centre.z * SCALE;
        ours[i / 4u][i % 4u] = f32(number == (*wedge).planet || (planet.side != 0u && (*near).side == planet.side));
    }
    let clip = select(NOWHERE, project(world), strength * (planet.owner.a + planet.captor.a) > 0.0);
    let owner = vec4(planet.owner.rgb * planet.owner.a * strength, strength);
    return Tint(clip, world.xz * SCALE, owner, planet.captor, x[0], x[1], z[0], z[1], ours[0], ours[1]);
}

fn pull(at: vec2<f32>, x: vec4<f32>, z: vec4<f32>) -> vec4<f32> {
    let squared = (x - at.x) * (x - at.x) + (z - at.y) * (z - at.y) + 0.01;
    let fourth = squared * squared;
    return 1.0 / (fourth * fourth);
}

@fragment
fn territory_fragment(in: Tint) -> @location(0) vec4<f32> {
    let first = pull(in.at, in.x0, in.z0);
    let second = pull(in.at, in.x1, in.z1);
    let ours = dot(first, in.ours0) + dot(second, in.ours1);
    // Empty space pulls too, towards the edge of the map.
    let outward = dot(in.at, in.at) / (view.map_radius * view.map_radius * SCALE * SCALE);
    let others = dot(first, 1.0 - in.ours0) + dot(second, 1.0 - in.ours1) + outward * outward * outward * 0.6;
    let lead = log2(ours / (others + 1e-6)) - LEAD;
    let points_in = lead / (length(vec2(dpdx(lead), dpdy(lead))) * view.point + 1e-5);

    let inside = saturate(points_in);
    let line = saturate(1.0 - abs(points_in - 1.0) / 1.3);
    let glow = saturate(1.0 - lead / 7.0);
    // A zone that is being taken is striped, more broadly as the capture goes on.
    let across = abs(fract((in.clip.x + in.clip.y) / (14.0 * view.point) - view.seconds * 0.3) - 0.5) * 2.0;
    let stripe = saturate((in.captor.a * 0.75 + 0.1 - across) * 7.0) * saturate(in.captor.a * 12.0);
    let fill = mix(in.owner.rgb * (0.015 + glow * glow * glow * 0.07), in.captor.rgb * 0.085 * in.owner.a, stripe * saturate(lead * 0.4));
    let dimming = 0.6 * in.owner.a * inside * saturate(dot(in.owner.rgb, vec3(9.0)));
    return vec4(fill * inside * in.owner.a + in.owner.rgb * line * 0.55, dimming);
}

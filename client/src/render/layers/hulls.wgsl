// Lights the hulls that `ships_sort.wgsl` has placed.

struct Hull {
    // Then its size.
    @location(4) position: vec4<f32>,
    // Then how far its fine parts have grown.
    @location(5) forward: vec4<f32>,
    @location(6) right: vec3<f32>,
    @location(7) colour: vec4<f32>,
}

@vertex
fn hulls_vertex(vertex: HullVertex, hull: Hull) -> Lit {
    let axes = mat3x3(hull.right, cross(hull.forward.xyz, hull.right), hull.forward.xyz);
    return light(grow(vertex, hull.forward.w), hull.position.xyz, axes, hull.position.w, hull.colour.rgb);
}

@fragment
fn hulls_fragment(in: Lit) -> @location(0) vec4<f32> {
    return vec4(shade(in), 1.0);
}

// The nebulae, which are infinitely far away, and the spiral that a flat map lies on.

#ifndef VERTEX
// Glowing gas, with dark dust in front of it.
vec3 nebulae(vec3 ray) {
    vec3 warp = vec3(noise(ray * 5.0), noise(ray * 5.0 + 17.3), noise(ray * 5.0 + 41.7)) - 0.5;
    float mass = noise(ray * 3.1 + warp * 0.7 + 8.0);
    float gas = fractal(ray * 7.0 + warp * 1.3 + 11.0, view.octaves);
    float dust = fractal(ray * 10.0 + warp.zxy * 1.1 + gas * 1.2 + 3.0, view.octaves);
    float hue = saturate(0.5 + warp.x * 0.7 + (noise(ray * 2.3 + 5.0) - 0.5) * 1.7);

    float density = saturate(gas * 1.5 + mass * 0.85 - 0.78);
    vec3 thin = mix(vec3(0.002, 0.012, 0.042), vec3(0.020, 0.004, 0.040), hue);
    vec3 thick = mix(vec3(0.004, 0.085, 0.115), vec3(0.15, 0.03, 0.06), smoothstep(0.3, 0.8, hue));
    float cube = density * density * density;
    vec3 glow = thin * density + thick * cube + vec3(0.10, 0.07, 0.04) * cube * cube;
    // The edge of a bank of dust catches the light behind it.
    float bank = smoothstep(0.48, 0.68, dust);
    return glow * (1.0 - bank * 0.88 + bank * (1.0 - bank) * 1.3);
}

vec3 spiral(vec3 ray) {
    float below = view.eye.y + 90.0;
    vec2 at = (view.eye.xz - ray.xz * below / min(ray.y, -0.02)) / view.mapRadius;
    float r = length(at);
    float clumps = fractal(vec3(at * 6.0, 2.0), view.octaves);
    float winding = atan(at.y, at.x) * 2.0 + log(r + 0.12) * 8.0 + clumps * 2.0;
    float arm = (0.5 + 0.5 * sin(winding)) * clumps;
    float dust = smoothstep(0.6, 1.0, sin(winding - 1.0)) * smoothstep(0.3, 0.6, clumps);
    vec3 arms = vec3(0.012, 0.020, 0.046) * (0.12 + arm * arm * 4.0) * fall(0.8, 2.7, r);
    vec3 core = vec3(0.050, 0.036, 0.026) * exp(-r * 4.5);
    float seen = smoothstep(0.05, 0.3, -ray.y) * smoothstep(0.0, 200.0, below);
    return (arms * (1.0 - 0.75 * dust) + core) * seen;
}

void main() {
    vec2 slope = (uv - 0.5) * view.size / view.focal;
    vec3 ray = normalize(view.forward + view.right * slope.x + view.up * slope.y);
    // Behind the map, nothing may be taken for territory.
    float mapped = smoothstep(0.35, 1.0, view.remoteness);
    vec3 colour = vec3(0.0008, 0.0012, 0.0032) + nebulae(ray) * mix(0.9, 0.22, sqrt(mapped));
    if (mapped * view.isFlat > 0.0) colour += spiral(ray) * mapped * mapped;
    pixel = vec4(colour, 1.0);
}
#endif

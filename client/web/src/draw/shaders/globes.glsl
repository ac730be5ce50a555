// Planets and moons, with their weather, their towns, and the net of a capture.

#ifdef VERTEX
void main() {
    placeDisc(1.0, 0.0);
}
#else
// A direction in the frame of a globe that has turned by `angle`.
vec3 turned(vec3 normal, float angle) {
    vec3 pole = poleOf(own.xyz);
    vec3 east = normalize(cross(pole, vec3(0.0, 0.0, 1.0)));
    vec2 level = vec2(dot(normal, east), dot(normal, cross(east, pole)));
    level = level * cos(angle) + leftOf(level) * sin(angle);
    return vec3(level.x, dot(normal, pole), level.y);
}

// A capture spreads over the ground as a net of light with a bright front.
vec3 conquest(vec3 p, float pixels) {
    float resistance = noise(p * 1.7 + own.xyz * 9.0) * 0.75 + noise(p * 5.0) * 0.25;
    float taken = mix(0.18, 0.82, captor.a) - resistance;
    vec3 fromThread = (0.5 - abs(fract(p * 7.0) - 0.5)) * pixels / 7.0;
    float net = saturate(1.0 + brightest(-fromThread)) * smoothstep(14.0, 40.0, pixels);
    float front = saturate(1.0 - abs(taken) / (0.008 + 0.6 / pixels));
    float pulse = 0.75 + 0.25 * sin(taken * 40.0 + view.seconds * 3.0);
    float light = step(0.0, taken) * (0.12 + net * 0.6) * pulse + front * view.headroom;
    return (captor.rgb + 0.06) * light * saturate(captor.a * 20.0);
}

void main() {
    int surface = int(own.w + 0.5);
    float r = length(at);
    float pixels = size.x;
    float bulge = sqrt(saturate(1.0 - r * r));
    vec3 normal = vec3(at, bulge);
    vec3 world = facing() * normal;
    vec3 p = turned(world, view.seconds * 0.02);

    // Octaves finer than a pixel would only sparkle.
    float octaves = clamp(floor(log2(pixels) - 0.99), 2.0, view.octaves + 1.0);
    float height = fractal(p * 2.0 + own.xyz * 40.0, octaves);
    float detail = fractal(p * 3.5 + own.zxy * 40.0 + height * 1.2, octaves - 1.0);
    Ground ground = groundOf(surface, height, detail, p.y, own.xyz);
    float rugged = pixels * bulge * 0.2 * ground.relief * smoothstep(15.0, 60.0, pixels);
    vec3 slope = vec3(dFdx(height), dFdy(height), 0.0) * rugged;
    if (r >= 1.0) discard;

    float noon = dot(normal, sun);
    vec3 daylight = mix(vec3(1.0, 0.5, 0.28), SUNLIGHT, smoothstep(-0.05, 0.35, noon)) * 1.35;
    vec3 night = vec3(0.014, 0.022, 0.05);
    float lit = smoothstep(-0.12, 0.85, dot(normalize(normal - slope), sun));
    vec3 colour = ground.albedo * (night + daylight * lit * smoothstep(-0.2, 0.1, noon));
    float glint = pow(max(dot(normal, normalize(sun + vec3(0.0, 0.0, 1.0))), 0.0), 70.0);
    colour += ground.heat * view.headroom * 0.8 + daylight * ground.gloss * glint * 0.35;
    if (surface != MOON) {
        float towns = smoothstep(0.66, 0.95, noise(p * 55.0)) * fall(0.0, 0.05, abs(detail - 0.52));
        vec3 lamps = mix(vec3(1.0, 0.6, 0.25), owner.rgb, 0.4) * owner.a * view.headroom;
        float showing = fall(-0.1, 0.15, noon) * smoothstep(22.0, 60.0, pixels);
        colour += lamps * towns * min(ground.relief, 1.0) * showing;

        vec3 aloft = turned(world, view.seconds * 0.032);
        float swirl = noise(aloft * 3.0 + own.xyz * 7.0) * 2.0;
        float vapour = fractal(aloft * vec3(3.0, 6.0, 3.0) + swirl + own.yzx * 40.0, octaves - 1.0);
        vec3 cloud = (night + daylight * smoothstep(-0.12, 0.85, noon)) * 0.72;
        colour = mix(colour, cloud, smoothstep(0.52, 0.72, vapour) * ground.cloud);

        float rim = 1.0 - bulge;
        vec3 haze = air * (0.04 + smoothstep(-0.35, 0.6, noon) * 1.15);
        colour = mix(colour, haze, rim * rim * rim * 0.85 + 0.03);
        if (captor.a > 0.0) colour += conquest(p, pixels);
    }
    pixel = vec4(colour, 1.0) * min((1.0 - r) * pixels, 1.0);
    gl_FragDepth = 1.0 - view.near / (size.y - bulge * size.z);
}
#endif

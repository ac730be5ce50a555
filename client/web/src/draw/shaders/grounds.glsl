// The kinds of planet: what each one's ground and air are like.

// These mirror `Globe::surface`.
const int TEMPERATE = 0;
const int DESERT = 1;
const int ICE = 2;
const int WARM_GIANT = 3;
const int COLD_GIANT = 4;
const int MOLTEN = 5;
const int JUNGLE = 6;
const int MOON = 7;

const vec3 AIRS[8] = vec3[](
    vec3(0.14, 0.38, 1.0),
    vec3(0.80, 0.42, 0.22),
    vec3(0.32, 0.62, 0.90),
    vec3(0.70, 0.52, 0.34),
    vec3(0.22, 0.36, 0.95),
    vec3(0.70, 0.20, 0.08),
    vec3(0.16, 0.66, 0.62),
    vec3(0.0)
);

struct Ground {
    vec3 albedo;
    // Light of its own.
    vec3 heat;
    // How much of it shines like water, is rugged, and can lie under cloud.
    float gloss;
    float relief;
    float cloud;
};

// A planet's axis. Those of giants lean, so that their bands and rings show from above.
vec3 poleOf(vec3 own) {
    return normalize(vec3(own.y - 0.5, 0.9, own.z * 0.7 - 0.6));
}

vec3 ramp(float height, vec3 low, vec3 middle, vec3 high) {
    return mix(mix(low, middle, smoothstep(0.34, 0.5, height)), high, smoothstep(0.5, 0.7, height));
}

// `own` is three random numbers, which set a planet apart from the others of its kind.
Ground groundOf(int surface, float height, float detail, float latitude, vec3 own) {
    const vec3 cold = vec3(0.0);
    float vein = abs(detail - 0.5);
    if (surface == TEMPERATE || surface == JUNGLE) {
        float jungle = float(surface == JUNGLE);
        float shore = 0.53 - jungle * 0.07 + (own.x - 0.5) * 0.05;
        vec3 shallows = mix(vec3(0.008, 0.13, 0.25), vec3(0.01, 0.22, 0.19), jungle);
        vec3 sea = mix(vec3(0.003, 0.022, 0.10), shallows, smoothstep(shore - 0.09, shore, height));
        vec3 hills = mix(vec3(0.33, 0.24, 0.11), vec3(0.13, 0.05, 0.15), jungle);
        float upland = smoothstep(shore, shore + 0.2, height + (detail - 0.5) * 0.3);
        vec3 land = mix(vec3(0.03, 0.12, 0.028), hills, upland);
        float dry = smoothstep(shore, shore + 0.008, height);
        float snow = smoothstep(0.93, 0.95, abs(latitude) + (height - 0.5) * 0.5 - jungle);
        vec3 albedo = mix(mix(sea, land, dry), vec3(0.7), snow);
        return Ground(albedo, cold, 1.0 - max(dry, snow), dry, 1.0 - jungle * 0.3);
    }
    if (surface == DESERT) {
        vec3 rock = mix(vec3(0.42, 0.14, 0.05), vec3(0.44, 0.27, 0.11), own.x);
        float canyon = 0.55 + 0.45 * smoothstep(0.0, 0.03, vein + max(height - 0.5, 0.0) * 0.3);
        vec3 sand = ramp(height, rock * 0.3, rock, vec3(0.64, 0.44, 0.24));
        return Ground(sand * canyon, cold, 0.0, 1.2, 0.15);
    }
    if (surface == ICE) {
        vec3 sheet = ramp(height, vec3(0.06, 0.2, 0.36), vec3(0.34, 0.5, 0.62), vec3(0.68, 0.73, 0.78));
        float whole = 0.4 + 0.6 * smoothstep(0.0, 0.02, vein);
        return Ground(mix(vec3(0.04, 0.20, 0.36), sheet, whole), cold, 0.35, 0.6, 0.25);
    }
    if (surface == WARM_GIANT || surface == COLD_GIANT) {
        float flow = latitude * (5.0 + own.y * 4.0) + height * 1.1 + detail * 0.5;
        float band = 0.15 + noise(vec3(flow, own.xz * 9.0)) * 0.45;
        band += noise(vec3(flow * 4.3, own.zx * 9.0)) * 0.25;
        vec3 dark = mix(vec3(0.22, 0.07, 0.04), vec3(0.20, 0.07, 0.13), own.x);
        vec3 warm = ramp(band, dark, vec3(0.50, 0.30, 0.16), vec3(0.70, 0.61, 0.47));
        vec3 deep = mix(vec3(0.03, 0.17, 0.40), vec3(0.17, 0.10, 0.42), own.x);
        vec3 albedo = surface == WARM_GIANT ? warm : ramp(band, deep * 0.3, deep, deep + 0.3);
        return Ground(albedo, cold, 0.0, 0.0, 0.0);
    }
    if (surface == MOLTEN) {
        float lava = max(fall(0.0, 0.016, vein) * fall(0.45, 0.62, height), fall(0.27, 0.42, height));
        vec3 crust = ramp(height, vec3(0.05, 0.025, 0.02), vec3(0.08, 0.06, 0.055), vec3(0.2, 0.16, 0.14));
        vec3 heat = vec3(0.5, 0.035, 0.002) + vec3(0.6, 0.28, 0.015) * fall(0.0, 0.09, vein);
        return Ground(crust, heat * lava, 0.0, 1.4, 0.0);
    }
    return Ground(vec3(0.30, 0.29, 0.28) * (0.25 + height * 1.3), cold, 0.0, 1.6, 0.0);
}

// The kinds of planet: what each one's ground and air are like.

// These mirror `Globe::surface`.
const TEMPERATE = 0u;
const DESERT = 1u;
const ICE = 2u;
const WARM_GIANT = 3u;
const COLD_GIANT = 4u;
const MOLTEN = 5u;
const JUNGLE = 6u;
const MOON = 7u;

struct Ground {
    albedo: vec3<f32>,
    // Light of its own.
    heat: vec3<f32>,
    // How much of it shines like water, is rugged, and can lie under cloud.
    gloss: f32,
    relief: f32,
    cloud: f32,
}

fn air_of(surface: u32) -> vec3<f32> {
    switch surface {
        case TEMPERATE: { return vec3(0.14, 0.38, 1.0); }
        case DESERT: { return vec3(0.80, 0.42, 0.22); }
        case ICE: { return vec3(0.32, 0.62, 0.90); }
        case WARM_GIANT: { return vec3(0.70, 0.52, 0.34); }
        case COLD_GIANT: { return vec3(0.22, 0.36, 0.95); }
        case MOLTEN: { return vec3(0.70, 0.20, 0.08); }
        case JUNGLE: { return vec3(0.16, 0.66, 0.62); }
        default: { return vec3(0.0); }
    }
}

fn ramp(height: f32, low: vec3<f32>, middle: vec3<f32>, high: vec3<f32>) -> vec3<f32> {
    return mix(mix(low, middle, smoothstep(0.34, 0.5, height)), high, smoothstep(0.5, 0.7, height));
}

// `own` is three random numbers, which set a planet apart from the others of its kind.
fn ground_of(surface: u32, height: f32, detail: f32, latitude: f32, own: vec3<f32>) -> Ground {
    let cold = vec3(0.0);
    let vein = abs(detail - 0.5);
    switch surface {
        case TEMPERATE, JUNGLE: {
            let jungle = f32(surface == JUNGLE);
            let shore = 0.53 - jungle * 0.07 + (own.x - 0.5) * 0.05;
            let shallows = mix(vec3(0.008, 0.13, 0.25), vec3(0.01, 0.22, 0.19), jungle);
            let sea = mix(vec3(0.003, 0.022, 0.10), shallows, smoothstep(shore - 0.09, shore, height));
            let hills = mix(vec3(0.33, 0.24, 0.11), vec3(0.13, 0.05, 0.15), jungle);
            let land = mix(vec3(0.03, 0.12, 0.028), hills, smoothstep(shore, shore + 0.2, height + (detail - 0.5) * 0.3));
            let dry = smoothstep(shore, shore + 0.008, height);
            let snow = smoothstep(0.93, 0.95, abs(latitude) + (height - 0.5) * 0.5 - jungle);
            return Ground(mix(mix(sea, land, dry), vec3(0.7), snow), cold, 1.0 - max(dry, snow), dry, 1.0 - jungle * 0.3);
        }
        case DESERT: {
            let rock = mix(vec3(0.42, 0.14, 0.05), vec3(0.44, 0.27, 0.11), own.x);
            let canyon = 0.55 + 0.45 * smoothstep(0.0, 0.03, vein + max(height - 0.5, 0.0) * 0.3);
            return Ground(ramp(height, rock * 0.3, rock, vec3(0.64, 0.44, 0.24)) * canyon, cold, 0.0, 1.2, 0.15);
        }
        case ICE: {
            let sheet = ramp(height, vec3(0.06, 0.20, 0.36), vec3(0.34, 0.50, 0.62), vec3(0.68, 0.73, 0.78));
            return Ground(mix(vec3(0.04, 0.20, 0.36), sheet, 0.4 + 0.6 * smoothstep(0.0, 0.02, vein)), cold, 0.35, 0.6, 0.25);
        }
        case WARM_GIANT, COLD_GIANT: {
            let flow = latitude * (5.0 + own.y * 4.0) + height * 1.1 + detail * 0.5;
            let band = 0.5 + (noise(vec3(flow, own.xz * 9.0)) - 0.5) * 0.45 + (noise(vec3(flow * 4.3, own.zx * 9.0)) - 0.5) * 0.25;
            let warm = ramp(band, mix(vec3(0.22, 0.07, 0.04), vec3(0.20, 0.07, 0.13), own.x), vec3(0.50, 0.30, 0.16), vec3(0.70, 0.61, 0.47));
            let deep = mix(vec3(0.03, 0.17, 0.40), vec3(0.17, 0.10, 0.42), own.x);
            return Ground(select(ramp(band, deep * 0.3, deep, deep + 0.3), warm, surface == WARM_GIANT), cold, 0.0, 0.0, 0.0);
        }
        case MOLTEN: {
            let lava = max(fall(0.0, 0.016, vein) * fall(0.45, 0.62, height), fall(0.27, 0.42, height));
            let crust = ramp(height, vec3(0.05, 0.025, 0.02), vec3(0.08, 0.06, 0.055), vec3(0.20, 0.16, 0.14));
            return Ground(crust, vec3(0.5, 0.035, 0.002) * lava + vec3(0.6, 0.28, 0.015) * lava * fall(0.0, 0.09, vein), 0.0, 1.4, 0.0);
        }
        default: {
            return Ground(vec3(0.30, 0.29, 0.28) * (0.25 + height * 1.3), cold, 0.0, 1.6, 0.0);
        }
    }
}

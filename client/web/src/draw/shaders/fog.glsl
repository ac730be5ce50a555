// A cold glow where the player's sensors reach, and murk that dims whatever lies beyond.

// Where the parts of a `FogPatch` start, in words.
const int PATCH_WORDS = 312;
const int HEIGHTS = 4;
const int CELLS = 54;

// In cells.
VARYING vec2 within;
// That of the whole sheet, and of the murk.
VARYING vec2 strength;
VARYING float number;

#ifdef VERTEX
float heightAt(int first, ivec2 corner) {
    return uintBitsToFloat(word(records, first + HEIGHTS + (corner.y + 1) * 7 + corner.x + 1));
}

// The least that any facet at this corner faces the eye. Below 0, the sheet folds over itself.
float facing(int first, ivec2 corner, float facetWidth, vec3 toEye) {
    const ivec2 x = ivec2(1, 0);
    const ivec2 z = ivec2(0, 1);
    float here = heightAt(first, corner);
    vec2 ahead = vec2(heightAt(first, corner + x), heightAt(first, corner + z)) - here;
    vec2 behind = here - vec2(heightAt(first, corner - x), heightAt(first, corner - z));
    vec3 sight = toEye * sign(toEye.y);
    vec2 rise = max(ahead * sight.xz, behind * sight.xz) / facetWidth;
    return sight.y - rise.x - rise.y;
}

void main() {
    int first = gl_VertexID / 96 * PATCH_WORDS;
    int facet = gl_VertexID / 6 % 16;
    // Its corner, its width, and the rim of the murk.
    vec4 square = floats(records, first / 4);
    ivec2 corner = ivec2(facet % 4, facet / 4) + ivec2(quadCorner(gl_VertexID) * 0.5 + 0.5);
    vec2 place = square.xy + vec2(corner) * square.z / 4.0;
    vec3 world = vec3(place.x, heightAt(first, corner), place.y);
    // A little nearer than it is, so that it covers what stands in it, but not what is far in front.
    gl_Position = project(mix(world, view.eye, 0.11));

    // From close by and low down, the sheet would be a wall across the picture.
    vec3 toEye = normalize(view.eye - world);
    // A fold would be a bright band with hard edges. From afar it is too thin to see.
    float unfolded = smoothstep(-0.1, 0.3, facing(first, corner, square.z / 4.0, toEye));
    strength.x = smoothstep(0.02, 0.35, abs(toEye.y)) * mix(unfolded, 1.0, view.remoteness);
    strength.x *= mix(0.55, 1.0, view.remoteness);
    strength.y = fall(square.w - 220.0, square.w, length(place));
    within = vec2(corner) * 4.0;
    number = float(gl_VertexID / 96);
}
#else
const vec3 GLOW = vec3(0.010, 0.019, 0.034);
const vec3 GLEAM = vec3(0.014, 0.034, 0.058);
const vec4 MURK = vec4(0.0030, 0.0028, 0.0050, 0.74);

void main() {
    vec2 cell = clamp(floor(within), 0.0, 15.0);
    int index = int(number + 0.5) * PATCH_WORDS + CELLS + int(cell.y * 16.0 + cell.x);
    vec4 corners = unpackBytes(word(records, index));
    vec2 rows = mix(corners.xz, corners.yw, within.x - cell.x);
    float lit = smoothstep(0.12, 0.88, mix(rows.x, rows.y, within.y - cell.y));
    float edge = 4.0 * lit * (1.0 - lit);
    vec4 light = vec4((GLOW + GLEAM * edge * edge) * lit, 0.0);
    pixel = (light + MURK * (1.0 - lit) * strength.y) * strength.x;
}
#endif

// The closed form of a course. It must agree with `CourseArc::at` in the protocol.

struct Course {
    origin: vec3<f32>,
    start: u32,
    forward: vec3<f32>,
    // Units per tick.
    step: f32,
    inward: vec3<f32>,
    // 65536ths of a turn per tick.
    turn: u32,
}

struct Pose {
    position: vec3<f32>,
    forward: vec3<f32>,
}

const HALF_RADIANS_PER_STEP = 3.14159265359 / 65536.0;

fn follow(course: Course, tick: u32, fraction: f32) -> Pose {
    let age = tick - course.start;
    if course.turn == 0u {
        return Pose(course.origin + course.forward * course.step * (f32(bitcast<i32>(age)) + fraction), course.forward);
    }
    // Whole turns are dropped in integers, so an orbit is as exact after ten hours as after one tick.
    let steps = bitcast<i32>((age * course.turn) << 16u) >> 16u;
    let half = (f32(steps) + fraction * f32(course.turn)) * HALF_RADIANS_PER_STEP;
    // A GPU's sine may be off by 2^-11, which the radius of a wide turn would magnify.
    let squared = half * half;
    let half_sin = select(sin(half), half * (1.0 - squared / 6.0 * (1.0 - squared / 20.0)), squared < 0.25);
    let sine = 2.0 * half_sin * cos(half);
    let versine = 2.0 * half_sin * half_sin;
    let radius = course.step / (f32(course.turn) * HALF_RADIANS_PER_STEP * 2.0);
    return Pose(
        course.origin + (course.forward * sine + course.inward * versine) * radius,
        course.forward * (1.0 - versine) + course.inward * sine,
    );
}

// The closed form of a course. It must agree with `CourseArc::at` in the protocol.

struct Course {
    vec3 origin;
    uint start;
    vec3 forward;
    // Units per tick.
    float stride;
    vec3 inward;
    // 65536ths of a turn per tick.
    uint turn;
};

struct Pose {
    vec3 position;
    vec3 forward;
};

const float HALF_RADIANS_PER_STEP = 3.14159265359 / 65536.0;

Pose follow(Course course, uint tick, float fraction) {
    uint age = tick - course.start;
    if (course.turn == 0u) {
        float flown = course.stride * (float(int(age)) + fraction);
        return Pose(course.origin + course.forward * flown, course.forward);
    }
    // Whole turns are dropped in integers, so an orbit is as exact after ten hours as after one tick.
    int steps = int((age * course.turn) << 16) >> 16;
    float angle = (float(steps) + fraction * float(course.turn)) * HALF_RADIANS_PER_STEP;
    // A GPU's sine may be off by 2^-11, which the radius of a wide turn would magnify.
    float squared = angle * angle;
    float series = angle * (1.0 - squared / 6.0 * (1.0 - squared / 20.0));
    float halfSine = squared < 0.25 ? series : sin(angle);
    float sine = 2.0 * halfSine * cos(angle);
    float versine = 2.0 * halfSine * halfSine;
    float radius = course.stride / (float(course.turn) * HALF_RADIANS_PER_STEP * 2.0);
    return Pose(
        course.origin + (course.forward * sine + course.inward * versine) * radius,
        course.forward * (1.0 - versine) + course.inward * sine
    );
}

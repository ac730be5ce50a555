//! Works out where many ships are at once, with the processor's vector instructions.

use glam::Vec3;
use multiversion::multiversion;
use myriad_protocol::{Course, Fix, Tick};

/// Ships are handled this many at a time. Their rows fit the first cache, and the misses that
/// fetch them overlap.
pub(crate) const BATCH: usize = 64;
const LANES: usize = 8;

/// One number of each of a few ships.
type Lanes<T> = [T; LANES];
/// By column, so that each step of the formula is one instruction for all lanes.
type CourseLanes = [Lanes<u64>; 3];
type FixLanes = [Lanes<f32>; 9];

/// Room for a [`BATCH`], to be used again and again.
#[derive(Default)]
pub(crate) struct Fixes {
    courses: [CourseLanes; BATCH / LANES],
    fixes: [FixLanes; BATCH / LANES],
}

impl Fixes {
    /// Replaces the fixes with those of up to a [`BATCH`] of courses.
    #[inline]
    pub(crate) fn take(&mut self, courses: impl Iterator<Item = Course>, now: Tick) {
        let mut count = 0;
        for course in courses {
            for (column, word) in self.courses[count / LANES].iter_mut().zip(course.words()) {
                column[count % LANES] = word;
            }
            count += 1;
        }
        evaluate(&self.courses[..count.div_ceil(LANES)], now, &mut self.fixes);
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Fix {
        let (columns, lane) = (&self.fixes[index / LANES], index % LANES);
        let vector = |first: usize| Vec3::from(std::array::from_fn(|it| columns[first + it][lane]));
        Fix { position: vector(0), heading: vector(3), travel: vector(6) }
    }
}

/// Rust never fuses or reorders float operations, so every version gives the same bits.
#[multiversion(targets("x86_64+avx2"))]
fn evaluate(courses: &[CourseLanes], now: Tick, fixes: &mut [FixLanes]) {
    for (words, columns) in courses.iter().zip(fixes) {
        for lane in 0..LANES {
            let course = Course::from_words([words[0][lane], words[1][lane], words[2][lane]]);
            let Fix { position, heading, travel } = course.fix_at(now);
            for (first, vector) in [(0, position), (3, heading), (6, travel)] {
                columns[first][lane] = vector.x;
                columns[first + 1][lane] = vector.y;
                columns[first + 2][lane] = vector.z;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use myriad_protocol::Pose;

    use super::*;
    use crate::random::{Purpose, Random};

    #[test]
    fn vector_instructions_give_the_bits_that_a_single_course_does() {
        let mut random = Random::new(1, 0, Tick(0), Purpose::Search);
        let mut fixes = Fixes::default();
        for count in (0..=BATCH).cycle().take(2000) {
            let courses = Vec::from_iter((0..count).map(|_| {
                let pose = Pose::nearest(random.direction() * 3000.0, random.direction());
                let rate = random.between([-4.0, 8.0]).max(0.0);
                let start = Tick(random.word() % 1000);
                Course::turning(start, pose, random.unit() * 100.0, random.direction(), rate)
            }));
            let now = Tick(1000 + random.word() % 100_000);
            fixes.take(courses.iter().copied(), now);
            for (index, course) in courses.iter().enumerate() {
                let Fix { position, heading, travel } = fixes.get(index);
                let (here, way) = course.arc().at(now.into());
                let bits = |vectors: [Vec3; 2]| vectors.map(|it| it.to_array().map(f32::to_bits));
                assert_eq!(bits([position, heading]), bits([here, way]));
                assert_eq!(course.pose_after(travel, heading), course.pose_at(now));
            }
        }
    }
}

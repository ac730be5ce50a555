//! A course as the shaders read it.

use bevy::math::Vec3;
use bytemuck::{Pod, Zeroable};
use myriad_protocol::CourseArc;

/// Mirrors `Course` in `course.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Course {
    origin: Vec3,
    start: u32,
    forward: Vec3,
    step: f32,
    inward: Vec3,
    turn: u32,
}

impl From<CourseArc> for Course {
    fn from(CourseArc { start, origin, forward, inward, step, turn }: CourseArc) -> Self {
        Self { origin, start: start.0, forward, step, inward, turn }
    }
}

#[cfg(test)]
mod tests {
    use bevy::{math::vec3, tasks::block_on};
    use myriad_protocol::{Moment, Pose, TICKS_PER_SECOND, Tick};
    use wgpu::{BufferUsages as Usage, util::DeviceExt};

    use super::*;

    const PROBE: &str = "
        @group(0) @binding(0) var<storage> courses: array<Course>;
        @group(0) @binding(1) var<storage> moment: vec2<u32>;
        @group(0) @binding(2) var<storage, read_write> poses: array<Pose>;

        @compute @workgroup_size(1)
        fn main(@builtin(global_invocation_id) id: vec3<u32>) {
            poses[id.x] = follow(courses[id.x], moment.x, bitcast<f32>(moment.y));
        }";

    /// Runs the real `follow` on the real GPU, or on the software renderer.
    fn on_the_gpu(arcs: &[CourseArc], moment: Moment) -> Vec<(Vec3, Vec3)> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle());
        let adapter = block_on(instance.request_adapter(&Default::default()))
            .expect("this test needs a Vulkan driver; scripts/check installs one");
        let (device, queue) = block_on(adapter.request_device(&Default::default())).unwrap();
        let source = [include_str!("shaders/course.wgsl"), PROBE].concat();
        let pipeline = device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
            label: None,
            layout: None,
            module: &device.create_shader_module(wgpu::ShaderModuleDescriptor {
                label: None,
                source: wgpu::ShaderSource::Wgsl(source.into()),
            }),
            entry_point: None,
            compilation_options: Default::default(),
            cache: None,
        });

        let buffer = |contents: &[u8], usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
                label: None,
                contents,
                usage,
            })
        };
        let courses: Vec<Course> = arcs.iter().copied().map(Course::from).collect();
        let blank = vec![0; arcs.len() * size_of::<[f32; 8]>()];
        let buffers = [
            buffer(bytemuck::cast_slice(&courses), Usage::STORAGE),
            buffer(
                bytemuck::cast_slice(&[moment.tick.0, moment.fraction.to_bits()]),
                Usage::STORAGE,
            ),
            buffer(&blank, Usage::STORAGE | Usage::COPY_SRC),
        ];
        let readable = buffer(&blank, Usage::MAP_READ | Usage::COPY_DST);
        let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[0, 1, 2].map(|binding| wgpu::BindGroupEntry {
                binding,
                resource: buffers[binding as usize].as_entire_binding(),
            }),
        });

        let mut encoder = device.create_command_encoder(&Default::default());
        let mut pass = encoder.begin_compute_pass(&Default::default());
        pass.set_pipeline(&pipeline);
        pass.set_bind_group(0, &group, &[]);
        pass.dispatch_workgroups(arcs.len() as u32, 1, 1);
        drop(pass);
        encoder.copy_buffer_to_buffer(&buffers[2], 0, &readable, 0, None);
        queue.submit([encoder.finish()]);
        readable.map_async(wgpu::MapMode::Read, .., |result| result.unwrap());
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let poses: Vec<[f32; 8]> = bytemuck::pod_collect_to_vec(&readable.get_mapped_range(..));
        poses.iter().map(|pose| (Vec3::from_slice(pose), Vec3::from_slice(&pose[4..]))).collect()
    }

    /// Turns at each of `rates`, in radians a second, on many headings and at the galaxy's edge.
    fn courses(start: Tick, rates: &[f32]) -> Vec<CourseArc> {
        let headings =
            (0..40).map(|i| i as f32).map(|i| vec3(i.sin(), (i * 0.7).cos(), (i * 1.9).sin()));
        let mut arcs = Vec::new();
        for heading in headings.map(Vec3::normalize) {
            let from = Pose::nearest(heading.any_orthonormal_vector() * 700.0, heading);
            let turn =
                |&rate| myriad_protocol::Course::turning(start, from, 10.0, Vec3::ONE, rate).arc();
            arcs.extend(rates.iter().map(turn));
        }
        arcs
    }

    fn assert_agreement(arcs: &[CourseArc], moment: Moment) {
        let poses = on_the_gpu(arcs, moment);
        assert_eq!(poses.len(), arcs.len());
        for (arc, gpu) in arcs.iter().zip(poses) {
            let cpu = arc.at(moment);
            assert!(
                gpu.0.distance(cpu.0) < 0.01,
                "{arc:?} is at {} on the GPU, {} on the CPU",
                gpu.0,
                cpu.0
            );
            assert!(
                gpu.1.distance(cpu.1) < 0.001,
                "{arc:?} faces {} on the GPU, {} on the CPU",
                gpu.1,
                cpu.1
            );
        }
    }

    #[test]
    fn the_shader_and_the_cpu_agree_on_an_orbit_ten_hours_old() {
        let ten_hours_on = Tick(1234 + 10 * 3600 * TICKS_PER_SECOND);
        let orbits = courses(Tick(1234), &[0.2, 0.33, 0.5, 0.71, 1.0, 6.0]);
        assert_agreement(&orbits, Moment { tick: ten_hours_on, fraction: 0.37 });
    }

    #[test]
    fn they_agree_on_straight_lines_and_wide_turns_just_before_and_after_the_start() {
        let arcs = courses(Tick(5000), &[0.0, 0.003, 0.02, 7.0]);
        for tick in [4997, 5000, 5600] {
            assert_agreement(&arcs, Moment { tick: Tick(tick), fraction: 0.8 });
        }
    }
}

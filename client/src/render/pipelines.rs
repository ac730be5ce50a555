//! The scene's shaders, and the pipelines that are built from them.

use bevy::core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT;
use bevy::mesh::VertexBufferLayout;
use bevy::prelude::*;
use bevy::render::render_resource::binding_types::*;
use bevy::render::render_resource::*;
use bevy::render::view::ExtractedView;
use bevy::shader::ShaderDefVal;

use super::layer::{Form, Layer, Surface};
use super::quality::Level;
use super::ships::Specks;
use super::{Detail, layers};

/// Shaders are built for one quality, so that what it leaves out costs nothing.
const HEADER: &str = "const QUALITY = #{QUALITY}u; const HIGH = 2u;\n";
const SCENE: &str = include_str!("shaders/scene.wgsl");
const HULL: &str = include_str!("shaders/hull.wgsl");
const SORT: &str = concat!(
    include_str!("shaders/course.wgsl"),
    include_str!("shaders/ships.wgsl"),
    include_str!("shaders/ships_parts.wgsl"),
    include_str!("shaders/ships_sort.wgsl"),
);

#[derive(Resource, Clone)]
pub(super) struct Shaders {
    layers: Vec<Handle<Shader>>,
    sort: Handle<Shader>,
}

impl FromWorld for Shaders {
    fn from_world(world: &mut World) -> Self {
        let mut assets = world.resource_mut::<Assets<Shader>>();
        let mut join = |name: &str, meshes: bool, own: &str| {
            let source = [HEADER, SCENE, if meshes { HULL } else { "" }, own].concat();
            assets.add(Shader::from_wgsl(source, name))
        };
        let layers = layers::in_order();
        let layers =
            layers.iter().map(|layer| join(layer.name, layer.form.has_meshes(), layer.shader));
        Self { layers: layers.collect(), sort: join("sort", false, SORT) }
    }
}

/// What pipelines are built for.
#[derive(Clone, Copy, PartialEq)]
struct Target {
    format: TextureFormat,
    msaa: Msaa,
    level: Level,
}

impl Target {
    fn definitions(self) -> Vec<ShaderDefVal> {
        vec![ShaderDefVal::UInt("QUALITY".into(), self.level as u32)]
    }
}

#[derive(Resource)]
pub(super) struct Pipelines {
    /// Group 0 of every pipeline: the view and the planets.
    pub(super) shared_layout: BindGroupLayoutDescriptor,
    pub(super) batch_layout: BindGroupLayoutDescriptor,
    pub(super) sort_layout: BindGroupLayoutDescriptor,
    pub(super) dispatch_layout: BindGroupLayoutDescriptor,
    pub(super) apply_patches: CachedComputePipelineId,
    pub(super) sort_ships: CachedComputePipelineId,
    /// One for each queue that `sort_ships` fills.
    pub(super) dress_ships: [CachedComputePipelineId; 2],
    pub(super) layers: Vec<(Layer, Handle<Shader>)>,
    /// Each layer's pipeline, for `target`.
    pub(super) built: Vec<CachedRenderPipelineId>,
    target: Option<Target>,
    sort_shader: Handle<Shader>,
}

impl FromWorld for Pipelines {
    fn from_world(world: &mut World) -> Self {
        let uniform = || uniform_buffer_sized(false, None);
        let read = || storage_buffer_read_only_sized(false, None);
        let write = || storage_buffer_sized(false, None);
        let everywhere = ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE;
        let shared = BindGroupLayoutEntries::sequential(everywhere, (uniform(), read()));
        let batch = BindGroupLayoutEntries::single(ShaderStages::VERTEX_FRAGMENT, read());
        let sorting = (write(), read(), write(), write(), write(), write());
        let sorting = BindGroupLayoutEntries::sequential(ShaderStages::COMPUTE, sorting);
        let dispatches = BindGroupLayoutEntries::single(ShaderStages::COMPUTE, write());
        let shaders = world.resource::<Shaders>().clone();
        Self {
            apply_patches: CachedComputePipelineId::INVALID,
            sort_ships: CachedComputePipelineId::INVALID,
            dress_ships: [CachedComputePipelineId::INVALID; 2],
            shared_layout: BindGroupLayoutDescriptor::new("view and planets", &shared),
            batch_layout: BindGroupLayoutDescriptor::new("batch", &batch),
            sort_layout: BindGroupLayoutDescriptor::new("ship sorting", &sorting),
            dispatch_layout: BindGroupLayoutDescriptor::new("dispatches", &dispatches),
            layers: layers::in_order().into_iter().zip(shaders.layers).collect(),
            built: Vec::new(),
            target: None,
            sort_shader: shaders.sort,
        }
    }
}

impl Pipelines {
    fn describe_compute(&self, entry: &'static str, target: Target) -> ComputePipelineDescriptor {
        // A shader that is dispatched from a buffer may not have that buffer bound.
        let dispatches = (entry == "sort_ships").then_some(&self.dispatch_layout);
        let layouts = [&self.shared_layout, &self.sort_layout].into_iter().chain(dispatches);
        ComputePipelineDescriptor {
            label: Some(entry.into()),
            layout: layouts.cloned().collect(),
            shader: self.sort_shader.clone(),
            shader_defs: target.definitions(),
            entry_point: Some(entry.into()),
            ..default()
        }
    }

    fn describe(
        &self,
        (layer, shader): &(Layer, Handle<Shader>),
        target: Target,
    ) -> RenderPipelineDescriptor {
        use Surface::*;
        let Layer { name, form, surface, .. } = layer;
        let records = form.records().map(|_| &self.batch_layout);
        RenderPipelineDescriptor {
            layout: [&self.shared_layout].into_iter().chain(records).cloned().collect(),
            vertex: VertexState {
                shader: shader.clone(),
                shader_defs: target.definitions(),
                entry_point: Some(format!("{name}_vertex").into()),
                buffers: vertex_layouts(form),
            },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                shader_defs: target.definitions(),
                entry_point: Some(format!("{name}_fragment").into()),
                targets: vec![Some(ColorTargetState {
                    format: target.format,
                    blend: (!matches!(surface, Sky | Solid))
                        .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
            }),
            primitive: PrimitiveState {
                topology: match form {
                    Form::Specks(Specks::Dots) => PrimitiveTopology::PointList,
                    Form::Specks(Specks::Wakes) => PrimitiveTopology::TriangleStrip,
                    _ => PrimitiveTopology::TriangleList,
                },
                cull_mode: (*surface == Solid).then_some(Face::Back),
                ..default()
            },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(matches!(surface, Solid | Cutout)),
                depth_compare: Some(match surface {
                    Sky | Wash => CompareFunction::Always,
                    Solid | Cutout | Light => CompareFunction::GreaterEqual,
                }),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: target.msaa.samples(), ..default() },
            label: Some((*name).into()),
            ..default()
        }
    }
}

/// These mirror `HullVertex` in `hull.wgsl`, `Hull` in `hulls.wgsl` and `Speck` in `specks.wgsl`.
fn vertex_layouts(form: &Form) -> Vec<VertexBufferLayout> {
    use VertexFormat::{Float32x3, Float32x4, Unorm8x4};
    use VertexStepMode::{Instance, Vertex};
    let layout =
        |step, formats: &[_]| VertexBufferLayout::from_vertex_formats(step, formats.to_vec());
    let mesh = layout(Vertex, &[Float32x3, Float32x3, Float32x4, Float32x3]);
    match form {
        Form::Triangles(..) | Form::Grid => Vec::new(),
        Form::Models(..) => vec![mesh],
        Form::Hulls => {
            let hull = layout(Instance, &[Float32x4, Float32x4, Float32x3, Unorm8x4]);
            vec![mesh, hull.offset_locations_by(4)]
        }
        Form::Specks(_) => vec![layout(Vertex, &[Float32x3, Unorm8x4])],
    }
}

/// Builds the pipelines on the first frame, and again when the quality changes.
pub(super) fn specialize(
    view: Single<(&ExtractedView, &Msaa)>,
    detail: Res<Detail>,
    cache: Res<PipelineCache>,
    mut pipelines: ResMut<Pipelines>,
) {
    let target = Target { format: view.0.target_format, msaa: *view.1, level: detail.level };
    if pipelines.target.replace(target) != Some(target) {
        let compute =
            |entry| cache.queue_compute_pipeline(pipelines.describe_compute(entry, target));
        let [apply, sort, dress @ ..] =
            ["apply_patches", "sort_ships", "dress_far", "dress_near"].map(compute);
        (pipelines.apply_patches, pipelines.sort_ships, pipelines.dress_ships) =
            (apply, sort, dress);
        let queue = |layer| cache.queue_render_pipeline(pipelines.describe(layer, target));
        pipelines.built = pipelines.layers.iter().map(queue).collect();
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_smoothstep_has_its_edges_reversed() {
        let layers = layers::in_order();
        let sources = layers.iter().map(|layer| layer.shader).chain([SCENE, HULL, SORT]);
        let edges = sources.flat_map(|it| it.split("smoothstep(").skip(1)).filter_map(|call| {
            let mut numbers = call.split(", ").map(str::parse::<f32>);
            Some((numbers.next()?.ok()?, numbers.next()?.ok()?))
        });
        let (rising, falling): (Vec<_>, Vec<_>) = edges.partition(|(low, high)| low < high);
        assert!(!rising.is_empty() && falling.is_empty(), "{falling:?}");
    }
}

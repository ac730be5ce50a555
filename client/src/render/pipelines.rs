//! The scene's shaders, and the pipelines that are built from them.

use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    mesh::VertexBufferLayout,
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        view::ExtractedView,
    },
};

use super::{
    layer::{Form, Layer, Surface},
    layers,
    shapes::SHIP_SHAPES,
    ships::DOTS,
};

const SCENE: &str = include_str!("shaders/scene.wgsl");
const HULL: &str = include_str!("shaders/hull.wgsl");
const SORT: [&str; 3] = [
    include_str!("shaders/course.wgsl"),
    include_str!("shaders/ships.wgsl"),
    include_str!("shaders/ships_sort.wgsl"),
];

#[derive(Resource, Clone)]
pub(super) struct Shaders {
    layers: Vec<Handle<Shader>>,
    sort: Handle<Shader>,
}

impl FromWorld for Shaders {
    fn from_world(world: &mut World) -> Self {
        let mut assets = world.resource_mut::<Assets<Shader>>();
        let mut join = |name: &str, meshes: bool, files: &[&str]| {
            let source = [SCENE, if meshes { HULL } else { "" }, &files.concat()].concat();
            assets.add(Shader::from_wgsl(source, name))
        };
        let layers = layers::in_order();
        let layers =
            layers.iter().map(|layer| join(layer.name, layer.form.has_meshes(), layer.shader));
        Self { layers: layers.collect(), sort: join("sort", false, &SORT) }
    }
}

impl Form {
    fn has_meshes(&self) -> bool {
        match self {
            Self::Models(..) => true,
            Self::Ships(batches) => batches.start < SHIP_SHAPES,
            Self::Triangles(..) | Self::Grid => false,
        }
    }
}

#[derive(Resource)]
pub(super) struct Pipelines {
    /// Group 0 of every pipeline: the view and the planets.
    pub(super) shared_layout: BindGroupLayoutDescriptor,
    pub(super) batch_layout: BindGroupLayoutDescriptor,
    pub(super) ships_layout: BindGroupLayoutDescriptor,
    pub(super) sort_layout: BindGroupLayoutDescriptor,
    pub(super) apply_patches: CachedComputePipelineId,
    pub(super) sort_ships: CachedComputePipelineId,
    pub(super) layers: Vec<(Layer, Handle<Shader>)>,
    /// Each layer's pipeline, for `target`.
    pub(super) built: Vec<CachedRenderPipelineId>,
    target: Option<(TextureFormat, Msaa)>,
}

impl FromWorld for Pipelines {
    fn from_world(world: &mut World) -> Self {
        let read = || storage_buffer_read_only_sized(false, None);
        let write = || storage_buffer_sized(false, None);
        let everywhere = ShaderStages::VERTEX_FRAGMENT | ShaderStages::COMPUTE;
        let shared_layout = BindGroupLayoutDescriptor::new(
            "view and planets",
            &BindGroupLayoutEntries::sequential(
                everywhere,
                (uniform_buffer_sized(false, None), read()),
            ),
        );
        let sort_layout = BindGroupLayoutDescriptor::new(
            "ship sorting",
            &BindGroupLayoutEntries::sequential(
                ShaderStages::COMPUTE,
                (write(), write(), write(), read()),
            ),
        );
        let shaders = world.resource::<Shaders>().clone();
        let compute = |entry: &'static str| {
            world.resource::<PipelineCache>().queue_compute_pipeline(ComputePipelineDescriptor {
                label: Some(entry.into()),
                layout: vec![shared_layout.clone(), sort_layout.clone()],
                shader: shaders.sort.clone(),
                entry_point: Some(entry.into()),
                ..default()
            })
        };
        Self {
            apply_patches: compute("apply_patches"),
            sort_ships: compute("sort_ships"),
            batch_layout: BindGroupLayoutDescriptor::new(
                "batch",
                &BindGroupLayoutEntries::single(ShaderStages::VERTEX, read()),
            ),
            ships_layout: BindGroupLayoutDescriptor::new(
                "ships",
                &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX, (read(), read())),
            ),
            shared_layout,
            sort_layout,
            layers: layers::in_order().into_iter().zip(shaders.layers).collect(),
            built: Vec::new(),
            target: None,
        }
    }
}

impl Pipelines {
    fn describe(
        &self,
        (layer, shader): &(Layer, Handle<Shader>),
        format: TextureFormat,
        msaa: Msaa,
    ) -> RenderPipelineDescriptor {
        use Surface::*;
        let Layer { name, form, surface, .. } = layer;
        let records = match form {
            Form::Grid => None,
            Form::Ships(_) => Some(&self.ships_layout),
            Form::Triangles(..) | Form::Models(..) => Some(&self.batch_layout),
        };
        let vector = VertexFormat::Float32x3;
        let mesh_layout = VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Vertex,
            [vector, vector, vector, VertexFormat::Uint32],
        );
        RenderPipelineDescriptor {
            layout: [&self.shared_layout].into_iter().chain(records).cloned().collect(),
            vertex: VertexState {
                shader: shader.clone(),
                entry_point: Some(format!("{name}_vertex").into()),
                buffers: form.has_meshes().then_some(mesh_layout).into_iter().collect(),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                entry_point: Some(format!("{name}_fragment").into()),
                targets: vec![Some(ColorTargetState {
                    format,
                    blend: (!matches!(surface, Sky | Solid))
                        .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            primitive: PrimitiveState {
                topology: match form {
                    Form::Ships(batches) if batches.start == DOTS => PrimitiveTopology::PointList,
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
            multisample: MultisampleState { count: msaa.samples(), ..default() },
            label: Some((*name).into()),
            ..default()
        }
    }
}

/// Builds the layers' pipelines on the first frame, and again when the quality changes.
pub(super) fn specialize(
    view: Single<(&ExtractedView, &Msaa)>,
    cache: Res<PipelineCache>,
    mut pipelines: ResMut<Pipelines>,
) {
    let (format, msaa) = (view.0.target_format, *view.1);
    if pipelines.target.replace((format, msaa)) != Some((format, msaa)) {
        let queue = |layer| cache.queue_render_pipeline(pipelines.describe(layer, format, msaa));
        pipelines.built = pipelines.layers.iter().map(queue).collect();
    }
}

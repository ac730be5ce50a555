//! The scene's shaders, and the pipelines that are built from them.

use bevy::{
    core_pipeline::core_3d::CORE_3D_DEPTH_FORMAT,
    mesh::VertexBufferLayout,
    platform::collections::HashMap,
    prelude::*,
    render::{
        render_resource::{binding_types::*, *},
        view::ExtractedView,
    },
};

/// One way of drawing: its vertex shader is the entry point `<name>_vertex`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Layer {
    Nebula,
    Stars,
    Territory,
    Globes,
    Buildings,
    Hulls,
    Lanes,
    Halos,
    Dots,
    Streaks,
    Beams,
    Blasts,
}

impl Layer {
    /// Solid things come before the light that they may hide.
    pub(super) const IN_ORDER: [Self; 12] = [
        Self::Nebula,
        Self::Stars,
        Self::Territory,
        Self::Halos,
        Self::Globes,
        Self::Buildings,
        Self::Hulls,
        Self::Lanes,
        Self::Dots,
        Self::Streaks,
        Self::Beams,
        Self::Blasts,
    ];
}

/// Joins WGSL files into one module, after `scene.wgsl`.
macro_rules! source {
    ($($file:literal),+) => {
        concat!(include_str!("shaders/scene.wgsl"), $(include_str!(concat!("shaders/", $file, ".wgsl"))),+)
    };
}

#[derive(Resource, Clone)]
pub(super) struct Shaders {
    layers: HashMap<Layer, Handle<Shader>>,
    sort: Handle<Shader>,
}

impl FromWorld for Shaders {
    fn from_world(world: &mut World) -> Self {
        use Layer::*;
        let mut assets = world.resource_mut::<Assets<Shader>>();
        let modules: [(&[Layer], &'static str); _] = [
            (&[Nebula, Stars], source!("sky")),
            (&[Territory], source!("territory")),
            (&[Globes, Halos], source!("globes")),
            (&[Buildings], source!("hull", "buildings")),
            (&[Hulls, Streaks, Dots], source!("course", "ships", "hull", "ships_draw")),
            (&[Lanes], source!("lanes")),
            (&[Beams], source!("beams")),
            (&[Blasts], source!("blasts")),
        ];
        let mut layers = HashMap::new();
        for (users, source) in modules {
            let shader = assets.add(Shader::from_wgsl(source, format!("{:?}", users[0])));
            layers.extend(users.iter().map(|&layer| (layer, shader.clone())));
        }
        let sort = Shader::from_wgsl(source!("course", "ships", "ships_sort"), "SortShips");
        Self { layers, sort: assets.add(sort) }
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
    /// Each layer's pipeline, in drawing order, for the target that they were built for.
    pub(super) layers: Vec<(Layer, CachedRenderPipelineId)>,
    target: Option<(TextureFormat, Msaa)>,
    shaders: Shaders,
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
            layers: Vec::new(),
            target: None,
            shaders,
        }
    }
}

impl Pipelines {
    fn describe(
        &self,
        layer: Layer,
        format: TextureFormat,
        msaa: Msaa,
    ) -> RenderPipelineDescriptor {
        use Layer::*;
        let name = format!("{layer:?}").to_lowercase();
        let meshes = matches!(layer, Buildings | Hulls);
        let backdrop = matches!(layer, Nebula | Stars | Territory | Halos);
        let records = match layer {
            Nebula | Stars => None,
            Hulls | Streaks | Dots => Some(&self.ships_layout),
            _ => Some(&self.batch_layout),
        };
        let vector = VertexFormat::Float32x3;
        let mesh_layout = VertexBufferLayout::from_vertex_formats(
            VertexStepMode::Vertex,
            [vector, vector, vector, VertexFormat::Uint32],
        );
        let shader = &self.shaders.layers[&layer];
        RenderPipelineDescriptor {
            layout: [&self.shared_layout].into_iter().chain(records).cloned().collect(),
            vertex: VertexState {
                shader: shader.clone(),
                entry_point: Some(format!("{name}_vertex").into()),
                buffers: meshes.then_some(mesh_layout).into_iter().collect(),
                ..default()
            },
            fragment: Some(FragmentState {
                shader: shader.clone(),
                entry_point: Some(
                    format!("{}_fragment", if meshes { "hull" } else { &name }).into(),
                ),
                // Premultiplied blending covers both paint (alpha 1) and pure light (alpha 0).
                targets: vec![Some(ColorTargetState {
                    format,
                    blend: (!meshes && layer != Nebula)
                        .then_some(BlendState::PREMULTIPLIED_ALPHA_BLENDING),
                    write_mask: ColorWrites::ALL,
                })],
                ..default()
            }),
            primitive: PrimitiveState {
                topology: match layer {
                    Dots => PrimitiveTopology::PointList,
                    _ => PrimitiveTopology::TriangleList,
                },
                cull_mode: meshes.then_some(Face::Back),
                ..default()
            },
            depth_stencil: Some(DepthStencilState {
                format: CORE_3D_DEPTH_FORMAT,
                depth_write_enabled: Some(meshes || layer == Globes),
                depth_compare: Some(if backdrop {
                    CompareFunction::Always
                } else {
                    CompareFunction::GreaterEqual
                }),
                stencil: default(),
                bias: default(),
            }),
            multisample: MultisampleState { count: msaa.samples(), ..default() },
            label: Some(name.into()),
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
        pipelines.layers = Layer::IN_ORDER.map(|layer| (layer, queue(layer))).into();
    }
}

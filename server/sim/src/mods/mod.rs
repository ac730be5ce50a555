//! Runs each mod of a match as a system.

mod briefing;
mod effects;

use std::sync::Arc;

use legion::SystemBuilder;
use myriad_mod::{Input, Output};
use myriad_protocol::{ModBoard, ModBoards, ModText, Strategic, Tick};
use myriad_sandbox::Mod;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use self::effects::Checked;
use crate::Command;
use crate::constants::MatchConstants;
use crate::module::{Installer, Outbox, Stage};
use crate::ships::Launch;
use crate::teams::Teams;

const MAX_STATE_BYTES: usize = 64 << 10;

/// By mod: the JSON that its last run handed back.
#[derive(Clone, Serialize, Deserialize)]
struct ModStates(Vec<Option<String>>);

/// What a run may read.
struct Scene<'a> {
    /// The mod's place among those of the match.
    index: usize,
    now: Tick,
    constants: &'a MatchConstants,
    view: &'a Strategic,
    teams: &'a Teams,
}

/// A match without mods gains nothing, so its saves and hashes are those of a game that has none.
pub(crate) fn install(installer: &mut Installer, mods: &[Arc<Mod>]) {
    if mods.is_empty() {
        return;
    }
    let boards = mods.iter().map(|it| ModBoard::new(it.manifest.title.clone()));
    installer.keep("mods.boards", ModBoards(boards.collect()));
    installer.keep("mods.states", ModStates(vec![None; mods.len()]));
    installer.publish::<ModBoards>();
    for (index, it) in mods.iter().enumerate() {
        installer.schedule.next_module();
        add_system(installer, index, it.clone());
    }
}

fn add_system(installer: &mut Installer, index: usize, it: Arc<Mod>) {
    let manifest = it.manifest.clone();
    let system = SystemBuilder::new(format!("mod.{}", manifest.name))
        .read_resource::<Tick>()
        .read_resource::<MatchConstants>()
        .read_resource::<Teams>()
        .write_resource::<Strategic>()
        .write_resource::<ModStates>()
        .write_resource::<ModBoards>()
        .write_resource::<Outbox<Command>>()
        .write_resource::<Outbox<Launch>>()
        .build(move |_, _, resources, ()| {
            let (now, constants, teams, view, states, boards, commands, launches) = resources;
            let (now, state, board) = (**now, &mut states.0[index], &mut boards.0[index]);
            if board.failure.is_some() || view.standing.outcome.is_some() {
                return;
            }
            let scene = Scene { index, now, constants, view, teams };
            match run(&it, &scene, state) {
                Ok(effects) => {
                    effects.show(board, now);
                    effects.launch(&scene, launches);
                    effects.apply(commands, &mut view.standing);
                }
                Err(why) => {
                    let failure = Some((now, ModText::lossy(&why)));
                    *board = ModBoard { failure, ..ModBoard::new(board.title.clone()) };
                }
            }
        });
    let entry = installer.add(stage(manifest.stage), system).every(manifest.period);
    manifest.after.iter().for_each(|system| _ = entry.after(system));
    manifest.before.iter().for_each(|system| _ = entry.before(system));
}

/// All of a run counts, or none of it. The error follows "switched off: ".
fn run(it: &Mod, scene: &Scene, state: &mut Option<String>) -> Result<Checked, String> {
    let nonsense = |why: &dyn std::fmt::Display| format!("its answer makes no sense: {why}");
    let remembered = state.as_deref().map(serde_json::from_str::<&RawValue>).transpose();
    let input = Input {
        rules: scene.constants.rules.table_of(it),
        state: remembered.map_err(|why| nonsense(&why))?,
        war: briefing::war(scene, &it.manifest.reads),
    };
    let input = serde_json::to_vec(&input).expect("plain data is JSON");
    let answer = it.run(&input).map_err(|failure| failure.to_string())?;
    let output: Output<&RawValue> =
        serde_json::from_slice(&answer).map_err(|why| nonsense(&why))?;
    if output.state.is_some_and(|state| state.get().len() > MAX_STATE_BYTES) {
        return Err(format!("its state is over {} KiB", MAX_STATE_BYTES >> 10));
    }
    let effects = Checked::new(output.effects, scene).map_err(|why| nonsense(&why))?;
    *state = output.state.map(|state| state.get().to_owned());
    Ok(effects)
}

fn stage(declared: myriad_sandbox::Stage) -> Stage {
    match declared {
        myriad_sandbox::Stage::Arrivals => Stage::Arrivals,
        myriad_sandbox::Stage::Planning => Stage::Planning,
        myriad_sandbox::Stage::Ships => Stage::Ships,
        myriad_sandbox::Stage::Planets => Stage::Planets,
        myriad_sandbox::Stage::Aftermath => Stage::Aftermath,
    }
}

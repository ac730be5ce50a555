//! What is written over the map: plates, fleets, the next wave and wormholes.

use glam::Vec3;
use myriad_protocol::{
    Fleet, FleetId, FleetTask, MoonUse, PlanetId, PlanetRole, Source, TeamId, Tick, Ticks,
};
use myriad_view::WarView;
use myriad_view::news::WormholeState;
use myriad_view::orders::{Convoys, commands, is_garrison};
use myriad_view::planet::plate::{PlateSize, age, level, size_from_afar, strengths, tags};
use myriad_view::planet::traffic::Traffic;
use myriad_view::words::{self, brief, counted};
use serde::Serialize;
use tsify::Tsify;

use crate::command::Look;
use crate::parts::{Phrase, Tone};
use crate::viewer::Play;

/// A fleet that goes further than this in a tick has crossed a wormhole.
const JUMP: f32 = 20.0;

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Marks {
    tick: Tick,
    /// By `PlanetId`.
    planets: Vec<PlanetMark>,
    fleets: Vec<FleetMark>,
    fronts: Vec<FrontMark>,
    wormholes: Vec<WormholeMark>,
    biggest_battle: Option<PlanetId>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct PlanetMark {
    owner: Option<TeamId>,
    is_seen: bool,
    is_own: bool,
    is_selected: bool,
    takes_orders: bool,
    capture: Option<CaptureMark>,
    rally: Option<PlanetId>,
    /// The most that its plate says from afar.
    #[tsify(type = r#""name" | "figures" | "full" | undefined"#)]
    from_afar: Option<&'static str>,
    /// What development and mods put after its name.
    level: String,
    tags: String,
    figures: Vec<Phrase>,
    /// Only a full plate has these three. An empty moon has no tone.
    moons: Vec<Option<Tone>>,
    /// Each from 0 to 1.
    stocks: Option<[f32; 3]>,
    notes: Vec<Phrase>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct CaptureMark {
    by: TeamId,
    percent: u8,
    is_stalled: bool,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FleetMark {
    id: FleetId,
    team: TeamId,
    name: String,
    strength: u32,
    /// Of its whole convoy.
    count: String,
    /// What is written over it unasked. Only one fleet of a convoy has it.
    label: Option<String>,
    is_own: bool,
    is_selected: bool,
    takes_orders: bool,
    is_holding: bool,
    stopped_at: Option<PlanetId>,
    /// Where it is at the marks' tick, and how far it goes in each further one.
    place: Vec3,
    step: Vec3,
    /// Its next stop, and those after it.
    route: Vec<PlanetId>,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct FrontMark {
    team: TeamId,
    gate: Vec3,
    planet: PlanetId,
    count: String,
    seconds_left: u32,
}

#[derive(Clone, PartialEq, Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
struct WormholeMark {
    mouths: [Vec3; 2],
    is_open: bool,
    label: String,
}

impl Marks {
    pub(super) fn of(play: &Play, look: Look) -> Self {
        let war = &play.war;
        let waves = war.state.next_wave.iter().zip(war.chart.outsider());
        let fronts = waves.flat_map(|(wave, team)| {
            wave.fronts.iter().map(move |front| FrontMark {
                team,
                gate: front.gate.as_vec3(),
                planet: front.planet,
                count: brief(front.might.strength),
                seconds_left: war.seconds_until(wave.arrives),
            })
        });
        let wormholes = war.state.wormholes.iter().map(|wormhole| WormholeMark {
            mouths: wormhole.mouths.map(|mouth| mouth.position.as_vec3()),
            is_open: wormhole.is_open(war.tick),
            label: WormholeState::of(war, wormhole).next_change(),
        });
        let (traffic, convoys) = (Traffic::of(war), Convoys::of(war));
        let planets = war.chart.planet_ids().map(|id| PlanetMark::of(play, &traffic, id, look));
        let fleets =
            war.state.fleets.iter().filter_map(|(&id, it)| FleetMark::of(play, &convoys, id, it));
        Self {
            tick: war.tick,
            planets: planets.collect(),
            fleets: fleets.collect(),
            fronts: fronts.collect(),
            wormholes: wormholes.collect(),
            biggest_battle: war.biggest_battle(),
        }
    }
}

impl PlanetMark {
    fn of(Play { war, selection, .. }: &Play, traffic: &Traffic, id: PlanetId, look: Look) -> Self {
        let (state, thing) = (war.state.planets[id.index()], Source::Planet(id));
        let mut figures = strengths(war, traffic, id);
        if let Some(age) = age(war, id, PlateSize::Figures) {
            let gap = if figures.is_empty() { "" } else { " " };
            figures.push((format!("{gap}{age}"), words::Tone::Quiet));
        }
        let moons = war.state.moons[id.index()].iter().map(|moon| match moon.holds {
            MoonUse::Empty => None,
            MoonUse::Site { .. } => Some(Tone::Quiet),
            MoonUse::Building { kind, .. } => {
                Some(words::Tone::from(war.chart.building_type(kind).kind).into())
            }
        });
        let fullness = |stock: u32| (stock as f32 / war.chart.storage.max(1) as f32).min(1.0);
        Self {
            owner: state.owner,
            is_seen: war.state.sees(id),
            is_own: war.owns(id),
            is_selected: selection.has(thing),
            takes_orders: commands(war, thing),
            capture: (state.capture).map(|it| CaptureMark {
                by: it.by,
                percent: it.percent,
                is_stalled: it.stalled,
            }),
            rally: state.rally.filter(|_| war.owns(id)),
            from_afar: size_from_afar(war, traffic, id, look.planets_in_view).map(
                |size| match size {
                    PlateSize::Name => "name",
                    PlateSize::Figures => "figures",
                    PlateSize::Full => "full",
                },
            ),
            level: level(war, id),
            tags: tags(war, id),
            figures: figures.into_iter().map(Phrase::from).collect(),
            moons: moons.collect(),
            stocks: (war.state.knows_stocks(&war.chart, id))
                .then(|| war.state.stocks[id.index()].map(fullness)),
            notes: notes(war, id),
        }
    }
}

/// A planet's role, and what wildlife does for it.
fn notes(war: &WarView, planet: PlanetId) -> Vec<Phrase> {
    let (role, life) =
        (war.state.planets[planet.index()].role, war.state.wildlife.zones[planet.index()]);
    let notes = [
        (role != PlanetRole::Auto && war.owns(planet))
            .then(|| Phrase::new(format!("{role:?}"), Tone::Warning)),
        (life.bloom > 0).then(|| Phrase::new(format!("Spores +{}%", life.bloom), Tone::Good)),
        (life.hunters > 0).then(|| Phrase::new(counted(life.hunters.into(), "hunter"), Tone::Bad)),
    ];
    notes.into_iter().flatten().collect()
}

impl FleetMark {
    fn of(
        Play { war, selection, .. }: &Play,
        convoys: &Convoys,
        id: FleetId,
        fleet: &Fleet,
    ) -> Option<Self> {
        let is_selected = selection.has(Source::Fleet(id));
        let convoy = convoys.with(fleet).filter(|_| is_selected || !is_garrison(war, fleet))?;
        let place = fleet.position(&war.chart, war.tick.into());
        let step = fleet.position(&war.chart, (war.tick + Ticks(1)).into()) - place;
        Some(Self {
            id,
            team: fleet.team,
            name: convoy.leader().1.name(),
            strength: fleet.might.strength,
            count: brief(convoy.might().strength),
            label: convoy.count_on(id).map(brief),
            is_own: Some(fleet.team) == war.team,
            is_selected,
            takes_orders: commands(war, Source::Fleet(id)),
            is_holding: fleet.task == FleetTask::Holding,
            stopped_at: fleet.stopped_at(),
            place,
            step: if step.length() < JUMP { step } else { Vec3::ZERO },
            route: [fleet.next].into_iter().chain(fleet.onward.iter().copied()).collect(),
        })
    }
}

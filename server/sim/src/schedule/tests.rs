//! The schedule's promises, shown on toy systems.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

use legion::SystemBuilder;

use super::*;

type Log = Vec<&'static str>;

fn logger(name: &'static str) -> impl ParallelRunnable {
    SystemBuilder::new(name).write_resource::<Log>().build(move |_, _, log, _| log.push(name))
}

fn build(builder: ScheduleBuilder) -> Result<Schedule, ScheduleError> {
    builder.build(&Arc::new(Threads::new(2)))
}

fn error_of(builder: ScheduleBuilder) -> String {
    build(builder).err().expect("the schedule should be refused").to_string()
}

fn run(builder: ScheduleBuilder, resources: &mut Resources, ticks: u32) {
    let (mut schedule, mut world) = (build(builder).unwrap(), World::default());
    (0..ticks).for_each(|tick| schedule.run(Tick(tick), &mut world, resources));
}

#[test]
fn the_order_comes_from_stages_and_declarations_not_from_registration() {
    let (mut builder, mut resources) = (ScheduleBuilder::default(), Resources::default());
    builder.add(Stage::Planets, logger("tax")).every(Ticks(2));
    builder.add(Stage::Ships, logger("shoot")).after("aim");
    builder.add(Stage::Ships, logger("aim"));
    resources.insert(Log::new());
    run(builder, &mut resources, 2);
    assert_eq!(*resources.get::<Log>().unwrap(), ["aim", "shoot", "tax", "aim", "shoot"]);
}

#[test]
fn modules_that_conflict_run_as_they_were_installed_unless_one_says_otherwise() {
    let (mut builder, mut resources) = (ScheduleBuilder::default(), Resources::default());
    builder.add(Stage::Ships, logger("shoot"));
    builder.next_module();
    builder.add(Stage::Ships, logger("graze"));
    builder.next_module();
    builder.add(Stage::Ships, logger("jam")).before("shoot");
    resources.insert(Log::new());
    run(builder, &mut resources, 1);
    assert_eq!(*resources.get::<Log>().unwrap(), ["jam", "shoot", "graze"]);
}

#[test]
fn a_cycle_is_refused_with_its_systems() {
    let mut builder = ScheduleBuilder::default();
    builder.add(Stage::Ships, logger("aim")).after("reload");
    builder.add(Stage::Ships, logger("shoot")).after("aim");
    builder.add(Stage::Ships, logger("reload")).after("shoot");
    assert!(error_of(builder).ends_with("cycle: aim after reload after shoot after aim"));
}

#[test]
fn following_a_later_stage_is_a_cycle_too() {
    let mut builder = ScheduleBuilder::default();
    builder.add(Stage::Ships, logger("aim")).after("tax");
    builder.add(Stage::Planets, logger("tax"));
    assert!(error_of(builder).ends_with("cycle: aim after tax after aim"));
}

#[test]
fn unordered_writers_are_refused_by_name() {
    let mut builder = ScheduleBuilder::default();
    builder.add(Stage::Ships, logger("aim"));
    builder.add(Stage::Ships, logger("shoot"));
    assert!(error_of(builder).starts_with("aim and shoot use the same data"));
}

#[test]
fn an_unordered_reader_and_writer_of_a_component_are_refused() {
    let mut builder = ScheduleBuilder::default();
    builder.add(
        Stage::Ships,
        SystemBuilder::new("look").read_component::<u8>().build(|_, _, _, _| {}),
    );
    builder.add(
        Stage::Ships,
        SystemBuilder::new("move").write_component::<u8>().build(|_, _, _, _| {}),
    );
    assert!(error_of(builder).starts_with("look and move use the same data"));
}

#[test]
fn a_misspelt_predecessor_is_refused() {
    let mut builder = ScheduleBuilder::default();
    builder.add(Stage::Ships, logger("shoot")).after("aym");
    assert_eq!(
        error_of(builder),
        "shoot is to run before or after aym, but there is no such system"
    );
}

#[test]
fn disjoint_systems_run_at_the_same_time() {
    /// Each side waits to hear from the other, which it cannot if they run in turn.
    struct Side<const N: u8> {
        tell: Sender<()>,
        hear: Receiver<()>,
        met: bool,
    }
    fn meet<const N: u8>(name: &'static str) -> impl ParallelRunnable {
        let system = SystemBuilder::new(name).write_resource::<std::sync::Mutex<Side<N>>>();
        system.build(|_, _, side, _| {
            let side = side.get_mut().unwrap();
            side.tell.send(()).unwrap();
            side.met = side.hear.recv_timeout(Duration::from_secs(30)).is_ok();
        })
    }
    let (mut builder, mut resources) = (ScheduleBuilder::default(), Resources::default());
    let [(to_a, at_a), (to_b, at_b)] = [channel(), channel()];
    resources.insert(std::sync::Mutex::new(Side::<0> { tell: to_b, hear: at_a, met: false }));
    resources.insert(std::sync::Mutex::new(Side::<1> { tell: to_a, hear: at_b, met: false }));
    builder.add(Stage::Ships, meet::<0>("a"));
    builder.add(Stage::Ships, meet::<1>("b"));
    run(builder, &mut resources, 1);
    assert!(resources.get::<std::sync::Mutex<Side<0>>>().unwrap().lock().unwrap().met);
    assert!(resources.get::<std::sync::Mutex<Side<1>>>().unwrap().lock().unwrap().met);
}

#[test]
fn an_event_is_read_on_the_next_tick_and_only_then() {
    let (mut builder, mut resources) = (ScheduleBuilder::default(), Resources::default());
    builder.add_event::<u32>(&mut resources);
    resources.insert(Vec::<Vec<u32>>::new());
    let mut tick = 0;
    let sender =
        SystemBuilder::new("send").write_resource::<Outbox<u32>>().build(move |_, _, out, _| {
            if tick != 1 {
                out.send(tick);
            }
            tick += 1;
        });
    let reader = SystemBuilder::new("read")
        .read_resource::<Inbox<u32>>()
        .write_resource::<Vec<Vec<u32>>>()
        .build(|_, _, (inbox, seen), _| seen.push(inbox.iter().copied().collect()));
    builder.add(Stage::Arrivals, sender);
    builder.add(Stage::Aftermath, reader);
    run(builder, &mut resources, 4);
    assert_eq!(*resources.get::<Vec<Vec<u32>>>().unwrap(), [vec![], vec![0], vec![], vec![2]]);
}

//! Derives the order of the systems, and refuses one that their declarations leave open.

use super::Entry;

/// Declarations from which no one order follows.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum ScheduleError {
    #[error("systems wait for each other in a cycle: {}", .0.join(" after "))]
    Cycle(Vec<String>),
    #[error(
        "{0} and {1} use the same data and at least one writes it, but neither follows the \
         other; declare one `after` the other"
    )]
    Unordered(String, String),
    #[error(
        "{system} is to run before or after {}, but there is no such system",
        .missing.escape_debug()
    )]
    Unknown { system: String, missing: String },
    #[error("two systems are named {0}")]
    Duplicate(String),
}

/// Batches to run one after another. No system in a batch writes what another in it uses.
pub(super) fn into_batches(entries: Vec<Entry>) -> Result<Vec<Vec<Entry>>, ScheduleError> {
    let mut before = predecessors(&entries)?;
    order_conflicts(&entries, &mut before)?;
    let mut levels = vec![None; entries.len()];
    for entry in 0..entries.len() {
        level_of(entry, &before, &mut levels, &mut Vec::new()).map_err(|cycle| {
            ScheduleError::Cycle(cycle.iter().map(|&index| entries[index].name.clone()).collect())
        })?;
    }
    let mut batches: Vec<Vec<Entry>> = Vec::new();
    for (entry, level) in entries.into_iter().zip(levels.into_iter().flatten()) {
        batches.resize_with(batches.len().max(level + 1), Vec::new);
        batches[level].push(entry);
    }
    Ok(batches)
}

/// Within a module, systems that conflict must have an order. Modules cannot know of each other, so
/// between them the one that was installed first goes first.
fn order_conflicts(entries: &[Entry], before: &mut [Vec<usize>]) -> Result<(), ScheduleError> {
    let pairs = (0..entries.len()).flat_map(|b| (0..b).map(move |a| (a, b)));
    let mut pairs: Vec<_> = pairs.filter(|&(a, b)| conflict(&entries[a], &entries[b])).collect();
    pairs.sort_by_key(|&(a, b)| entries[a].module != entries[b].module);
    for (a, b) in pairs {
        if ancestors(a, before)[b] || ancestors(b, before)[a] {
            continue;
        }
        if entries[a].module == entries[b].module {
            return Err(ScheduleError::Unordered(entries[a].name.clone(), entries[b].name.clone()));
        }
        before[b].push(a);
    }
    Ok(())
}

/// For each system, those that it follows by name and all those of earlier stages.
fn predecessors(entries: &[Entry]) -> Result<Vec<Vec<usize>>, ScheduleError> {
    let find = |name: &str| entries.iter().position(|entry| entry.name == name);
    let of = |(index, entry): (usize, &Entry)| {
        if find(&entry.name) != Some(index) {
            return Err(ScheduleError::Duplicate(entry.name.clone()));
        }
        if let Some(name) =
            entry.after.iter().chain(&entry.before).find(|name| find(name).is_none())
        {
            return Err(ScheduleError::Unknown {
                system: entry.name.clone(),
                missing: name.clone(),
            });
        }
        let is_earlier = |other: &Entry| {
            other.stage < entry.stage
                || entry.after.contains(&other.name)
                || other.before.contains(&entry.name)
        };
        Ok((0..entries.len()).filter(|&other| is_earlier(&entries[other])).collect())
    };
    entries.iter().enumerate().map(of).collect()
}

/// The length of the longest chain before `entry`, or the cycle that there is instead.
fn level_of(
    entry: usize,
    before: &[Vec<usize>],
    levels: &mut [Option<usize>],
    path: &mut Vec<usize>,
) -> Result<usize, Vec<usize>> {
    if let Some(level) = levels[entry] {
        return Ok(level);
    }
    if let Some(start) = path.iter().position(|&visited| visited == entry) {
        return Err([&path[start..], &[entry]].concat());
    }
    path.push(entry);
    let mut level = 0;
    for &earlier in &before[entry] {
        level = level.max(level_of(earlier, before, levels, path)? + 1);
    }
    path.pop();
    levels[entry] = Some(level);
    Ok(level)
}

fn ancestors(entry: usize, before: &[Vec<usize>]) -> Vec<bool> {
    let (mut found, mut frontier) = (vec![false; before.len()], before[entry].clone());
    while let Some(earlier) = frontier.pop() {
        if !std::mem::replace(&mut found[earlier], true) {
            frontier.extend(&before[earlier]);
        }
    }
    found
}

fn conflict(a: &Entry, b: &Entry) -> bool {
    let writes_what_other_uses = |writer: &Entry, other: &Entry| {
        let (resources, components) = writer.system.writes();
        [other.system.reads(), other.system.writes()].iter().any(|used| {
            resources.iter().any(|resource| used.0.contains(resource))
                || components.iter().any(|component| used.1.contains(component))
        })
    };
    writes_what_other_uses(a, b) || writes_what_other_uses(b, a)
}

//! Derives the order of the systems, and refuses one that their declarations leave open.

use super::Entry;

#[derive(Debug, PartialEq, thiserror::Error)]
pub(crate) enum ScheduleError {
    #[error("systems wait for each other in a cycle: {}", .0.join(" after "))]
    Cycle(Vec<String>),
    #[error(
        "{0} and {1} use the same data and at least one writes it, but neither follows the \
         other; declare one `after` the other"
    )]
    Unordered(String, String),
    #[error("{system} is to follow {missing}, but there is no such system")]
    Unknown { system: String, missing: String },
    #[error("two systems are named {0}")]
    Duplicate(String),
}

/// Batches to run one after another. No system in a batch writes what another in it uses.
pub(super) fn into_batches(entries: Vec<Entry>) -> Result<Vec<Vec<Entry>>, ScheduleError> {
    let before = predecessors(&entries)?;
    let mut levels = vec![None; entries.len()];
    for entry in 0..entries.len() {
        level_of(entry, &before, &mut levels, &mut Vec::new()).map_err(|cycle| {
            ScheduleError::Cycle(cycle.iter().map(|&index| entries[index].name.clone()).collect())
        })?;
    }
    let ancestors: Vec<_> = (0..entries.len()).map(|entry| ancestors(entry, &before)).collect();
    for (b, second) in entries.iter().enumerate() {
        for (a, first) in entries[..b].iter().enumerate() {
            if !ancestors[a][b] && !ancestors[b][a] && conflict(first, second) {
                return Err(ScheduleError::Unordered(first.name.clone(), second.name.clone()));
            }
        }
    }
    let mut batches: Vec<Vec<Entry>> = Vec::new();
    for (entry, level) in entries.into_iter().zip(levels.into_iter().flatten()) {
        batches.resize_with(batches.len().max(level + 1), Vec::new);
        batches[level].push(entry);
    }
    Ok(batches)
}

/// For each system, those that it names and all those of earlier stages.
fn predecessors(entries: &[Entry]) -> Result<Vec<Vec<usize>>, ScheduleError> {
    let find = |name: &str| entries.iter().position(|entry| entry.name == name);
    let of = |(index, entry): (usize, &Entry)| {
        if find(&entry.name) != Some(index) {
            return Err(ScheduleError::Duplicate(entry.name.clone()));
        }
        let named = entry.after.iter().map(|&name| {
            let system = entry.name.clone();
            find(name).ok_or(ScheduleError::Unknown { system, missing: name.to_owned() })
        });
        let earlier = (0..entries.len()).filter(|&other| entries[other].stage < entry.stage);
        named.chain(earlier.map(Ok)).collect()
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

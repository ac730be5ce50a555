//! Dependencies run one way: among the crates, and among the top-level modules of each.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

/// A client's only way to the server's code. What lies behind it does not count as the client's.
const LOCAL: &str = "client/local";

/// What each top-level module names.
type Uses = BTreeMap<String, BTreeSet<String>>;

/// The folder of each crate that has sources, as the workspace lists them.
fn crates() -> Vec<String> {
    let members = manifest(".")["workspace"]["members"].clone().try_into::<Vec<String>>().unwrap();
    members.into_iter().filter(|folder| root().join(folder).join("src").is_dir()).collect()
}

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn manifest(folder: &str) -> toml::Table {
    fs::read_to_string(root().join(folder).join("Cargo.toml")).unwrap().parse().unwrap()
}

fn sources(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    entries
        .flat_map(|path| if path.is_dir() { sources(&path) } else { vec![path] })
        .filter(|path| path.extension().is_some_and(|extension| extension == "rs"))
        .filter(|path| !path.ends_with("tests.rs") && !path.ends_with("golden.rs"))
        .collect()
}

/// Without comments and unit tests, which may name anything.
fn code(file: &Path) -> String {
    let text = fs::read_to_string(file).unwrap();
    let product = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    product.lines().filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|w| !w.is_empty())
}

/// The first name of the path that `text` begins with, or of each in a `{group}`.
fn first_names(text: &str) -> Vec<&str> {
    let mut depth = 0;
    let mut starts = vec![0];
    for (at, letter) in text.char_indices() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        match (depth, letter) {
            (0, _) => break,
            (1, ',') if !text[at + 1..].trim_start().starts_with('}') => starts.push(at),
            _ => {}
        }
    }
    starts.into_iter().filter_map(|start| words(&text[start..]).next()).collect()
}

fn uses(folder: &str) -> Uses {
    let source = &root().join(folder).join("src");
    let root = fs::read_to_string(source.join("lib.rs")).unwrap_or_default();
    let mut homes = BTreeMap::new();
    for import in root.split("pub use ").skip(1) {
        let mut path = words(import.split(';').next().unwrap());
        let module = path.next().unwrap();
        homes.extend(path.map(|item| (item, module)));
    }
    let mut uses = Uses::new();
    for file in sources(source) {
        let top = Path::new(file.strip_prefix(source).unwrap().iter().next().unwrap());
        let module = top.file_stem().unwrap().to_str().unwrap().to_owned();
        let code = code(&file);
        let named = code.split("crate::").skip(1).flat_map(first_names);
        let named = named.map(|name| homes.get(name).unwrap_or(&name).to_string());
        let others = named.filter(|name| *name != module);
        uses.entry(module.clone()).or_default().extend(others);
    }
    uses
}

/// Removes modules that are at the top or the bottom, until only those in cycles are left.
fn knot(mut uses: Uses) -> Uses {
    loop {
        let before = uses.clone();
        uses.values_mut().for_each(|used| used.retain(|name| before.contains_key(name)));
        uses.retain(|name, used| !used.is_empty() && before.values().any(|by| by.contains(name)));
        if uses == before {
            return uses;
        }
    }
}

#[test]
fn no_modules_depend_on_each_other() {
    for folder in crates() {
        assert_eq!(knot(uses(&folder)), Uses::new(), "in {folder}");
    }
}

/// All that the crate in `folder` links, as far as the workspace's own manifests say. Its own crates
/// are named by their folders.
fn linked(folder: &str) -> BTreeSet<String> {
    let (workspace, own) = (manifest("."), manifest(folder));
    let targets =
        own.get("target").and_then(toml::Value::as_table).into_iter().flat_map(|it| it.values());
    let tables = targets.filter_map(|it| it.get("dependencies")).chain(own.get("dependencies"));
    let mut linked = BTreeSet::new();
    for (name, _) in tables.flat_map(|table| table.as_table().unwrap()) {
        match workspace["workspace"]["dependencies"]
            .get(name)
            .and_then(|it| it.get("path")?.as_str())
        {
            Some(LOCAL) => {}
            Some(path) => linked.extend(self::linked(path).into_iter().chain([path.into()])),
            None => drop(linked.insert(name.clone())),
        }
    }
    linked
}

#[test]
fn each_crate_lacks_what_it_must_not_know() {
    let all_in = |top| crates().into_iter().filter(move |folder| folder.starts_with(top));
    let lacks = |folder: &str, strangers: &[&str]| {
        let is_stranger = |name: &String| strangers.iter().any(|it| name.starts_with(it));
        assert_eq!(linked(folder).into_iter().find(is_stranger), None, "in {folder}");
    };
    all_in("protocol").for_each(|folder| lacks(&folder, &["client", "server", "bevy", "legion"]));
    for folder in all_in("server") {
        // A broadcast is a client of its source.
        let is_broadcast = ["server", "server/broadcast"].contains(&folder.as_str());
        let clients = linked(&folder).into_iter().filter(|it| it.starts_with("client"));
        assert!(clients.eq(is_broadcast.then_some("client/session")), "in {folder}");
        lacks(&folder, &["bevy"]);
    }
    all_in("client").filter(|it| it != LOCAL).for_each(|folder| lacks(&folder, &["server"]));
    lacks("protocol", &["platform", "tokio", "quinn"]);
    lacks("server/sim", &["server/feed", "server/host", "server/store", "tokio", "quinn"]);
    lacks("server/feed", &["server/sim", "server/host", "server/store", "tokio", "quinn"]);
    lacks("server/hub", &["server/sim", "server/feed", "server/host", "server/store"]);
    lacks("protocol/relay", &["platform", "tokio", "quinn"]);
    lacks("server/store", &["server/host", "quinn"]);
    lacks("server/host", &["quinn", "socket2"]);
    lacks("server/lockstep", &["quinn", "socket2"]);
    lacks("server/sandbox", &["server", "legion", "tokio"]);
    all_in("mods").for_each(|folder| lacks(&folder, &["client", "server", "protocol"]));
    lacks("client/view", &["client/session", "platform", "bevy", "egui", "tokio"]);
    assert!(linked("server").contains("legion"), "a dependency's dependencies count");
}

#[test]
fn only_the_presets_name_the_built_in_modules() {
    let mut uses = uses("server/sim");
    uses.retain(|_, used| used.contains("modules"));
    assert_eq!(Vec::from_iter(uses.keys()), ["presets"]);
}

#[test]
fn a_cycle_is_found() {
    // The feeds use the audiences, which use zones.
    let mut uses = uses("server/feed");
    uses.get_mut("zone").unwrap().insert("feeds".into());
    let knot = knot(uses);
    assert!(knot["feeds"].contains("audiences") && knot["audience"].contains("zone"), "{knot:?}");
}

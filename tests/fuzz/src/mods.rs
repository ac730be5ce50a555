//! Mods: their WebAssembly, with the manifest and the answer inside, loaded and then played with.

use myriad_sim::{MatchSetup, Rules, Simulation};

use crate::Subject;

pub const SUBJECT: Subject = Subject { name: "mods", examples, exercise };

const MANIFEST: &str = r#"abi = 1
name = "trial"
title = "Trial"
description = "A test's."
stage = "aftermath"
period = 2
reads = ["planets", "teams", "fleets"]
rules = { points = 3 }
changes = { galaxy = { planets_per_team = 6 } }
"#;

/// Code that damage can turn into a trap, an endless loop or a greed for memory.
const WORK: &str = "(local $at i32)
    (drop (memory.grow (i32.const 1)))
    (loop $copy
        (i32.store offset=8192 (local.get $at)
            (i32.div_u (i32.load offset=4096 (local.get $at)) (i32.const 3)))
        (local.tee $at (i32.add (local.get $at) (i32.const 4)))
        (br_if $copy (i32.lt_u (i32.const 400))))";

fn exercise(input: &[u8]) -> bool {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, input).unwrap();
    let rules = Rules::preset("skirmish").unwrap().with_mod(file.path());
    let setup = rules.and_then(|rules| MatchSetup::new(rules, 2, 1));
    let Ok(mut sim) = setup.and_then(|setup| Simulation::new(&setup, 1)) else { return false };
    (0..6).for_each(|_| sim.step());
    let restored = Simulation::restore(&sim.checkpoint().to_bytes(), 1).unwrap();
    assert_eq!(restored.mod_boards(), sim.mod_boards());
    sim.mod_boards().iter().all(|board| board.failure.is_none())
}

fn examples() -> Vec<Vec<u8>> {
    let effects = [
        r#""scores":[1,2],"notices":["Hi"],"marks":[{"planet":1,"label":"Hill"}]"#,
        r#""commands":[{"reinforce":{"team":1,"planet":1,"ship":"frigate","count":5}}]"#,
        r#""commands":[{"defeat":{"team":0}}],"ending":{"winners":[1],"reason":"Won"}"#,
    ];
    let assemble = |effects| {
        let answer = format!(r#"{{"state":[1],"effects":{{{effects}}}}}"#);
        let module = format!(
            r#"(module (@custom "myriad" {MANIFEST:?})
                (memory (export "memory") 2) (data (i32.const 0) {answer:?})
                (func (export "myriad_input") (param i32) (result i32) i32.const 4096)
                (func (export "myriad_run") (result i64) {WORK} i64.const {}))"#,
            answer.len()
        );
        wat::parse_str(module).unwrap()
    };
    effects.map(assemble).into()
}

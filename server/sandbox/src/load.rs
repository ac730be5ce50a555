//! Checks and compiles a mod, without running any of it.

use std::fs::File;
use std::path::Path;
use std::{fmt, io};

use myriad_protocol::control::Text;
use myriad_protocol::limits::{MAX_MOD_BYTES, read_within};
use wasmi::{CompilationMode, Config, Engine, ExternType, Module, ValType};

use crate::Manifest;

pub(crate) const MEMORY: &str = "memory";
pub(crate) const INPUT: &str = "myriad_input";
pub(crate) const RUN: &str = "myriad_run";
const SECTION: &str = "myriad";

/// A mod that is ready to run. Two are equal if their files are.
pub struct Mod {
    pub manifest: Manifest,
    wasm: Vec<u8>,
    pub(crate) module: Module,
}

/// Follows "cannot load FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum LoadError {
    #[error(transparent)]
    Unreadable(#[from] io::Error),
    #[error("it is not WebAssembly; name the .wasm file that the mod's build has made")]
    NotWasm,
    #[error("its WebAssembly is damaged, or uses what mods may not ({0})")]
    Invalid(Text),
    #[error(
        "it imports `{0}`, and a mod can import nothing; build it for wasm32-unknown-unknown, \
         with no library that needs files, a clock or JavaScript"
    )]
    Imports(Text),
    #[error("it is not a Myriad mod: it has no section `{SECTION}` with a manifest")]
    NoManifest,
    #[error("its manifest is wrong: {0}")]
    Manifest(Text),
    #[error("it does not export {0}")]
    NoExport(&'static str),
}

impl Mod {
    pub fn open(path: &Path) -> Result<Self, LoadError> {
        Self::read(File::open(path)?)
    }

    pub fn read(source: impl io::Read) -> Result<Self, LoadError> {
        let wasm = read_within(source, MAX_MOD_BYTES)?;
        if !wasm.starts_with(b"\0asm") {
            return Err(LoadError::NotWasm);
        }
        let mut config = Config::default();
        // Lazy compilation is paid for in fuel, so the same run would cost more the first time.
        config.consume_fuel(true).compilation_mode(CompilationMode::Eager);
        let engine = Engine::new(&config);
        // Otherwise wasmi's translator meets each operator before its validator does.
        let module = Module::validate(&engine, &wasm)
            .and_then(|()| Module::new(&engine, &wasm))
            .map_err(|why| LoadError::Invalid(Text::lossy(&why.to_string())))?;
        if let Some(import) = module.imports().next() {
            let name = format!("{}.{}", import.module(), import.name());
            return Err(LoadError::Imports(Text::lossy(&name)));
        }
        let section = module.custom_sections().find(|section| section.name() == SECTION);
        let manifest = Manifest::read(section.ok_or(LoadError::NoManifest)?.data());
        let manifest = manifest.map_err(LoadError::Manifest)?;
        check_exports(&module)?;
        Ok(Self { manifest, wasm, module })
    }

    pub fn wasm(&self) -> &[u8] {
        &self.wasm
    }
}

fn check_exports(module: &Module) -> Result<(), LoadError> {
    let has = |name, params: &[ValType], result| {
        matches!(module.get_export(name),
            Some(ExternType::Func(it)) if it.params() == params && it.results() == [result])
    };
    let exports = [
        (matches!(module.get_export(MEMORY), Some(ExternType::Memory(_))), "`memory`"),
        (has(INPUT, &[ValType::I32], ValType::I32), "`myriad_input(i32) -> i32`"),
        (has(RUN, &[], ValType::I64), "`myriad_run() -> i64`"),
    ];
    exports.into_iter().find(|it| !it.0).map_or(Ok(()), |(_, name)| Err(LoadError::NoExport(name)))
}

impl PartialEq for Mod {
    fn eq(&self, other: &Self) -> bool {
        self.wasm == other.wasm
    }
}

impl Eq for Mod {}

impl fmt::Debug for Mod {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_tuple("Mod").field(&self.manifest.name).finish()
    }
}

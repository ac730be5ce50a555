//! One run of a mod: bytes in, bytes out.

use wasmi::errors::{ErrorKind, InstantiationError};
use wasmi::{Instance, Memory, Store, StoreLimits, StoreLimitsBuilder, TrapCode};

use crate::Mod;
use crate::load::{INPUT, MEMORY, RUN};

/// A unit of fuel is about one instruction. A mod that runs seldom may use more at a time.
const FUEL_PER_TICK: u64 = 2_000_000;
const MOST_FUEL: u64 = 30 * FUEL_PER_TICK;
const MEMORY_BYTES: usize = 32 << 20;
const TABLE_ELEMENTS: usize = 65_536;
const MAX_OUTPUT_BYTES: usize = 256 << 10;
/// An export that a mod may have, which tells why it has trapped.
const PANIC: &str = "myriad_panic";

/// Why a run gave nothing. It is the same on every machine.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("it ran out of its {0} units of fuel")]
    Fuel(u64),
    #[error("it wanted over {} MiB of memory", MEMORY_BYTES >> 20)]
    Memory,
    #[error("its answer was over {} KiB", MAX_OUTPUT_BYTES >> 10)]
    TooLong,
    #[error("it pointed outside its memory")]
    Pointer,
    #[error("it {0}")]
    Panic(String),
    #[error("it trapped ({0})")]
    Trap(String),
}

struct Run {
    store: Store<StoreLimits>,
    instance: Instance,
    memory: Memory,
    fuel: u64,
}

impl Mod {
    pub fn run(&self, input: &[u8]) -> Result<Vec<u8>, Failure> {
        let mut run = Run::begin(self)?;
        run.write(input)?;
        run.call(RUN).map_err(|failure| match failure {
            Failure::Trap(_) => run.panic_message().map_or(failure, Failure::Panic),
            other => other,
        })
    }
}

impl Run {
    fn begin(Mod { manifest, module, .. }: &Mod) -> Result<Self, Failure> {
        let limits = (StoreLimitsBuilder::new().memories(1).memory_size(MEMORY_BYTES))
            .tables(4)
            .table_elements(TABLE_ELEMENTS)
            .trap_on_grow_failure(true);
        let mut store = Store::new(module.engine(), limits.build());
        store.limiter(|limits| limits);
        let fuel = (FUEL_PER_TICK * u64::from(manifest.period.0)).min(MOST_FUEL);
        store.set_fuel(fuel).expect("the engine counts fuel");
        let instance = Instance::new(&mut store, module, &[]).map_err(|why| blame(&why, fuel))?;
        let memory = instance.get_memory(&store, MEMORY).expect("loading checked the exports");
        Ok(Self { store, instance, memory, fuel })
    }

    fn write(&mut self, input: &[u8]) -> Result<(), Failure> {
        let address = (self.instance.get_typed_func::<u32, u32>(&self.store, INPUT))
            .and_then(|make_room| make_room.call(&mut self.store, input.len() as u32))
            .map_err(|why| blame(&why, self.fuel))?;
        self.memory.write(&mut self.store, address as usize, input).or(Err(Failure::Pointer))
    }

    /// The export gives the address of its answer in the upper half, and the length in the lower.
    fn call(&mut self, export: &str) -> Result<Vec<u8>, Failure> {
        let span = (self.instance.get_typed_func::<(), u64>(&self.store, export))
            .and_then(|function| function.call(&mut self.store, ()))
            .map_err(|why| blame(&why, self.fuel))?;
        let (address, length) = ((span >> 32) as usize, span as u32 as usize);
        if length > MAX_OUTPUT_BYTES {
            return Err(Failure::TooLong);
        }
        let answer = self.memory.data(&self.store).get(address..).and_then(|it| it.get(..length));
        answer.map(<[u8]>::to_vec).ok_or(Failure::Pointer)
    }

    fn panic_message(&mut self) -> Option<String> {
        let message = self.call(PANIC).ok().filter(|message| !message.is_empty())?;
        Some(String::from_utf8_lossy(&message).into_owned())
    }
}

fn blame(error: &wasmi::Error, fuel: u64) -> Failure {
    match (error.as_trap_code(), error.kind()) {
        (Some(TrapCode::OutOfFuel), _) => Failure::Fuel(fuel),
        (Some(TrapCode::GrowthOperationLimited), _)
        | (_, ErrorKind::Instantiation(InstantiationError::FailedToInstantiateMemory(_))) => {
            Failure::Memory
        }
        _ => Failure::Trap(error.to_string()),
    }
}

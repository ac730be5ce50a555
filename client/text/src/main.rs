//! The `myriad-text` program.

fn main() -> std::process::ExitCode {
    myriad_text::main()
}

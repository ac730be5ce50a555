//! How all of Myriad's programs read their flags and `MYRIAD_*` variables.

mod path;
mod variables;

use std::any::TypeId;
use std::env;
use std::io::{self, Write};
use std::path::PathBuf;

use clap::builder::{OsStringValueParser, StringValueParser, TypedValueParser};
use clap::error::{ContextKind, ContextValue};
use clap::{Arg, ArgMatches, Command, Parser};
use myriad_protocol::lockstep::PROGRAM_PREFIX;

pub use self::path::{PathError, path, path_from};
pub use self::variables::{UnknownVariable, VARIABLES, unknown_variables, variables_of};

/// The value name of a `String` that is a path, unless it names something built in, or a program.
pub const NAME_OR_FILE: &str = "NAME_OR_FILE";

/// Reads the process's arguments and names its unknown variables. A mistake ends it, with code 2.
pub fn parse<P: Parser>() -> (P, ArgMatches) {
    // Every program begins here.
    crate::machine::sharpen_timers();
    let command = prepare(P::command());
    for unknown in unknown_variables(&command) {
        writeln!(io::stderr(), "warning: {unknown}").ok();
    }
    let matches = command.try_get_matches().unwrap_or_else(|error| exit(error));
    (P::from_arg_matches(&matches).unwrap_or_else(|error| error.exit()), matches)
}

/// Has `command` and its subcommands read every path with [`path`], and skip empty variables.
pub fn prepare(command: Command) -> Command {
    command.mut_args(|arg| read_as_path(skip_empty_variable(arg))).mut_subcommands(prepare)
}

pub fn takes_path(arg: &Arg) -> bool {
    arg.get_value_parser().type_id() == TypeId::of::<PathBuf>() || takes_name_or_file(arg)
}

/// Ends the process as clap does, with a tip if an env file has put something around the value.
pub fn exit(mut error: clap::Error) -> ! {
    if let Some(ContextValue::String(value)) = error.get(ContextKind::InvalidValue) {
        let tip = match value {
            _ if value.ends_with('\r') => {
                "the value ends with a carriage return; save the file that sets it with LF line \
                 endings"
            }
            _ if value.starts_with(['"', '\'']) => "the quotes are part of the value; remove them",
            _ => error.exit(),
        };
        // On a terminal, a carriage return would wipe out the start of the message.
        let shown = ContextValue::String(value.replace('\r', "\\r"));
        error.insert(ContextKind::InvalidValue, shown);
        error.insert(ContextKind::Suggested, ContextValue::StyledStrs(vec![tip.into()]));
    }
    error.exit()
}

fn takes_name_or_file(arg: &Arg) -> bool {
    arg.get_value_names().is_some_and(|names| names == [NAME_OR_FILE])
}

fn read_as_path(arg: Arg) -> Arg {
    if takes_name_or_file(&arg) {
        let read = |typed: String| match typed.starts_with(PROGRAM_PREFIX) {
            true => Ok(typed),
            false => path(typed).map(|path| path.display().to_string()),
        };
        arg.value_parser(StringValueParser::new().try_map(read))
    } else if takes_path(&arg) {
        arg.value_parser(OsStringValueParser::new().try_map(path))
    } else {
        arg
    }
}

/// Compose files and units write `NAME=` or `NAME=""` for a variable that is not set.
fn skip_empty_variable(arg: Arg) -> Arg {
    match arg.get_env().and_then(|name| env::var(name).ok()) {
        Some(value) if path::unquoted(&value).is_empty() => arg.env(None),
        _ => arg,
    }
}

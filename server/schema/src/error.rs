//! Why a value could not be read, with the path of the field at fault.

use std::fmt::{self, Display};

/// Reads like ``at `ships[3].hull`: the data ends too early``.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Fault>);

/// Boxed, so that the result of reading a number fits in registers.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Fault {
    path: String,
    problem: String,
}

pub(crate) type Result<T> = std::result::Result<T, Error>;

impl Error {
    #[cold]
    pub(crate) fn new(problem: impl Display) -> Self {
        Self(Box::new(Fault { path: String::new(), problem: problem.to_string() }))
    }

    /// Notes the field or variant that the error came out of.
    #[cold]
    pub(crate) fn within(mut self, name: &str) -> Self {
        self.0.path.insert_str(0, &format!(".{}", name.escape_debug()));
        self
    }

    /// Notes the element that the error came out of.
    #[cold]
    pub(crate) fn at(mut self, index: usize) -> Self {
        self.0.path.insert_str(0, &format!("[{index}]"));
        self
    }
}

impl Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0.path.trim_start_matches('.') {
            "" => f.write_str(&self.0.problem),
            path => write!(f, "at `{path}`: {}", self.0.problem),
        }
    }
}

impl std::error::Error for Error {}

impl serde::de::Error for Error {
    fn custom<T: Display>(problem: T) -> Self {
        Self::new(problem)
    }
}

impl serde::ser::Error for Error {
    fn custom<T: Display>(problem: T) -> Self {
        Self::new(problem)
    }
}

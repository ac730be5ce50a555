//! A schema as text, which is also how it is stored.

use std::fmt::{self, Display, Formatter, Write};
use std::str::FromStr;

use crate::error::{Error, Result};
use crate::shape::{
    Field, MAX_DEPTH, MAX_TEXT_BYTES, Name, Scalar, Schema, Shape, Struct, Variant,
};

const SCALARS: [(&str, Scalar); 16] = [
    ("bool", Scalar::Bool),
    ("u8", Scalar::U8),
    ("u16", Scalar::U16),
    ("u32", Scalar::U32),
    ("u64", Scalar::U64),
    ("u128", Scalar::U128),
    ("i8", Scalar::I8),
    ("i16", Scalar::I16),
    ("i32", Scalar::I32),
    ("i64", Scalar::I64),
    ("i128", Scalar::I128),
    ("f32", Scalar::F32),
    ("f64", Scalar::F64),
    ("char", Scalar::Char),
    ("str", Scalar::Str),
    ("bytes", Scalar::Bytes),
];

fn in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || letter == '_'
}

impl Display for Schema {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl Display for Shape {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            Self::Unknown => f.write_char('_'),
            Self::Scalar(scalar) => {
                let named = SCALARS.iter().find(|(_, known)| known == scalar);
                f.write_str(named.expect("every scalar is listed").0)
            }
            Self::Option(inner) => write!(f, "?{inner}"),
            Self::List(item) => write!(f, "[{item}]"),
            Self::Map(pair) => write!(f, "[{}:{}]", pair[0], pair[1]),
            Self::Tuple(items) => write_list(f, ['(', ')'], items),
            Self::Struct(it) => write_list(f, ['{', '}'], &it.fields),
            Self::Enum(variants) => write_list(f, ['<', '>'], variants),
        }
    }
}

impl Display for Field {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write_name(f, &self.name)?;
        write!(f, ":{}", self.shape)
    }
}

impl Display for Variant {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        write!(f, "{} ", self.number)?;
        write_name(f, &self.name)?;
        if self.shape.is_unit() { Ok(()) } else { write!(f, ":{}", self.shape) }
    }
}

fn write_list(f: &mut Formatter, [open, close]: [char; 2], items: &[impl Display]) -> fmt::Result {
    f.write_char(open)?;
    for (index, item) in items.iter().enumerate() {
        if index > 0 {
            f.write_char(',')?;
        }
        item.fmt(f)?;
    }
    f.write_char(close)
}

/// `#[serde(rename)]` allows any name. An odd one goes in quotes, with its own quotes doubled.
fn write_name(f: &mut Formatter, name: &str) -> fmt::Result {
    if !name.is_empty() && name.chars().all(in_word) {
        f.write_str(name)
    } else {
        write!(f, "\"{}\"", name.replace('"', "\"\""))
    }
}

impl FromStr for Schema {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        if text.len() > MAX_TEXT_BYTES {
            return Err(Error::new(format_args!("the schema is over {MAX_TEXT_BYTES} bytes long")));
        }
        let mut parser = Parser { text, rest: text };
        let shape = parser.shape(MAX_DEPTH)?;
        parser.skip_blanks();
        if parser.rest.is_empty() { Ok(Self(shape)) } else { Err(parser.expected("the end")) }
    }
}

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
}

impl<'a> Parser<'a> {
    fn shape(&mut self, levels_left: usize) -> Result<Shape> {
        let left = levels_left.checked_sub(1).ok_or_else(|| self.expected("less nesting"))?;
        Ok(if self.take('?') {
            Shape::Option(Box::new(self.shape(left)?))
        } else if self.take('[') {
            let first = self.shape(left)?;
            let shape = if self.take(':') {
                Shape::Map(Box::new([first, self.shape(left)?]))
            } else {
                Shape::List(Box::new(first))
            };
            self.require(']')?;
            shape
        } else if self.take('(') {
            Shape::Tuple(self.list(')', |parser| parser.shape(left))?)
        } else if self.take('{') {
            Shape::Struct(Struct::new(self.list('}', |parser| parser.field(left))?))
        } else if self.take('<') {
            let variants = self.list('>', |parser| parser.variant(left))?;
            if !variants.is_sorted_by(|a, b| a.number < b.number) {
                return Err(self.expected("variants in the order of their numbers"));
            }
            Shape::Enum(variants)
        } else {
            let word = self.word();
            match SCALARS.iter().find(|(name, _)| *name == word) {
                Some(&(_, scalar)) => Shape::Scalar(scalar),
                None if word == "_" => Shape::Unknown,
                None => return Err(self.expected("a type")),
            }
        })
    }

    fn field(&mut self, levels_left: usize) -> Result<Field> {
        let name = self.name()?;
        self.require(':')?;
        Ok(Field { name, shape: self.shape(levels_left)? })
    }

    fn variant(&mut self, levels_left: usize) -> Result<Variant> {
        let number = self.word().parse().map_err(|_| self.expected("a variant's number"))?;
        let name = self.name()?;
        let shape = if self.take(':') { self.shape(levels_left)? } else { Shape::UNIT };
        Ok(Variant { number, name, shape })
    }

    fn list<T>(&mut self, close: char, item: impl Fn(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.take(close) {
            items.push(item(self)?);
            if !self.take(',') {
                self.require(close)?;
                break;
            }
        }
        Ok(items)
    }

    fn name(&mut self) -> Result<Name> {
        let word = self.word();
        if !word.is_empty() {
            return Ok(word.to_owned().into());
        }
        let mut pieces = Vec::new();
        while let Some((piece, rest)) = self.rest.strip_prefix('"').and_then(|r| r.split_once('"'))
        {
            pieces.push(piece);
            self.rest = rest;
        }
        if pieces.is_empty() { Err(self.expected("a name")) } else { Ok(pieces.join("\"").into()) }
    }

    fn word(&mut self) -> &'a str {
        self.skip_blanks();
        let end = self.rest.find(|letter| !in_word(letter)).unwrap_or(self.rest.len());
        let word;
        (word, self.rest) = self.rest.split_at(end);
        word
    }

    fn take(&mut self, sign: char) -> bool {
        self.skip_blanks();
        self.rest.strip_prefix(sign).map(|rest| self.rest = rest).is_some()
    }

    fn require(&mut self, sign: char) -> Result<()> {
        if self.take(sign) { Ok(()) } else { Err(self.expected(&format!("`{sign}`"))) }
    }

    /// Comments too, which run from `#` to the end of the line.
    fn skip_blanks(&mut self) {
        self.rest = self.rest.trim_ascii_start();
        while self.rest.starts_with('#') {
            self.rest = self.rest.split_once('\n').map_or("", |(_, rest)| rest).trim_ascii_start();
        }
    }

    fn expected(&self, what: &str) -> Error {
        let at = self.text.len() - self.rest.len();
        Error::new(format_args!("the schema is malformed at byte {at}: expected {what}"))
    }
}

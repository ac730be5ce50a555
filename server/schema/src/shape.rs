//! The tree that says how stored data is laid out.

use std::borrow::Cow;
use std::sync::atomic::{AtomicUsize, Ordering};

/// The layout of one stored value. It holds no names of types, so types may be renamed freely.
///
/// It is parsed from text such as `{id: u32, at: ?(f32, f32), task: <0 idle, 1 visit: [u16]>}`.
#[derive(Debug)]
pub struct Schema(pub(crate) Shape);

/// Reading recurses as deep as the schema goes, so this bounds the stack.
pub(crate) const MAX_DEPTH: usize = 64;

/// A parsed schema is some 40 times the size of its text, so this bounds the memory.
pub(crate) const MAX_TEXT_BYTES: usize = 1 << 20;

pub(crate) type Name = Cow<'static, str>;

/// A newtype has the shape of what it wraps, and `()` is the empty tuple.
// A plain tag is quicker to test than one hidden in a vector's capacity.
#[derive(Debug)]
#[repr(u8)]
pub(crate) enum Shape {
    /// No value was stored here: the lists were all empty, or the options all `None`.
    Unknown,
    Scalar(Scalar),
    Option(Box<Shape>),
    List(Box<Shape>),
    Map(Box<[Shape; 2]>),
    Tuple(Vec<Shape>),
    Struct(Struct),
    /// In the order of their numbers, and perhaps only those that were stored.
    Enum(Vec<Variant>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Scalar {
    Bool,
    U8,
    U16,
    U32,
    U64,
    U128,
    I8,
    I16,
    I32,
    I64,
    I128,
    F32,
    F64,
    Char,
    Str,
    Bytes,
}

#[derive(Debug, Default)]
pub(crate) struct Struct {
    pub fields: Vec<Field>,
    /// The address of a type's list of names that was found equal, to save comparing it each time.
    matched: AtomicUsize,
}

#[derive(Debug)]
pub(crate) struct Field {
    pub name: Name,
    pub shape: Shape,
}

#[derive(Debug)]
pub(crate) struct Variant {
    /// What stands for it in the data.
    pub number: u32,
    pub name: Name,
    pub shape: Shape,
}

impl Shape {
    pub(crate) const UNIT: Self = Self::Tuple(Vec::new());

    #[inline]
    pub(crate) fn is_unit(&self) -> bool {
        matches!(self, Self::Tuple(items) if items.is_empty())
    }

    pub(crate) fn depth(&self) -> usize {
        let below = match self {
            Self::Unknown | Self::Scalar(_) => None,
            Self::Option(inner) | Self::List(inner) => Some(inner.depth()),
            Self::Map(pair) => pair.iter().map(Self::depth).max(),
            Self::Tuple(items) => items.iter().map(Self::depth).max(),
            Self::Struct(it) => it.fields.iter().map(|field| field.shape.depth()).max(),
            Self::Enum(variants) => variants.iter().map(|variant| variant.shape.depth()).max(),
        };
        1 + below.unwrap_or(0)
    }
}

impl Struct {
    pub(crate) fn new(fields: Vec<Field>) -> Self {
        Self { fields, matched: AtomicUsize::new(0) }
    }

    /// Whether these are its fields, in this order.
    #[inline]
    pub(crate) fn has_exactly(&self, names: &'static [&'static str]) -> bool {
        self.fields.len() == names.len()
            && (self.matched.load(Ordering::Relaxed) == names.as_ptr().addr()
                || self.compare(names))
    }

    fn compare(&self, names: &'static [&'static str]) -> bool {
        let same = self.fields.iter().zip(names).all(|(field, name)| field.name == *name);
        if same {
            self.matched.store(names.as_ptr().addr(), Ordering::Relaxed);
        }
        same
    }
}

/// The place of the variant with this number, or else the place where it belongs.
#[inline]
pub(crate) fn find_variant(variants: &[Variant], number: u32) -> Result<usize, usize> {
    match variants.get(number as usize) {
        Some(variant) if variant.number == number => Ok(number as usize),
        _ => variants.binary_search_by_key(&number, |variant| variant.number),
    }
}

//! Walks a value to find its schema.

use serde::ser::{self, Serialize};

use crate::error::{Error, Result};
use crate::shape::{Field, MAX_DEPTH, Name, Scalar, Schema, Shape, Struct, Variant, find_variant};

pub(crate) fn trace(value: &impl Serialize) -> Result<Schema> {
    let mut shape = Shape::Unknown;
    value.serialize(Tracer(&mut shape))?;
    if shape.depth() > MAX_DEPTH {
        return Err(Error::new(format_args!("it nests over {MAX_DEPTH} deep")));
    }
    Ok(Schema(shape))
}

/// Fills in the shape of one place, or checks it against the values seen there before.
struct Tracer<'a>(&'a mut Shape);

#[cold]
fn varies() -> Error {
    Error::new("its layout varies from value to value")
}

/// Nearly always the two are one string, and comparing addresses settles it.
#[inline]
fn same_name(seen: &Name, name: &'static str) -> bool {
    std::ptr::eq(seen.as_ref(), name) || seen == name
}

impl<'a> Tracer<'a> {
    /// The shape of this place, which is `first` if no value has been here yet.
    #[inline]
    fn shape(self, first: impl FnOnce() -> Shape) -> &'a mut Shape {
        #[cold]
        fn fill(shape: &mut Shape, first: impl FnOnce() -> Shape) {
            *shape = first();
        }

        if let Shape::Unknown = self.0 {
            fill(self.0, first);
        }
        self.0
    }

    #[inline]
    fn scalar(self, scalar: Scalar) -> Result<()> {
        match self.0 {
            Shape::Scalar(seen) if *seen == scalar => Ok(()),
            _ => self.first_scalar(scalar),
        }
    }

    #[cold]
    fn first_scalar(self, scalar: Scalar) -> Result<()> {
        let Shape::Unknown = self.0 else { return Err(varies()) };
        *self.0 = Shape::Scalar(scalar);
        Ok(())
    }

    #[inline]
    fn option(self) -> Result<Self> {
        match self.shape(|| Shape::Option(Box::new(Shape::Unknown))) {
            Shape::Option(inner) => Ok(Self(inner)),
            _ => Err(varies()),
        }
    }

    #[inline]
    fn variant(self, number: u32, name: &'static str) -> Result<Self> {
        #[cold]
        fn add(variants: &mut Vec<Variant>, at: usize, number: u32, name: &'static str) -> usize {
            variants.insert(at, Variant { number, name: name.into(), shape: Shape::Unknown });
            at
        }

        let Shape::Enum(variants) = self.shape(|| Shape::Enum(Vec::new())) else {
            return Err(varies());
        };
        let at =
            find_variant(variants, number).unwrap_or_else(|at| add(variants, at, number, name));
        let variant = &mut variants[at];
        if same_name(&variant.name, name) { Ok(Self(&mut variant.shape)) } else { Err(varies()) }
    }

    #[inline]
    fn tuple(self, count: usize) -> Result<Items<'a>> {
        match self.shape(|| Shape::Tuple((0..count).map(|_| Shape::Unknown).collect())) {
            Shape::Tuple(items) if items.len() == count => Ok(Items(items.iter_mut())),
            _ => Err(varies()),
        }
    }

    #[inline]
    fn fields(self, count: usize) -> Result<Fields<'a>> {
        let blank = |_| Field { name: Name::default(), shape: Shape::Unknown };
        match self.shape(|| Shape::Struct(Struct::new((0..count).map(blank).collect()))) {
            Shape::Struct(it) if it.fields.len() == count => Ok(Fields(it.fields.iter_mut())),
            _ => Err(varies()),
        }
    }
}

macro_rules! scalars {
    ($($method:ident($Type:ty) => $scalar:ident;)*) => {$(
        #[inline]
        fn $method(self, _: $Type) -> Result<()> {
            self.scalar(Scalar::$scalar)
        }
    )*};
}

impl<'a> ser::Serializer for Tracer<'a> {
    type Ok = ();
    type Error = Error;
    type SerializeSeq = Elements<'a, Shape>;
    type SerializeMap = Elements<'a, [Shape; 2]>;
    type SerializeTuple = Items<'a>;
    type SerializeTupleStruct = Items<'a>;
    type SerializeTupleVariant = Items<'a>;
    type SerializeStruct = Fields<'a>;
    type SerializeStructVariant = Fields<'a>;

    scalars! {
        serialize_bool(bool) => Bool;
        serialize_u8(u8) => U8;
        serialize_u16(u16) => U16;
        serialize_u32(u32) => U32;
        serialize_u64(u64) => U64;
        serialize_u128(u128) => U128;
        serialize_i8(i8) => I8;
        serialize_i16(i16) => I16;
        serialize_i32(i32) => I32;
        serialize_i64(i64) => I64;
        serialize_i128(i128) => I128;
        serialize_f32(f32) => F32;
        serialize_f64(f64) => F64;
        serialize_char(char) => Char;
        serialize_str(&str) => Str;
        serialize_bytes(&[u8]) => Bytes;
    }

    #[inline]
    fn serialize_none(self) -> Result<()> {
        self.option().map(drop)
    }

    #[inline]
    fn serialize_some<T: Serialize + ?Sized>(self, value: &T) -> Result<()> {
        value.serialize(self.option()?)
    }

    #[inline]
    fn serialize_unit(self) -> Result<()> {
        self.tuple(0).map(drop)
    }

    #[inline]
    fn serialize_unit_struct(self, _: &str) -> Result<()> {
        self.serialize_unit()
    }

    #[inline]
    fn serialize_unit_variant(self, _: &str, number: u32, name: &'static str) -> Result<()> {
        self.variant(number, name)?.serialize_unit()
    }

    #[inline]
    fn serialize_newtype_struct<T: Serialize + ?Sized>(self, _: &str, value: &T) -> Result<()> {
        value.serialize(self)
    }

    #[inline]
    fn serialize_newtype_variant<T: Serialize + ?Sized>(
        self,
        _: &str,
        number: u32,
        name: &'static str,
        value: &T,
    ) -> Result<()> {
        value.serialize(self.variant(number, name)?).map_err(|e| e.within(name))
    }

    #[inline]
    fn serialize_seq(self, count: Option<usize>) -> Result<Self::SerializeSeq> {
        match self.shape(|| Shape::List(Box::new(Shape::Unknown))) {
            Shape::List(item) => counted(&mut **item, count),
            _ => Err(varies()),
        }
    }

    #[inline]
    fn serialize_map(self, count: Option<usize>) -> Result<Self::SerializeMap> {
        match self.shape(|| Shape::Map(Box::new([Shape::Unknown, Shape::Unknown]))) {
            Shape::Map(pair) => counted(&mut **pair, count),
            _ => Err(varies()),
        }
    }

    #[inline]
    fn serialize_tuple(self, count: usize) -> Result<Items<'a>> {
        self.tuple(count)
    }

    #[inline]
    fn serialize_tuple_struct(self, _: &str, count: usize) -> Result<Items<'a>> {
        self.tuple(count)
    }

    #[inline]
    fn serialize_tuple_variant(
        self,
        _: &str,
        number: u32,
        name: &'static str,
        count: usize,
    ) -> Result<Items<'a>> {
        self.variant(number, name)?.tuple(count)
    }

    #[inline]
    fn serialize_struct(self, _: &str, count: usize) -> Result<Fields<'a>> {
        self.fields(count)
    }

    #[inline]
    fn serialize_struct_variant(
        self,
        _: &str,
        number: u32,
        name: &'static str,
        count: usize,
    ) -> Result<Fields<'a>> {
        self.variant(number, name)?.fields(count)
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

/// The shape that all the elements of a list or a map share.
struct Elements<'a, S>(&'a mut S);

#[inline]
fn counted<S>(shape: &mut S, count: Option<usize>) -> Result<Elements<'_, S>> {
    count.map(|_| Elements(shape)).ok_or_else(|| Error::new("it does not know its length"))
}

impl ser::SerializeSeq for Elements<'_, Shape> {
    type Ok = ();
    type Error = Error;

    #[inline]
    fn serialize_element<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Tracer(self.0))
    }

    #[inline]
    fn end(self) -> Result<()> {
        Ok(())
    }
}

impl ser::SerializeMap for Elements<'_, [Shape; 2]> {
    type Ok = ();
    type Error = Error;

    fn serialize_key<T: Serialize + ?Sized>(&mut self, key: &T) -> Result<()> {
        key.serialize(Tracer(&mut self.0[0]))
    }

    fn serialize_value<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
        value.serialize(Tracer(&mut self.0[1]))
    }

    fn end(self) -> Result<()> {
        Ok(())
    }
}

/// The rest of a tuple.
struct Items<'a>(std::slice::IterMut<'a, Shape>);

macro_rules! items {
    ($($Trait:ident::$method:ident),*) => {$(
        impl ser::$Trait for Items<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn $method<T: Serialize + ?Sized>(&mut self, value: &T) -> Result<()> {
                value.serialize(Tracer(self.0.next().ok_or_else(varies)?))
            }

            #[inline]
            fn end(self) -> Result<()> {
                if self.0.len() == 0 { Ok(()) } else { Err(varies()) }
            }
        }
    )*};
}

items!(
    SerializeTuple::serialize_element,
    SerializeTupleStruct::serialize_field,
    SerializeTupleVariant::serialize_field
);

/// The rest of a struct.
struct Fields<'a>(std::slice::IterMut<'a, Field>);

#[cold]
fn name_field(field: &mut Field, name: &'static str) -> Result<()> {
    let Shape::Unknown = field.shape else { return Err(varies().within(name)) };
    field.name = name.into();
    Ok(())
}

macro_rules! fields {
    ($($Trait:ident),*) => {$(
        impl ser::$Trait for Fields<'_> {
            type Ok = ();
            type Error = Error;

            #[inline]
            fn serialize_field<T>(&mut self, name: &'static str, value: &T) -> Result<()>
            where
                T: Serialize + ?Sized,
            {
                let field = self.0.next().ok_or_else(varies)?;
                if !same_name(&field.name, name) {
                    name_field(field, name)?;
                }
                value.serialize(Tracer(&mut field.shape)).map_err(|e| e.within(name))
            }

            #[inline]
            fn end(self) -> Result<()> {
                if self.0.len() == 0 { Ok(()) } else { Err(varies()) }
            }
        }
    )*};
}

fields!(SerializeStruct, SerializeStructVariant);

//! Presents stored data to today's types, by the names in its schema.

use serde::de::value::StrDeserializer;
use serde::de::{self, DeserializeOwned, DeserializeSeed, Deserializer, IgnoredAny, Visitor};

use crate::error::{Error, Result};
use crate::input::Input;
use crate::shape::{Field, Scalar, Schema, Shape, Variant, find_variant};

/// Reads what [`encode`](crate::encode) wrote, which must fill `bytes` exactly.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T> {
    let mut input = Input::new(bytes);
    let schema = input.text()?.parse()?;
    decode_with(&schema, input.rest())
}

/// Reads bare bincode, in its standard configuration, that is laid out as `schema` says.
pub fn decode_with<T: DeserializeOwned>(schema: &Schema, bytes: &[u8]) -> Result<T> {
    let mut input = Input::new(bytes);
    let value = T::deserialize(Reader { input: &mut input, shape: &schema.0 })?;
    match input.rest().len() {
        0 => Ok(value),
        left => Err(Error::new(format_args!("{left} bytes are left over"))),
    }
}

/// The next value of the input.
struct Reader<'a, 'de> {
    input: &'a mut Input<'de>,
    shape: &'a Shape,
}

#[cold]
fn mismatch(shape: &Shape, wanted: &dyn de::Expected) -> Error {
    let stored = match shape {
        Shape::Unknown => return Error::new("the schema says that nothing is stored here"),
        Shape::Scalar(_) => &shape.to_string(),
        Shape::Option(_) => "an option",
        Shape::List(_) => "a list",
        Shape::Map(_) => "a map",
        Shape::Tuple(_) => "a tuple",
        Shape::Struct(_) => "a struct",
        Shape::Enum(_) => "an enum",
    };
    de::Error::invalid_type(de::Unexpected::Other(stored), wanted)
}

/// Each tries its own type first, which is what is stored unless the type has changed.
macro_rules! scalars {
    ($input:ident; $($method:ident $scalar:ident $visit:ident $read:expr;)*) => {
        $(
            #[inline]
            fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
                let Shape::Scalar(Scalar::$scalar) = self.shape else {
                    return self.deserialize_any(visitor);
                };
                let $input = self.input;
                visitor.$visit($read)
            }
        )*

        #[inline(never)]
        fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
            match self.shape {
                $(Shape::Scalar(Scalar::$scalar) => {
                    let $input = self.input;
                    visitor.$visit($read)
                })*
                Shape::Unknown => Err(mismatch(self.shape, &visitor)),
                Shape::Option(_) => self.deserialize_option(visitor),
                Shape::Tuple(items) if items.is_empty() => self.deserialize_unit(visitor),
                Shape::List(_) | Shape::Tuple(_) => self.deserialize_seq(visitor),
                Shape::Map(_) => self.deserialize_map(visitor),
                Shape::Struct(it) => by_name(self.input, &it.fields, visitor),
                Shape::Enum(_) => self.deserialize_enum("", &[], visitor),
            }
        }
    };
}

impl<'de> Deserializer<'de> for Reader<'_, 'de> {
    type Error = Error;

    scalars! {
        input;
        deserialize_bool Bool visit_bool input.flag()?;
        deserialize_u8 U8 visit_u8 input.byte()?;
        deserialize_u16 U16 visit_u16 input.unsigned()?;
        deserialize_u32 U32 visit_u32 input.unsigned()?;
        deserialize_u64 U64 visit_u64 input.unsigned()?;
        deserialize_u128 U128 visit_u128 input.unsigned()?;
        deserialize_i8 I8 visit_i8 input.byte()?.cast_signed();
        deserialize_i16 I16 visit_i16 input.signed()?;
        deserialize_i32 I32 visit_i32 input.signed()?;
        deserialize_i64 I64 visit_i64 input.signed()?;
        deserialize_i128 I128 visit_i128 input.signed()?;
        deserialize_f32 F32 visit_f32 f32::from_le_bytes(input.array()?);
        deserialize_f64 F64 visit_f64 f64::from_le_bytes(input.array()?);
        deserialize_char Char visit_char input.letter()?;
        deserialize_str Str visit_borrowed_str input.text()?;
        deserialize_bytes Bytes visit_borrowed_bytes input.bytes()?;
    }

    serde::forward_to_deserialize_any!(string byte_buf identifier ignored_any);

    #[inline]
    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        // A field that has become optional always had a value.
        let Shape::Option(shape) = self.shape else { return visitor.visit_some(self) };
        if self.input.flag()? {
            visitor.visit_some(Reader { input: self.input, shape })
        } else {
            visitor.visit_none()
        }
    }

    fn deserialize_unit<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        if !self.shape.is_unit() {
            return Err(mismatch(self.shape, &visitor));
        }
        self.input.empty_value()?;
        visitor.visit_unit()
    }

    fn deserialize_unit_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        self.deserialize_unit(visitor)
    }

    #[inline]
    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &str, visitor: V) -> Result<V::Value> {
        visitor.visit_newtype_struct(self)
    }

    #[inline]
    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let (shapes, stride, count) = match self.shape {
            Shape::List(item) => (std::slice::from_ref(&**item), 0, self.input.unsigned()?),
            Shape::Tuple(items) => {
                if items.is_empty() {
                    self.input.empty_value()?;
                }
                (&items[..], 1, items.len())
            }
            _ => return Err(mismatch(self.shape, &visitor)),
        };
        let mut elements = Elements { input: self.input, shapes, stride, count, read: 0 };
        let value = visitor.visit_seq(&mut elements)?;
        all_read(count - elements.read).map(|()| value)
    }

    #[inline]
    fn deserialize_tuple<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    #[inline]
    fn deserialize_tuple_struct<V>(self, _: &str, _: usize, visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_seq(visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value> {
        let Shape::Map(pair) = self.shape else { return Err(mismatch(self.shape, &visitor)) };
        let count = self.input.unsigned()?;
        let mut entries = Entries { input: self.input, pair, count, read: 0 };
        let value = visitor.visit_map(&mut entries)?;
        all_read(count - entries.read).map(|()| value)
    }

    #[inline]
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        names: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value> {
        match self.shape {
            Shape::Struct(it) if !names.is_empty() && it.has_exactly(names) => {
                let mut fields = Fields { input: self.input, rest: &it.fields };
                let value = visitor.visit_seq(&mut fields)?;
                all_read(fields.rest.len()).map(|()| value)
            }
            Shape::Struct(it) => by_name(self.input, &it.fields, visitor),
            unit if unit.is_unit() => by_name(self.input, &[], visitor),
            other => Err(mismatch(other, &visitor)),
        }
    }

    #[inline]
    fn deserialize_enum<V>(self, _: &str, _: &[&str], visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        let Shape::Enum(variants) = self.shape else { return Err(mismatch(self.shape, &visitor)) };
        let number = self.input.unsigned()?;
        let Ok(at) = find_variant(variants, number) else {
            return Err(Error::new(format_args!("the schema has no variant {number}")));
        };
        let variant = &variants[at];
        let value = visitor.visit_enum(Chosen { input: self.input, variant });
        value.map_err(|error| error.within(&variant.name))
    }

    fn is_human_readable(&self) -> bool {
        false
    }
}

#[inline]
fn all_read(left: usize) -> Result<()> {
    match left {
        0 => Ok(()),
        _ => Err(Error::new(format_args!("{left} more values are stored than the type holds"))),
    }
}

/// The slower way to read a struct, for when its fields have changed.
#[inline(never)]
fn by_name<'de, V>(input: &mut Input<'de>, fields: &[Field], visitor: V) -> Result<V::Value>
where
    V: Visitor<'de>,
{
    if fields.is_empty() {
        input.empty_value()?;
    }
    let mut fields = Fields { input, rest: fields };
    let value = visitor.visit_map(&mut fields)?;
    all_read(fields.rest.len()).map(|()| value)
}

/// Of a list or a tuple.
struct Elements<'a, 'de> {
    input: &'a mut Input<'de>,
    shapes: &'a [Shape],
    /// 0 for a list, whose elements share one shape.
    stride: usize,
    count: usize,
    read: usize,
}

impl<'de> de::SeqAccess<'de> for Elements<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let index = self.read;
        if index == self.count {
            return Ok(None);
        }
        self.read += 1;
        let reader = Reader { input: self.input, shape: &self.shapes[index * self.stride] };
        seed.deserialize(reader).map(Some).map_err(|error| error.at(index))
    }

    /// Room is reserved by this, so it claims no more than the input could hold.
    #[inline]
    fn size_hint(&self) -> Option<usize> {
        Some((self.count - self.read).min(self.input.rest().len()))
    }
}

/// Of a map.
struct Entries<'a, 'de> {
    input: &'a mut Input<'de>,
    pair: &'a [Shape; 2],
    count: usize,
    read: usize,
}

impl<'de> de::MapAccess<'de> for Entries<'_, 'de> {
    type Error = Error;

    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        if self.read == self.count {
            return Ok(None);
        }
        let key = seed.deserialize(Reader { input: self.input, shape: &self.pair[0] });
        key.map(Some).map_err(|error| error.at(self.read))
    }

    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = seed.deserialize(Reader { input: self.input, shape: &self.pair[1] });
        let value = value.map_err(|error| error.at(self.read))?;
        self.read += 1;
        Ok(value)
    }

    fn size_hint(&self) -> Option<usize> {
        Some((self.count - self.read).min(self.input.rest().len()))
    }
}

/// Of a struct, in order or by name.
struct Fields<'a, 'de> {
    input: &'a mut Input<'de>,
    rest: &'a [Field],
}

impl<'de> de::SeqAccess<'de> for Fields<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_element_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        let Some(field) = self.rest.split_off_first() else { return Ok(None) };
        let value = seed.deserialize(Reader { input: self.input, shape: &field.shape });
        value.map(Some).map_err(|error| error.within(&field.name))
    }
}

impl<'de> de::MapAccess<'de> for Fields<'_, 'de> {
    type Error = Error;

    #[inline]
    fn next_key_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>> {
        self.rest.first().map(|it| seed.deserialize(StrDeserializer::new(&it.name))).transpose()
    }

    #[inline]
    fn next_value_seed<S: DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value> {
        let value = de::SeqAccess::next_element_seed(self, seed)?;
        value.ok_or_else(|| Error::new("a value was asked for after the last field"))
    }
}

/// The variant that is stored next.
struct Chosen<'a, 'de> {
    input: &'a mut Input<'de>,
    variant: &'a Variant,
}

impl<'a, 'de> de::EnumAccess<'de> for Chosen<'a, 'de> {
    type Error = Error;
    type Variant = Reader<'a, 'de>;

    #[inline]
    fn variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<(S::Value, Self::Variant)> {
        let name = seed.deserialize(StrDeserializer::<Error>::new(&self.variant.name))?;
        Ok((name, Reader { input: self.input, shape: &self.variant.shape }))
    }
}

impl<'de> de::VariantAccess<'de> for Reader<'_, 'de> {
    type Error = Error;

    /// Skips whatever the variant used to hold.
    #[inline]
    fn unit_variant(self) -> Result<()> {
        if self.shape.is_unit() { Ok(()) } else { self.deserialize_any(IgnoredAny).map(drop) }
    }

    #[inline]
    fn newtype_variant_seed<S: DeserializeSeed<'de>>(self, seed: S) -> Result<S::Value> {
        seed.deserialize(self)
    }

    #[inline]
    fn tuple_variant<V: Visitor<'de>>(self, _: usize, visitor: V) -> Result<V::Value> {
        self.deserialize_seq(visitor)
    }

    #[inline]
    fn struct_variant<V>(self, names: &'static [&'static str], visitor: V) -> Result<V::Value>
    where
        V: Visitor<'de>,
    {
        self.deserialize_struct("", names, visitor)
    }
}

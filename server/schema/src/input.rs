//! Takes scalars off untrusted bytes, as bincode's standard configuration lays them out.

use crate::error::{Error, Result};

pub(crate) struct Input<'de> {
    rest: &'de [u8],
    /// How many more values may take up no bytes. All others use up the input, so with this the
    /// work is in proportion to its size, whatever lengths it claims.
    empty_values_left: usize,
}

#[cold]
fn truncated() -> Error {
    Error::new("the data ends too early")
}

impl<'de> Input<'de> {
    pub(crate) fn new(bytes: &'de [u8]) -> Self {
        Self { rest: bytes, empty_values_left: bytes.len().saturating_mul(2).saturating_add(4096) }
    }

    #[inline]
    pub(crate) fn rest(&self) -> &'de [u8] {
        self.rest
    }

    #[inline]
    pub(crate) fn empty_value(&mut self) -> Result<()> {
        let left = self.empty_values_left.checked_sub(1);
        self.empty_values_left = left.ok_or_else(|| Error::new("too many values are empty"))?;
        Ok(())
    }

    #[inline]
    pub(crate) fn array<const N: usize>(&mut self) -> Result<[u8; N]> {
        let (first, rest) = self.rest.split_first_chunk().ok_or_else(truncated)?;
        self.rest = rest;
        Ok(*first)
    }

    #[inline]
    pub(crate) fn byte(&mut self) -> Result<u8> {
        self.array().map(|[byte]| byte)
    }

    #[inline]
    pub(crate) fn flag(&mut self) -> Result<bool> {
        match self.byte()? {
            0 => Ok(false),
            1 => Ok(true),
            other => Err(Error::new(format_args!("{other} stands where 0 or 1 belongs"))),
        }
    }

    #[inline]
    fn number(&mut self) -> Result<u128> {
        Ok(match self.byte()? {
            small @ ..=250 => small.into(),
            251 => u16::from_le_bytes(self.array()?).into(),
            252 => u32::from_le_bytes(self.array()?).into(),
            253 => u64::from_le_bytes(self.array()?).into(),
            254 => u128::from_le_bytes(self.array()?),
            255 => return Err(Error::new("no number begins with the byte 255")),
        })
    }

    #[inline]
    pub(crate) fn unsigned<N: TryFrom<u128>>(&mut self) -> Result<N> {
        self.number()?.try_into().map_err(|_| too_large::<N>())
    }

    #[inline]
    pub(crate) fn signed<N: TryFrom<i128>>(&mut self) -> Result<N> {
        let zigzag = self.number()?;
        let number = (zigzag >> 1).cast_signed() ^ -(zigzag & 1).cast_signed();
        number.try_into().map_err(|_| too_large::<N>())
    }

    pub(crate) fn bytes(&mut self) -> Result<&'de [u8]> {
        let length: usize = self.unsigned()?;
        self.rest.split_off(..length).ok_or_else(truncated)
    }

    pub(crate) fn text(&mut self) -> Result<&'de str> {
        str::from_utf8(self.bytes()?).map_err(Error::new)
    }

    pub(crate) fn letter(&mut self) -> Result<char> {
        let start =
            self.rest[..self.rest.len().min(4)].utf8_chunks().next().ok_or_else(truncated)?;
        let letter = start.valid().chars().next();
        let letter = letter.ok_or_else(|| Error::new("a character is not UTF-8"))?;
        self.rest = &self.rest[letter.len_utf8()..];
        Ok(letter)
    }
}

#[cold]
fn too_large<N>() -> Error {
    Error::new(format_args!("a number does not fit in {}", std::any::type_name::<N>()))
}

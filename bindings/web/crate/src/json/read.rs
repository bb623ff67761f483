//! Reads JSON into a tree, which serde can then take a state from.

use std::fmt;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, Deserializer, IntoDeserializer, Visitor};
use sereno_synth::rules::internal::reader::parse_decimal;

/// Deeper than any state, and far from the end of the stack.
const MAX_DEPTH: usize = 16;

pub enum Value {
    Null,
    Flag(bool),
    /// Also as a whole number if it is one, since a seed has more digits than an `f64` holds.
    Number(f64, Option<u64>),
    Text(String),
    List(Vec<Value>),
    Object(Vec<(String, Value)>),
}

impl Value {
    pub fn parse(text: &str) -> Option<Self> {
        let mut reader = Reader(text);
        reader.value(MAX_DEPTH).filter(|_| reader.0.trim_ascii_start().is_empty())
    }
}

/// The text that is still to be read.
struct Reader<'a>(&'a str);

impl Reader<'_> {
    fn skip(&mut self, word: &str) -> bool {
        self.0 = self.0.trim_ascii_start();
        self.0.strip_prefix(word).map(|rest| self.0 = rest).is_some()
    }

    fn value(&mut self, depth: usize) -> Option<Value> {
        let depth = depth.checked_sub(1)?;
        Some(if self.skip("null") {
            Value::Null
        } else if self.skip("true") {
            Value::Flag(true)
        } else if self.skip("false") {
            Value::Flag(false)
        } else if self.skip("\"") {
            Value::Text(self.text()?)
        } else if self.skip("[") {
            let mut items = Vec::new();
            while !self.skip("]") {
                (items.is_empty() || self.skip(",")).then_some(())?;
                items.push(self.value(depth)?);
            }
            Value::List(items)
        } else if self.skip("{") {
            let mut fields = Vec::new();
            while !self.skip("}") {
                ((fields.is_empty() || self.skip(",")) && self.skip("\"")).then_some(())?;
                let key = self.text().filter(|_| self.skip(":"))?;
                fields.push((key, self.value(depth)?));
            }
            Value::Object(fields)
        } else {
            let length = self.0.bytes().take_while(|byte| b"+-.0123456789eE".contains(byte));
            let digits = self.take(length.count())?;
            Value::Number(parse_decimal(digits)?, digits.parse().ok())
        })
    }

    fn take(&mut self, length: usize) -> Option<&str> {
        let (taken, rest) = self.0.split_at_checked(length)?;
        self.0 = rest;
        Some(taken)
    }

    fn letter(&mut self) -> Option<char> {
        self.0.chars().next().inspect(|letter| _ = self.take(letter.len_utf8()))
    }

    /// A string, from after its opening quote.
    fn text(&mut self) -> Option<String> {
        // As UTF-16, so that the two escapes of a surrogate pair meet.
        let mut units = Vec::new();
        loop {
            let letter = match self.letter()? {
                '"' => return Some(String::from_utf16_lossy(&units)),
                '\\' => match self.letter()? {
                    'u' => {
                        units.push(u64::from_str_radix(self.take(4)?, 16).ok()? as u16);
                        continue;
                    }
                    'b' => '\u{8}',
                    'f' => '\u{C}',
                    'n' => '\n',
                    'r' => '\r',
                    't' => '\t',
                    itself => itself,
                },
                letter => letter,
            };
            units.extend_from_slice(letter.encode_utf16(&mut [0; 2]));
        }
    }
}

/// A tree that is not of the shape asked for. States are written by machines, so that is enough.
#[derive(Debug)]
pub struct Mismatch;

impl fmt::Display for Mismatch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("a field is missing or of the wrong kind")
    }
}

impl std::error::Error for Mismatch {}

impl de::Error for Mismatch {
    fn custom<T: fmt::Display>(_: T) -> Self {
        Self
    }
}

impl<'de> IntoDeserializer<'de, Mismatch> for &'de Value {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

impl Value {
    fn fields(
        &self,
    ) -> Result<MapDeserializer<'_, impl Iterator<Item = (&str, &Self)>, Mismatch>, Mismatch> {
        let Self::Object(fields) = self else { return Err(Mismatch) };
        Ok(MapDeserializer::new(fields.iter().map(|(key, value)| (key.as_str(), value))))
    }
}

impl<'de> Deserializer<'de> for &'de Value {
    type Error = Mismatch;

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self {
            Value::Null => visitor.visit_unit(),
            Value::Flag(flag) => visitor.visit_bool(*flag),
            Value::Number(_, Some(whole)) => visitor.visit_u64(*whole),
            Value::Number(number, None) => visitor.visit_f64(*number),
            Value::Text(text) => visitor.visit_borrowed_str(text),
            Value::List(items) => visitor.visit_seq(SeqDeserializer::new(items.iter())),
            Value::Object(_) => visitor.visit_map(self.fields()?),
        }
    }

    fn deserialize_i64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        match self {
            Value::Number(number, _) if number.fract() == 0.0 => visitor.visit_i64(*number as i64),
            _ => Err(Mismatch),
        }
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mismatch> {
        if matches!(self, Value::Null) { visitor.visit_none() } else { visitor.visit_some(self) }
    }

    /// Only from an object, which leaves out half of each derived reader.
    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        visitor.visit_map(self.fields()?)
    }

    fn deserialize_enum<V: Visitor<'de>>(
        self,
        _: &str,
        _: &[&str],
        visitor: V,
    ) -> Result<V::Value, Mismatch> {
        match self {
            Value::Text(variant) => visitor.visit_enum(variant.as_str().into_deserializer()),
            _ => visitor.visit_enum(MapAccessDeserializer::new(self.fields()?)),
        }
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf unit unit_struct
        newtype_struct seq tuple tuple_struct map identifier ignored_any
    }
}

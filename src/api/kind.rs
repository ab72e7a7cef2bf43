//! What a request's field can hold. A kind is a type, with its schema and its lenient reading in one place.
//!
//! A wrong type is a 400; a value of the right type that cannot be used is a 422.

use std::fmt::Display;
use std::time::Duration;

use serde_json::Value;
use utoipa::openapi::{KnownFormat, ObjectBuilder, RefOr, Schema, SchemaFormat, Type};

use super::{Code, Problem, Result, TimeLimit};
use crate::engine::analysis::Strength;
use crate::engine::notation;
use crate::engine::rules::Size;

pub(crate) trait Kind: Sized {
    /// Whether `""` is a value to read, rather than a way to leave the field out.
    const READS_BLANK: bool = false;

    fn read(field: Field) -> Result<Self>;

    fn schema() -> RefOr<Schema> {
        string().into()
    }

    /// The value of a field that was left out, or `None` if the field is required.
    fn absent() -> Option<Self> {
        None
    }
}

/// A field that was given, before it is read.
#[derive(Debug)]
pub(crate) struct Field {
    pub(crate) name: &'static str,
    pub(crate) value: Value,
}

impl Field {
    pub(crate) fn text(&self) -> Result<&str> {
        self.value.as_str().ok_or_else(|| self.wrong_type("a string"))
    }

    pub(crate) fn whole_number(&self) -> Result<f64> {
        let number = self.value.as_str().map_or_else(|| self.value.as_f64(), |text| notation::plain(text).parse().ok());
        number.filter(|number| number.fract() == 0.0).ok_or_else(|| self.wrong_type("a whole number"))
    }

    pub(crate) fn integer(&self, least: u32, most: u32) -> Result<u32> {
        let number = Some(self.whole_number()?).filter(|number| (least.into()..=most.into()).contains(number));
        number.map(|number| number as u32).ok_or_else(|| self.invalid(format!("must be from {least} to {most}")))
    }

    pub(crate) fn one_of<T: Copy>(&self, choices: &[T], name: fn(T) -> &'static str) -> Result<T> {
        notation::read_name(self.text()?, choices, name).map_err(|error| self.invalid(error))
    }

    /// Checks text that others will be shown.
    pub(crate) fn line_of_text(&self, text: &str) -> Result<String> {
        notation::check_line(text).map(|()| text.to_owned()).map_err(|complaint| self.invalid(complaint))
    }

    pub(crate) fn wrong_type(&self, expected: &str) -> Problem {
        Code::InvalidRequest.because(format!("`{}` has the wrong type: send {expected}", self.name))
    }

    pub(crate) fn invalid(&self, complaint: impl Display) -> Problem {
        Code::InvalidValue.because(format!("`{}` {complaint}", self.name))
    }
}

/// The problem of a request that gives both of two fields.
pub(crate) fn clash(one: &str, other: &str) -> Problem {
    Code::InvalidRequest.because(format!("`{one}` and `{other}` exclude each other: send only one"))
}

pub(crate) fn string() -> ObjectBuilder {
    ObjectBuilder::new().schema_type(Type::String)
}

pub(crate) fn integer(least: u32) -> ObjectBuilder {
    let int32 = SchemaFormat::KnownFormat(KnownFormat::Int32);
    ObjectBuilder::new().schema_type(Type::Integer).format(Some(int32)).minimum(Some(least))
}

impl<K: Kind> Kind for Option<K> {
    const READS_BLANK: bool = K::READS_BLANK;

    fn schema() -> RefOr<Schema> {
        K::schema()
    }

    fn read(field: Field) -> Result<Self> {
        K::read(field).map(Some)
    }

    fn absent() -> Option<Self> {
        Some(None)
    }
}

impl Kind for bool {
    fn schema() -> RefOr<Schema> {
        ObjectBuilder::new().schema_type(Type::Boolean).into()
    }

    fn read(field: Field) -> Result<Self> {
        let text = field.value.as_str().map_or_else(|| field.value.to_string(), |text| text.trim().to_lowercase());
        match text.as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(field.wrong_type("true or false")),
        }
    }
}

/// A whole number from `LEAST` to `MOST`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Between<const LEAST: u32, const MOST: u32>(pub(crate) u32);

pub(crate) type Seed = Between<0, { u32::MAX }>;

impl<const LEAST: u32, const MOST: u32> Kind for Between<LEAST, MOST> {
    fn schema() -> RefOr<Schema> {
        match i32::try_from(MOST) {
            Ok(most) => integer(LEAST).maximum(Some(most)).into(),
            // Some generators cannot write so large a limit, so the field's description gives it.
            Err(_) => integer(LEAST).format(Some(SchemaFormat::KnownFormat(KnownFormat::Int64))).into(),
        }
    }

    fn read(field: Field) -> Result<Self> {
        field.integer(LEAST, MOST).map(Self)
    }
}

/// Milliseconds. Whoever answers knows its own upper limit, and checks that.
impl Kind for TimeLimit {
    fn schema() -> RefOr<Schema> {
        integer(1).into()
    }

    fn read(field: Field) -> Result<Self> {
        match field.whole_number()? {
            ..1.0 => Err(field.invalid("must be at least 1")),
            milliseconds => Ok(Self::Given(Duration::from_millis(milliseconds as u64))),
        }
    }

    fn absent() -> Option<Self> {
        Some(Self::Default)
    }
}

impl Kind for Strength {
    fn schema() -> RefOr<Schema> {
        integer(Self::MIN.get().into()).maximum(Some(Self::MAX.get())).into()
    }

    fn read(field: Field) -> Result<Self> {
        // The cast saturates, so what is out of range stays so.
        Self::new(field.whole_number()? as u8).ok_or_else(|| field.invalid("must be from 1 to 100"))
    }
}

impl Kind for Size {
    fn read(field: Field) -> Result<Self> {
        notation::read_size(field.text()?).map_err(|error| Code::InvalidSize.because(error))
    }
}

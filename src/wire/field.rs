//! Reading one field. A wrong type is a 400; a value of the right type that cannot be used is a 422.

use std::fmt::Display;
use std::ops::RangeInclusive;
use std::time::Duration;

use serde_json::Value;

use super::{Code, Problem, Result};
use crate::analysis::Level;
use crate::notation;
use crate::query::Time;
use crate::rules::Size;

#[derive(Debug)]
pub(super) struct Field {
    name: &'static str,
    value: Option<Value>,
}

impl Field {
    /// `null` means absent.
    pub(super) fn new(name: &'static str, value: Option<Value>) -> Self {
        Self { name, value: value.filter(|value| !value.is_null()) }
    }

    pub(super) const fn value(&self) -> Option<&Value> {
        self.value.as_ref()
    }

    pub(super) fn text(&self) -> Result<Option<&str>> {
        self.value().map(|value| value.as_str().ok_or_else(|| self.wrong_type("a string"))).transpose()
    }

    fn whole_number(&self) -> Result<Option<f64>> {
        let number = match self.value() {
            None => return Ok(None),
            Some(Value::String(text)) => notation::plain(text).parse().ok(),
            Some(value) => value.as_f64(),
        };
        number.filter(|number: &f64| number.fract() == 0.0).map(Some).ok_or_else(|| self.wrong_type("a whole number"))
    }

    pub(super) fn integer(&self, range: RangeInclusive<u32>) -> Result<Option<u32>> {
        let (least, most) = range.into_inner();
        match self.whole_number()? {
            Some(number) if !(least.into()..=most.into()).contains(&number) => {
                Err(self.invalid(format!("must be from {least} to {most}")))
            }
            number => Ok(number.map(|number| number as u32)),
        }
    }

    pub(super) fn page_length(&self) -> Result<u32> {
        Ok(self.integer(1..=100)?.unwrap_or(20))
    }

    /// The service knows its own upper limit, and checks that.
    pub(super) fn milliseconds(&self) -> Result<Time> {
        match self.whole_number()? {
            Some(..1.0) => Err(self.invalid("must be at least 1")),
            milliseconds => Ok(milliseconds.map_or(Time::Default, |it| Time::Given(Duration::from_millis(it as u64)))),
        }
    }

    pub(super) fn flag(&self) -> Result<Option<bool>> {
        let read = |value: &Value| match value
            .as_str()
            .map_or_else(|| value.to_string(), |it| it.trim().to_lowercase())
            .as_str()
        {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(self.wrong_type("true or false")),
        };
        self.value().map(read).transpose()
    }

    pub(super) fn choice<T: Copy>(&self, choices: &[T], name: fn(T) -> &'static str) -> Result<Option<T>> {
        self.text()?
            .map(|text| notation::read_name(text, choices, name).map_err(|error| self.invalid(error)))
            .transpose()
    }

    pub(super) fn level(&self) -> Result<Option<Level>> {
        let unknown = |error| Code::UnknownDifficulty.because(format!("`{}` {error}", self.name));
        self.text()?.map(|text| notation::read_name(text, Level::ALL, Level::name).map_err(unknown)).transpose()
    }

    pub(super) fn size(&self) -> Result<Option<Size>> {
        self.text()?.map(|text| notation::read_size(text).map_err(|error| Code::InvalidSize.because(error))).transpose()
    }

    /// Checks text that others will be shown. Nothing in it may break a line, or reverse the text that follows it.
    pub(super) fn line_of_text(&self, text: &str) -> Result<String> {
        let is_unruly = |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if !(1..=64).contains(&text.chars().count()) {
            Err(self.invalid("must have 1 to 64 characters"))
        } else if text.contains(is_unruly) {
            Err(self.invalid("must not hold control characters or line breaks"))
        } else {
            Ok(text.to_owned())
        }
    }

    pub(super) fn refuse_with(&self, other: &Self) -> Result<()> {
        if self.value.is_some() && other.value.is_some() {
            let (name, other) = (self.name, other.name);
            return Err(
                Code::InvalidRequest.because(format!("`{name}` and `{other}` exclude each other: send only one"))
            );
        }
        Ok(())
    }

    pub(super) fn missing(&self) -> Problem {
        Code::InvalidRequest.because(format!("`{}` is missing, and this route needs it", self.name))
    }

    pub(super) fn wrong_type(&self, expected: &str) -> Problem {
        Code::InvalidRequest.because(format!("`{}` has the wrong type: send {expected}", self.name))
    }

    pub(super) fn invalid(&self, complaint: impl Display) -> Problem {
        Code::InvalidValue.because(format!("`{}` {complaint}", self.name))
    }
}

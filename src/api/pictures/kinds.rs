//! The kinds of field that only pictures have.

use serde_json::Value;
use utoipa::openapi::{RefOr, Schema};

use crate::api::Result;
use crate::api::kind::{Field, Kind, string};
use crate::api::position::Moves;
use crate::engine::render::Colour;

/// A caller's own text for a cell or a side.
#[derive(Debug)]
pub(super) struct Label(pub(super) String);

impl Kind for Label {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field.line_of_text(field.text()?).map(Self)
    }
}

impl Kind for Colour {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        field.text()?.parse().map_err(|error| field.invalid(error))
    }
}

/// Cells as text. They cannot be checked until the size is known.
#[derive(Debug, Default)]
pub(super) struct Marks(pub(super) String);

impl Kind for Marks {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        // JSON that has been through a query string.
        let decoded = field.value.as_str().and_then(|text| serde_json::from_str(text).ok()).filter(Value::is_array);
        let cells = match decoded.as_ref().unwrap_or(&field.value) {
            Value::Array(items) => items.iter().map(|item| Some(cell(item)? + ",")).collect(),
            value => cell(value),
        };
        cells
            .map(Self)
            .ok_or_else(|| field.wrong_type("cells such as d3,e4, or objects with a `column` from 1 to 9 and a `row`"))
    }
}

fn cell(value: &Value) -> Option<String> {
    match value {
        Value::String(text) => Some(text.clone()),
        Value::Object(cell) => {
            let (column, row) = (cell.get("column")?.as_f64()?, cell.get("row")?.as_f64()?);
            let (_, letter) = (1..).zip('a'..='i').find(|&(number, _)| f64::from(number) == column)?;
            Some(format!("{letter}{row}"))
        }
        _ => None,
    }
}

/// Columns as text. They cannot be played until the position is known.
#[derive(Debug, Default)]
pub(super) struct Line(pub(super) String);

impl Kind for Line {
    fn schema() -> RefOr<Schema> {
        string().into()
    }

    fn read(field: Field) -> Result<Self> {
        let wrong_type = field.wrong_type("a string of columns, or an array of them");
        Ok(Self(Moves::read(field).or(Err(wrong_type))?.into_text()))
    }
}

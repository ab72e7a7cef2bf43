//! Declaring a request. Each field is written once, with its description and its [`Kind`], and that gives both the code
//! that reads it and its schema.

use utoipa::openapi::{ObjectBuilder, RefOr, Schema};

use super::{Fields, Kind, Result};

pub(crate) trait Request: Sized + 'static {
    fn field_names() -> Vec<&'static str>;

    /// Reads its own fields, and leaves any others.
    fn take(fields: &mut Fields) -> Result<Self>;

    /// Adds its fields to a schema.
    fn describe(object: ObjectBuilder) -> ObjectBuilder;

    fn from_fields(mut fields: Fields) -> Result<Self> {
        fields.check_names(&Self::field_names())?;
        Self::take(&mut fields)
    }

    /// Adds one field to a schema. Its description is a doc comment, each line of which begins with a space.
    fn describe_field<K: Kind>(object: ObjectBuilder, name: &str, description: &str) -> ObjectBuilder {
        let mut schema = K::schema();
        let description = description.trim().to_owned();
        match &mut schema {
            RefOr::Ref(reference) => reference.description = description,
            RefOr::T(Schema::Array(array)) => array.description = Some(description),
            RefOr::T(Schema::Object(scalar)) => scalar.description = Some(description),
            RefOr::T(_) => unreachable!("the spec gives each field one type"),
        }
        let object = object.property(name, schema);
        if K::absent().is_none() { object.required(name) } else { object }
    }
}

/// Declares a struct that is a [`Request`]. A first line such as `..position: Given,` includes the fields of another.
macro_rules! request {
    (
        $(#[doc = $doc:literal])* $(#[example $example:tt])?
        $name:ident {
            $(..$part:ident: $part_type:ty,)?
            $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Debug)]
        pub(crate) struct $name { $($part: $part_type,)? $($field: $kind,)* }

        impl $crate::api::Request for $name {
            fn field_names() -> Vec<&'static str> {
                [$(<$part_type>::field_names(),)? vec![$(stringify!($field)),*]].concat()
            }

            fn take(_fields: &mut $crate::api::Fields) -> $crate::api::Result<Self> {
                Ok(Self { $($part: <$part_type>::take(_fields)?,)? $($field: _fields.parse(stringify!($field))?,)* })
            }

            fn describe(object: utoipa::openapi::ObjectBuilder) -> utoipa::openapi::ObjectBuilder {
                $(let object = <$part_type>::describe(object);)?
                $(let object = Self::describe_field::<$kind>(object, stringify!($field), concat!($($field_doc),*));)*
                object
            }
        }

        impl utoipa::PartialSchema for $name {
            fn schema() -> utoipa::openapi::RefOr<utoipa::openapi::Schema> {
                let object = utoipa::openapi::ObjectBuilder::new().description(Some(concat!($($doc),*).trim()));
                <Self as $crate::api::Request>::describe(object $(.examples([serde_json::json! $example]))?).into()
            }
        }

        impl utoipa::ToSchema for $name {}
    };
}
pub(crate) use request;

request! {
    /// The request of a route that takes nothing.
    NoFields {}
}

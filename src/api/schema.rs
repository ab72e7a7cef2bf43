//! Corrects the schemas that utoipa derives, so that they describe what is really sent.

use serde_json::{Value, json};
use utoipa::ToSchema;

pub(crate) use super::problem::Details as ProblemSchema;

/// utoipa makes every `Option` nullable, but we leave such fields out, and generators stumble on nullable objects.
/// It also keeps the line breaks of doc comments.
pub(crate) fn tidy(schema: &mut Value) {
    match schema {
        Value::Array(items) => items.iter_mut().for_each(tidy),
        Value::Object(object) => {
            drop_null(object);
            if let Some(Value::String(description)) = object.get_mut("description") {
                *description =
                    description.split("\n\n").map(|it| it.replace('\n', " ")).collect::<Vec<_>>().join("\n\n");
            }
            object.values_mut().for_each(tidy);
        }
        _ => {}
    }
}

fn drop_null(schema: &mut serde_json::Map<String, Value>) {
    if let Some(Value::Array(types)) = schema.get("type")
        && let Some(kind) = types.iter().find(|kind| *kind != "null")
    {
        schema.insert("type".into(), kind.clone());
    }
    if let Some(Value::Array(choices)) = schema.get_mut("oneOf") {
        choices.retain(|choice| choice["type"] != "null");
        // With one choice left, it was an `Option` and no real union.
        if let [Value::Object(only)] = &choices[..] {
            let only = only.clone();
            schema.shift_remove("oneOf");
            schema.extend(only);
        }
    }
}

/// The named schemas that a type's own may refer to, as an object.
pub(crate) fn referred_to_by<T: ToSchema>() -> Value {
    let mut named = super::names::schemas();
    T::schemas(&mut named);
    named.into_iter().map(|(name, schema)| (name, json!(schema))).collect()
}

/// A type's schema with every reference written out in place, for readers that do not follow references.
pub(crate) fn standalone<T: ToSchema>() -> Value {
    let mut schema = json!(T::schema());
    let mut named = referred_to_by::<T>();
    [&mut schema, &mut named].into_iter().for_each(tidy);
    inline(&mut schema, &named);
    schema
}

fn inline(schema: &mut Value, named: &Value) {
    let Value::Object(object) = schema else { return };
    if let Some(Value::String(reference)) = object.shift_remove("$ref")
        && let Value::Object(target) = &named[name_in(&reference)]
    {
        target.iter().for_each(|(key, value)| _ = object.entry(key).or_insert_with(|| value.clone()));
    }
    // Formats such as `int64` are OpenAPI's own, and plain validators warn about them.
    object.shift_remove("format");
    object.values_mut().for_each(|value| inline(value, named));
}

/// The name of the schema that a `$ref` points to.
pub(crate) fn name_in(reference: &str) -> &str {
    reference.rsplit('/').next().unwrap_or(reference)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_option_is_unwrapped_and_a_real_union_is_kept() {
        let (a, b, none) = (json!({"$ref": "A"}), json!({"$ref": "B"}), json!({"type": "null"}));
        let mut schemas = json!([{"oneOf": [none, a]}, {"oneOf": [a, b]}, {"oneOf": [a, none, b]}]);
        tidy(&mut schemas);
        assert_eq!(schemas, json!([a, {"oneOf": [a, b]}, {"oneOf": [a, b]}]));
    }
}

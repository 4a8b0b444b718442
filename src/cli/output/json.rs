//! JSON whose long lists are made as they are written.

use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::columns::Dataset;

/// Keys and their values, in the order that they were first set.
#[derive(Default)]
pub(crate) struct JsonObject(Vec<(String, JsonValue)>);

#[derive(Serialize)]
#[serde(untagged)]
enum JsonValue {
    Plain(Value),
    Rows(Dataset),
    Object(JsonObject),
    Objects(Vec<JsonObject>),
}

impl JsonObject {
    pub fn set(&mut self, key: &str, value: impl Serialize) {
        self.put(key, JsonValue::Plain(json!(value)));
    }

    /// Sets a key for each field of a struct.
    pub fn set_all(&mut self, fields: impl Serialize) {
        if let Value::Object(fields) = json!(fields) {
            for (key, value) in fields {
                self.put(&key, JsonValue::Plain(value));
            }
        }
    }

    pub fn set_rows(&mut self, key: &str, rows: Dataset) {
        self.put(key, JsonValue::Rows(rows));
    }

    pub fn set_object(&mut self, key: &str, object: Self) {
        self.put(key, JsonValue::Object(object));
    }

    pub fn set_objects(&mut self, key: &str, all: impl Iterator<Item = Self>) {
        self.put(key, JsonValue::Objects(all.collect()));
    }

    /// Adds the keys of `other`, which must all be new.
    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    fn put(&mut self, key: &str, value: JsonValue) {
        match self.0.iter_mut().find(|(known, _)| known == key) {
            Some((_, old)) => *old = value,
            None => self.0.push((key.into(), value)),
        }
    }
}

impl Serialize for JsonObject {
    fn serialize<S: Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_map(self.0.iter().map(|(key, value)| (key, value)))
    }
}

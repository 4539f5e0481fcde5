//! Small typed values that are strings at the edge.

/// A string is not the name of a cell, a card or an action.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("not {0}")]
pub struct ParseError(pub(crate) &'static str);

/// Writes a name in one piece, as a JSON writer looks through each piece for what to escape.
pub(crate) fn write_ascii(f: &mut std::fmt::Formatter<'_>, name: &[u8]) -> std::fmt::Result {
    f.write_str(str::from_utf8(name).map_err(|_| std::fmt::Error)?)
}

/// Writes a type to JSON, and to debug output, as its `Display` form.
macro_rules! written_as_string {
    ($type:ident, $description:literal) => {
        impl std::fmt::Debug for $type {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                std::fmt::Display::fmt(self, f)
            }
        }

        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                stringify!($type).into()
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "description": $description })
            }
        }
    };
}

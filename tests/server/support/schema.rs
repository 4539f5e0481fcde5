//! Checks real traffic against the OpenAPI document and the messages' JSON Schema.

use std::collections::HashMap;
use std::sync::LazyLock;

use boon::{Compiler, SchemaIndex, Schemas};
use igroteka_protocol::{Route, message_schema, openapi, routes};

use super::Value;

struct Published {
    schemas: Schemas,
    message: SchemaIndex,
    failure: SchemaIndex,
    /// By method and path: the status of success, and the schema of a reply in JSON.
    replies: HashMap<(&'static str, &'static str), (u16, Option<SchemaIndex>)>,
    routes: Vec<Route>,
}

static PUBLISHED: LazyLock<Published> = LazyLock::new(|| {
    let (document, mut compiler, mut schemas) = (openapi(), Compiler::new(), Schemas::new());
    compiler.enable_format_assertions();
    compiler.add_resource("file:///openapi.json", document.clone()).unwrap();
    compiler.add_resource("file:///messages.json", message_schema()).unwrap();
    let mut compile = |place: &str| compiler.compile(&format!("file:///{place}"), &mut schemas).unwrap();
    let message = compile("messages.json#/$defs/ServerMessage");
    let failure = compile("openapi.json#/components/schemas/ErrorBody");
    let mut replies = HashMap::new();
    for route in routes() {
        let responses = format!("/paths/{}/{}/responses", route.path.replace('/', "~1"), route.method.to_lowercase());
        let status = if document.pointer(&format!("{responses}/200")).is_some() { 200 } else { 204 };
        let pointer = format!("{responses}/200/content/application~1json/schema");
        let place = format!("openapi.json#{}", pointer.replace('{', "%7B").replace('}', "%7D"));
        replies.insert((route.method, route.path), (status, document.pointer(&pointer).map(|_| compile(&place))));
    }
    Published { schemas, message, failure, replies, routes: routes() }
});

fn check(value: &Value, schema: SchemaIndex) {
    if let Err(error) = PUBLISHED.schemas.validate(value, schema) {
        panic!("{value} breaks its schema: {error:#}");
    }
}

pub fn check_message(message: &Value) {
    check(message, PUBLISHED.message);
}

pub fn check_reply(method: &str, path: &str, status: u16, body: &Value) {
    if status >= 400 {
        return check(body, PUBLISHED.failure);
    }
    let parts: Vec<&str> = path.split('?').next().unwrap().split('/').collect();
    let fits = |route: &&Route| {
        let pattern: Vec<&str> = route.path.split('/').collect();
        (route.method, pattern.len()) == (method, parts.len())
            && pattern.iter().zip(&parts).all(|(wanted, part)| wanted == part || wanted.starts_with('{'))
    };
    let Some(route) = PUBLISHED.routes.iter().find(fits) else {
        return assert!(!path.starts_with("/api/") || method == "OPTIONS", "{method} {path} is not documented");
    };
    let (documented, schema) = PUBLISHED.replies[&(route.method, route.path)];
    assert!(status == documented || status == 304, "{method} {path} gave {status}, not {documented}");
    if let Some(schema) = schema.filter(|_| status == 200) {
        check(body, schema);
    }
}

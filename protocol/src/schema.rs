//! The OpenAPI document and the messages' JSON Schema, generated from the types.

use schemars::SchemaGenerator;
use schemars::generate::SchemaSettings;
use serde_json::{Map, Value, json};

use crate::routes::Reply;
use crate::{Access, ClientMessage, ErrorBody, MatchId, PlayerId, Route, Seat, ServerMessage, TokenId, routes};

/// The OpenAPI 3.1 document of the HTTP API.
pub fn openapi() -> Value {
    let settings = SchemaSettings::draft2020_12().with(|it| it.definitions_path = "/components/schemas".into());
    let mut types = settings.into_generator();
    let mut paths = json!({});
    for route in routes() {
        paths[route.path][route.method.to_lowercase()] = operation(&route, &mut types);
    }
    json!({
        "openapi": "3.1.0",
        "info": {
            "title": "igroteka",
            "version": crate::PROTOCOL.to_string(),
            "description": "Matches are played on the WebSocket at /ws, whose schema is at /api/messages.json.",
            "license": { "name": "MIT OR Apache-2.0", "identifier": "MIT OR Apache-2.0" },
        },
        "servers": [{ "url": ".." }],
        "paths": paths,
        "components": {
            "schemas": types.take_definitions(true),
            "securitySchemes": { "token": { "type": "http", "scheme": "bearer" } },
        },
    })
}

/// The JSON Schema of the socket's messages: `ClientMessage` and `ServerMessage` in its `$defs`.
pub fn message_schema() -> Value {
    let mut types = SchemaSettings::draft2020_12().into_generator();
    let either = [types.subschema_for::<ClientMessage>(), types.subschema_for::<ServerMessage>()];
    json!({
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "igroteka's WebSocket messages",
        "anyOf": either,
        "$defs": types.take_definitions(true),
    })
}

fn operation(route: &Route, types: &mut SchemaGenerator) -> Value {
    let in_json = |schema| json!({ "application/json": { "schema": schema } });
    let mut responses = match route.reply {
        Reply::Nothing => json!({ "204": { "description": "Done." } }),
        Reply::Json(describe) => json!({ "200": { "description": "Done.", "content": in_json(describe(types)) } }),
        Reply::Text(media) => {
            json!({ "200": { "description": "Done.", "content": { media: { "schema": { "type": "string" } } } } })
        }
    };
    responses["default"] = json!({ "description": "Refused.", "content": in_json(types.subschema_for::<ErrorBody>()) });
    let mut operation = json!({
        "summary": route.summary,
        "parameters": parameters(route, types),
        "responses": responses,
        "security": match route.access {
            Access::Open => json!([]),
            Access::Optional => json!([{}, { "token": [] }]),
            Access::Token => json!([{ "token": [] }]),
        },
    });
    if let Some(describe) = route.body {
        operation["requestBody"] = json!({ "required": true, "content": in_json(describe(types)) });
    }
    operation
}

fn parameters(route: &Route, types: &mut SchemaGenerator) -> Vec<Value> {
    let mut parameters = Vec::new();
    for name in route.path.split('/').filter_map(|part| part.strip_prefix('{')?.strip_suffix('}')) {
        let schema = match name {
            "id" => types.subschema_for::<MatchId>(),
            "player" => types.subschema_for::<PlayerId>(),
            "token_id" => types.subschema_for::<TokenId>(),
            "seat" => types.subschema_for::<Seat>(),
            _ => schemars::json_schema!({ "type": "string", "examples": ["chess", "cards-92"] }),
        };
        parameters.push(json!({ "name": name, "in": "path", "required": true, "schema": schema }));
    }
    if let Some(describe) = route.query {
        let query = describe(types).to_value();
        for (name, schema) in query["properties"].as_object().unwrap_or(&Map::new()) {
            let required = query["required"].as_array().is_some_and(|names| names.contains(&json!(name)));
            parameters.push(json!({ "name": name, "in": "query", "required": required, "schema": schema }));
        }
    }
    if (route.method, route.path) == ("POST", "/api/matches") {
        let schema = json!({ "type": "string", "minLength": 1, "maxLength": 128 });
        parameters.push(json!({ "name": "Idempotency-Key", "in": "header", "schema": schema }));
    }
    parameters
}

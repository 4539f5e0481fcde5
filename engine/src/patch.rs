//! JSON Merge Patches (RFC 7386), written straight from two typed views.

use std::cmp::Ordering;

use serde::ser::{Error, SerializeMap};
use serde::{Serialize, Serializer};
use serde_json::{Map, Value};

use crate::{Stacks, View};

/// Serializes as the merge patch that turns one view into another.
#[derive(Clone, Copy, Debug)]
pub struct Patch<'a> {
    old: &'a View,
    new: &'a View,
}

impl View {
    /// The patch from this view to a later one of the same viewer.
    pub fn patch_to<'a>(&'a self, new: &'a Self) -> Patch<'a> {
        Patch { old: self, new }
    }
}

impl Serialize for Patch<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let old = self.old;
        // No `..`, so that a field added to the view cannot be forgotten here.
        let View {
            cells,
            turn,
            hand,
            opened,
            check,
            die,
            moves_left,
            quiet_left,
            stocks,
            scores,
            retired,
            shown,
            events,
            result,
        } = self.new;
        let mut map = serializer.serialize_map(None)?;
        if old.cells != *cells {
            map.serialize_entry("cells", &ChangedStacks(&old.cells, cells))?;
        }
        scalar(&mut map, "turn", &old.turn, turn)?;
        object(&mut map, "hand", &old.hand, hand)?;
        scalar(&mut map, "opened", &old.opened, opened)?;
        scalar(&mut map, "check", &old.check, check)?;
        scalar(&mut map, "die", &old.die, die)?;
        scalar(&mut map, "moves_left", &old.moves_left, moves_left)?;
        scalar(&mut map, "quiet_left", &old.quiet_left, quiet_left)?;
        list(&mut map, "stocks", &old.stocks, stocks)?;
        list(&mut map, "scores", &old.scores, scores)?;
        list(&mut map, "retired", &old.retired, retired)?;
        list(&mut map, "shown", &old.shown, shown)?;
        list(&mut map, "events", &old.events, events)?;
        object(&mut map, "result", &old.result, result)?;
        map.end()
    }
}

type Written<M> = Result<(), <M as SerializeMap>::Error>;

fn scalar<M: SerializeMap, T: PartialEq + Serialize>(map: &mut M, key: &str, old: &T, new: &T) -> Written<M> {
    if old == new { Ok(()) } else { map.serialize_entry(key, new) }
}

/// A view leaves out an empty list, so one that empties is removed.
fn list<M: SerializeMap, T: PartialEq + Serialize>(map: &mut M, key: &str, old: &[T], new: &[T]) -> Written<M> {
    if old == new { Ok(()) } else { map.serialize_entry(key, &(!new.is_empty()).then_some(new)) }
}

/// A patch merges into an object, so the members that the new one lacks are removed by name.
fn object<M: SerializeMap, T: PartialEq + Serialize>(
    map: &mut M,
    key: &str,
    old: &Option<T>,
    new: &Option<T>,
) -> Written<M> {
    if old.is_none() || new.is_none() || old == new {
        return scalar(map, key, old, new);
    }
    let members = |value: &Option<T>| -> Result<Map<String, Value>, M::Error> {
        serde_json::to_value(value).and_then(serde_json::from_value).map_err(M::Error::custom)
    };
    let mut patch = members(new)?;
    for (name, _) in members(old)? {
        patch.entry(name).or_insert(Value::Null);
    }
    map.serialize_entry(key, &patch)
}

struct ChangedStacks<'a>(&'a Stacks, &'a Stacks);

impl Serialize for ChangedStacks<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        let (mut old, mut new) = (self.0.runs().peekable(), self.1.runs().peekable());
        loop {
            let order = match (old.peek(), new.peek()) {
                (None, None) => return map.end(),
                (Some(_), None) => Ordering::Less,
                (None, Some(_)) => Ordering::Greater,
                (Some((was, _)), Some((is, _))) => was.cmp(is),
            };
            let was = old.next_if(|_| order.is_le());
            let is = new.next_if(|_| order.is_ge());
            if let Some((spot, _)) = is.or(was).filter(|_| was != is) {
                map.serialize_entry(&spot, &is.map(|(_, stack)| stack))?;
            }
        }
    }
}

/// Applies a merge patch to a view in JSON, as a client does.
pub fn apply_patch(view: &mut Value, patch: &Value) {
    let Value::Object(changes) = patch else {
        return view.clone_from(patch);
    };
    if !view.is_object() {
        *view = Value::Object(Map::new());
    }
    if let Value::Object(members) = view {
        for (name, change) in changes {
            if change.is_null() {
                members.remove(name);
            } else {
                apply_patch(members.entry(name).or_insert(Value::Null), change);
            }
        }
    }
}

//! Random bytes are almost never JSON, so they choose one of the frozen saves, and edits to it.

#![no_main]

use std::fs;
use std::sync::LazyLock;

use serde_json::{Value, json};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/fixtures/saves");
const MAX_EDITS: usize = 6;

struct Sample {
    version: u32,
    /// The setup and the state.
    parts: Value,
    /// A JSON pointer to each value inside `parts`.
    pointers: Vec<String>,
}

static SAMPLES: LazyLock<Vec<Sample>> = LazyLock::new(|| {
    let mut samples = Vec::new();
    for version in 1.. {
        let Ok(text) = fs::read_to_string(format!("{FOLDER}/{version}.json")) else { break };
        for game in serde_json::from_str::<Vec<Value>>(&text).unwrap() {
            for state in game["states"].as_array().unwrap() {
                let parts = json!([game["setup"], state["state"]]);
                samples.push(Sample { version, pointers: pointers(&parts, ""), parts });
            }
        }
    }
    samples
});

fn pointers(value: &Value, path: &str) -> Vec<String> {
    let children: Vec<(String, &Value)> = match value {
        Value::Array(items) => (0..).map(|at: usize| format!("{path}/{at}")).zip(items).collect(),
        Value::Object(map) => map.iter().map(|(key, it)| (format!("{path}/{key}"), it)).collect(),
        _ => Vec::new(),
    };
    let subtree = |(path, child): (String, &Value)| [pointers(child, &path), vec![path]].concat();
    children.into_iter().flat_map(subtree).collect()
}

fn pick<T>(items: &[T], index: u16) -> &T {
    &items[usize::from(index) % items.len()]
}

/// `other` is a value from elsewhere in this save, or from the same place in another.
fn edit(value: &mut Value, how: u8, argument: u16, other: Option<&Value>) {
    let byte = argument.to_le_bytes()[0];
    match (how, value) {
        (0, value) => *value = Value::Null,
        (1 | 2, value) => *value = other.cloned().unwrap_or_default(),
        (3, Value::Number(number)) => *number = (u64::MAX >> (byte % 64)).into(),
        (_, Value::Number(number)) => *number = byte.into(),
        (_, Value::Bool(flag)) => *flag = !*flag,
        (3, Value::String(text)) => *text = text.chars().take(byte.into()).collect(),
        (_, Value::String(text)) => text.extend(char::from_u32(argument.into())),
        (3, Value::Array(items)) => items.truncate(byte.into()),
        (_, Value::Array(items)) if !items.is_empty() => items.push(pick(items, argument).clone()),
        (_, Value::Object(map)) if !map.is_empty() => {
            map.remove(&pick(&map.keys().cloned().collect::<Vec<_>>(), argument).clone());
        }
        (_, value) => *value = byte.into(),
    }
}

libfuzzer_sys::fuzz_target!(|input: (u16, Vec<(u16, u8, u16)>)| {
    let (sample, edits) = (pick(&SAMPLES, input.0), input.1);
    let mut parts = sample.parts.clone();
    for (place, how, argument) in edits.into_iter().take(MAX_EDITS) {
        let (pointer, how) = (pick(&sample.pointers, place), how % 5);
        let other = match how {
            1 => sample.parts.pointer(pick(&sample.pointers, argument).as_str()),
            _ => pick(&SAMPLES, argument).parts.pointer(pointer),
        };
        if let Some(value) = parts.pointer_mut(pointer) {
            edit(value, how, argument, other);
        }
    }
    wheelbot::fuzz::saved_game(sample.version, parts[0].to_string(), parts[1].to_string());
});

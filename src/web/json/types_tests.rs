//! Keeps `assets/types.js`, against which the scripts are type-checked, the same as the JSON.

use std::collections::BTreeMap;
use std::fs;

use ts_rs::{Config, TS, TypeVisitor};

const PATH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/assets/types.js");

/// The definition of each type that was visited, and of each that those contain, by name.
#[derive(Default)]
struct Typedefs(BTreeMap<String, String>);

impl TypeVisitor for Typedefs {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        let config = Config::new().with_large_int("number");
        if T::output_path().is_some() {
            self.0.insert(T::ident(&config), without_comments(&T::inline(&config)));
            T::visit_dependencies(self);
        }
    }
}

/// One comment cannot hold another.
fn without_comments(definition: &str) -> String {
    let code = definition.split("/**").map(|part| part.split_once("*/").map_or(part, |it| it.1));
    code.flat_map(str::split_whitespace).collect::<Vec<_>>().join(" ")
}

#[test]
fn the_scripts_types_are_those_of_the_json() {
    let mut types = Typedefs::default();
    types.visit::<super::Game>();
    types.visit::<super::Daily>();
    let mut wanted =
        "// Written by `cargo test --lib web::json`, from the Rust types.\n\n".to_owned();
    for (name, definition) in types.0 {
        wanted += &format!("/** @typedef {{{definition}}} {name} */\n");
    }
    wanted += "\nexport {};\n";
    if fs::read_to_string(PATH).unwrap() != wanted {
        fs::write(PATH, wanted).unwrap();
        panic!("types.js was out of date, and is rewritten: run scripts/check-web, and commit it");
    }
}

//! `sqlx::migrate!` embeds the migrations, but cannot tell Cargo to watch for a new one.

fn main() {
    println!("cargo::rerun-if-changed=migrations");
}

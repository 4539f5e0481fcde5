//! The client and the migrations are embedded, so a new file in either must rebuild the binary.

fn main() {
    println!("cargo::rerun-if-changed=web");
    println!("cargo::rerun-if-changed=migrations");
}

//! Has a server that is built after the page take the page in.

fn main() {
    println!("cargo::rerun-if-changed=../../client/web/dist");
}

//! `testcase` has the samples built in, and a macro cannot see that one was added.

fn main() {
    println!("cargo::rerun-if-changed=io-samples");
}

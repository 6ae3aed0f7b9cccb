//! What the code cannot see for itself.

fn main() {
    // `testcase` has the samples built in, and a macro cannot see that one was added.
    println!("cargo::rerun-if-changed=io-samples");
    println!("cargo::rustc-check-cfg=cfg(unoptimized)");
    if std::env::var("OPT_LEVEL").is_ok_and(|level| level == "0") {
        println!("cargo::rustc-cfg=unoptimized");
    }
}

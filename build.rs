fn main() {
    // The binary embeds `configs/`, so a file added there must rebuild it.
    println!("cargo::rerun-if-changed=configs");
}

//! The committed header, against the sources.

const PATH: &str = "include/sereno.h";

fn generate() -> String {
    let config = cbindgen::Config::from_file("cbindgen.toml").unwrap();
    let bindings = cbindgen::Builder::new().with_config(config).with_src("src/lib.rs").generate();
    let mut header = Vec::new();
    bindings.unwrap().write(&mut header);
    // `Text` is renamed to a pointer type, which cbindgen spaces as if it were a word.
    let header = String::from_utf8(header).unwrap();
    header.replace("const const char * *", "const char *const *").replace("char * ", "char *")
}

#[test]
fn the_header_is_what_the_sources_generate() {
    if std::env::var_os("SERENO_WRITE_HEADER").is_some() {
        std::fs::write(PATH, generate()).unwrap();
    }
    let is_fresh = std::fs::read_to_string(PATH).unwrap() == generate();
    assert!(is_fresh, "run `SERENO_WRITE_HEADER=1 cargo test -p sereno-c header`");
}

#[test]
fn every_call_in_the_header_names_its_thread() {
    let header = generate();
    let is_call =
        |item: &&str| item.lines().any(|line| !line.starts_with("//") && line.contains("sereno_"));
    let calls: Vec<&str> = header.split("\n\n").filter(is_call).collect();
    assert!(calls.len() > 50);
    for call in calls {
        assert!(call.contains("Thread: "), "{call}");
    }
}

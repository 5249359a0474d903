/// How to read the target that `answers.tsv` calls `case`.
fn case_config(case: &str) -> tdgen::Config {
    let config = tdgen::Config::new(format!("cases/{case}.td"));
    match case.starts_with("llvm-prelude/") {
        true => config.include_dir("cases/stand-in").bindings("cases/plain-bindings.td"),
        false => config.include_dir("cases/targets"),
    }
}

use std::process::ExitCode;

fn main() -> ExitCode {
    norn::main(&norn::Registry::standard())
}

//! The `sereno` command, built beside these tests, since Cargo gives a package only its own binaries.

fn main() -> std::process::ExitCode {
    sereno::internal::main()
}

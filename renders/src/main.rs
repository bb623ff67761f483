//! The `sereno` command.

fn main() -> std::process::ExitCode {
    sereno::internal::main()
}

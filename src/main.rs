//! The `linefit` program.

fn main() -> std::process::ExitCode {
    linefit::cli::main()
}

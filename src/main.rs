//! The `fourinarow` command.

fn main() -> std::process::ExitCode {
    fourinarow::run()
}

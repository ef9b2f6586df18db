//! The `palcade` program.

fn main() -> std::process::ExitCode {
    palcade::internal::main()
}

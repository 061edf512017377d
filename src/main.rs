fn main() -> std::process::ExitCode {
    wheelbot::main()
}

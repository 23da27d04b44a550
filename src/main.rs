fn main() -> std::process::ExitCode {
    gridarium::main()
}

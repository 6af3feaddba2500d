fn main() -> std::process::ExitCode {
    taquin_cli::run(std::env::args_os()).into()
}

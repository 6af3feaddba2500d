fn main() {
    // Lets a plain `cargo build` link on macOS, where the interpreter's symbols are left open only on request.
    pyo3_build_config::add_extension_module_link_args();
}

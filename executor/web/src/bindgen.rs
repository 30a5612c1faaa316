//! Writes the JavaScript that loads the WebAssembly. wasm-bindgen's own command would do, but it
//! must be of the very version in our lock file, which this is by itself.

use clap::Parser;
use std::{error::Error, path::PathBuf};
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
struct Paths {
    program: PathBuf,
    folder: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Paths { program, folder } = Paths::parse();
    let mut bindgen = Bindgen::new();
    bindgen.web(true)?.remove_name_section(true).out_name("demo");
    Ok(bindgen.input_path(program).generate(folder)?)
}

//! Writes the JavaScript that loads the WebAssembly. wasm-bindgen's own command would do, but it
//! must be of the very version in our lock file, which this is by itself.

use clap::Parser;
use std::{error::Error, path::PathBuf};
use wasm_bindgen_cli_support::Bindgen;

#[derive(Parser)]
struct Arguments {
    program: PathBuf,
    folder: PathBuf,
}

fn main() -> Result<(), Box<dyn Error>> {
    let Arguments { program, folder } = Arguments::parse();
    Ok(Bindgen::new().web(true)?.input_path(program).out_name("demo").generate(folder)?)
}

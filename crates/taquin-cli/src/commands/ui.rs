use taquin_web::Server;

use super::print;
use crate::{exit::Exit, terminal};

#[derive(clap::Args)]
pub struct Args {
    /// The port on 127.0.0.1, or 0 for any [default: the first free one from 8015]
    #[arg(long, value_name = "N")]
    port: Option<u16>,
    /// Only print the address
    #[arg(long)]
    no_open: bool,
}

pub fn run(args: Args) -> anyhow::Result<Exit> {
    let server = Server::bind(args.port)?;
    let address = format!("http://{}/", server.address());
    print(format!("{address}\n"))?;
    terminal::note("Taquin's window is at this address. Ctrl-C closes it.");
    if !args.no_open {
        // Some launchers return only when the browser does.
        std::thread::spawn(move || {
            if open::that(&address).is_err() {
                terminal::note("note: found no browser to start; open the address in one");
            }
        });
    }
    server.run()?;
    Ok(Exit::Success)
}

//! Man pages and shell completions, from the definitions of the command lines.

use std::fs;
use std::path::PathBuf;

use clap::Command;
use clap_complete::Shell;

use crate::filter::arguments::example;
use crate::filter::{Error, Result};
use crate::programs::COMMANDS;

/// Write man pages and shell completions
#[derive(clap::Args)]
#[command(after_help = example("$ testcase manuals ~/.local/share"))]
pub struct Arguments {
    /// The share folder to write under
    #[arg(value_name = "DIR")]
    share: PathBuf,
}

/// Writes them under `share`, where `man` and the shells look.
pub fn run(Arguments { share }: &Arguments, own: Command) -> Result {
    let mut commands = COMMANDS.iter().map(|command| command()).chain([own]);
    let folder = |name: &str| {
        let folder = share.join(name);
        fs::create_dir_all(&folder).map(|()| folder)
    };
    let write_one = |mut command: Command| {
        let name = command.get_name().to_owned();
        clap_mangen::generate_to(command.clone(), folder("man/man1")?)?;
        for (shell, place, file) in [
            (Shell::Bash, "bash-completion/completions", name.clone()),
            (Shell::Zsh, "zsh/site-functions", format!("_{name}")),
            (Shell::Fish, "fish/vendor_completions.d", format!("{name}.fish")),
        ] {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut command, &name, &mut script);
            fs::write(folder(place)?.join(file), script)?;
        }
        Ok(())
    };
    commands.try_for_each(write_one).map_err(|error| Error::io(share.display(), &error))
}

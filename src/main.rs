//! The `obelia` command.

mod arguments;
mod commands;
mod consent_flags;
mod device_flags;
mod interrupt;
mod logging;
mod reload;
mod source;
mod terminal;

use std::{io::Write, path::PathBuf, process::ExitCode};

use clap::{CommandFactory, Parser, Subcommand};

use crate::commands::{bench, bench_catalog, check, devices, import, nodes, pack, play, render, wgsl};

/// A node-graph instrument for live visuals.
///
/// FILE is a patch or a set (.json), a Hydra sketch (.js), a shader (.wgsl, .glsl, .frag, .fs) or a take (.take);
/// - reads standard input.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    /// What to open in the editor; a demo patch without it
    file: Option<PathBuf>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    Play(play::Play),
    Render(render::Render),
    Check(check::Check),
    Import(import::Import),
    Pack(pack::Pack),
    Wgsl(wgsl::Wgsl),
    Nodes(nodes::Nodes),
    Devices(devices::Devices),
    Bench(bench::Bench),
    BenchCatalog(bench_catalog::BenchCatalog),
    /// Prints completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

fn main() -> ExitCode {
    obelia_import::shader::host_compiler();
    let cli = Cli::parse();
    // A path may follow the `=` of an option.
    let arguments = Vec::from_iter(std::env::args_os().map(|word| word.to_string_lossy().into_owned()));
    arguments.iter().flat_map(|word| word.split('=')).for_each(|path| obelia_media::network::trust(path.as_ref()));
    logging::start(
        matches!(cli.command, None | Some(Command::Play(_))).then(obelia_engine::settings_folder).as_deref(),
    );
    match run(cli) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            if !error.is::<source::Reported>() {
                terminal::complain(format_args!("obelia: {error:#}"));
            }
            ExitCode::FAILURE
        }
    }
}

fn run(cli: Cli) -> anyhow::Result<()> {
    match cli.command {
        None => Ok(obelia_ui::edit(cli.file.as_deref())?),
        Some(Command::Play(command)) => command.run(),
        Some(Command::Render(command)) => command.run(),
        Some(Command::Check(command)) => command.run(),
        Some(Command::Import(command)) => command.run(),
        Some(Command::Pack(command)) => command.run(),
        Some(Command::Wgsl(command)) => command.run(),
        Some(Command::Nodes(command)) => command.run(),
        Some(Command::Devices(command)) => command.run(),
        Some(Command::Bench(command)) => command.run(),
        Some(Command::BenchCatalog(command)) => command.run(),
        Some(Command::Completions { shell }) => {
            let mut script = vec![];
            clap_complete::generate(shell, &mut Cli::command(), "obelia", &mut script);
            Ok(std::io::stdout().write_all(&script)?)
        }
    }
}

/// The reader, such as `head`, has seen enough.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error.downcast_ref::<std::io::Error>().is_some_and(|error| error.kind() == std::io::ErrorKind::BrokenPipe)
}

//! Shell completions.

use clap::{Arg, Command};
use clap_complete::Shell;
use simfrost::life::named_patterns;

use super::flags::{self, PROGRAM, defaults_of};

pub fn completions(shell: Shell) -> String {
    let mut command = with_choices(flags::command()).mut_subcommands(with_choices);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, PROGRAM, &mut script);
    // For bash, clap_complete 4.6 spells the hyphen of our name in two ways, and so would complete
    // nothing after a subcommand.
    let script =
        String::from_utf8_lossy(&script).replace("simfrost__subcmd__render", "simfrost__render");
    // A pattern may be a file too, and only bash falls back on those by itself.
    let names = Vec::from_iter(named_patterns().map(|(name, _)| name)).join(" ");
    match shell {
        Shell::Zsh => {
            script.replace(&format!("({names})"), &format!("{{_files; compadd {names}}}"))
        }
        Shell::Fish => script + "complete -c simfrost-render -l pattern -r -F\n",
        _ => script,
    }
}

/// The library parses these words, so clap does not know them.
fn with_choices(command: Command) -> Command {
    let flags = defaults_of(command.get_name()).flags().concat();
    command.mut_args(|arg: Arg| {
        match flags.iter().find(|flag| arg.get_id() == flag.name && !flag.choices.is_empty()) {
            Some(flag) => arg.value_parser(flag.choices.clone()),
            None => arg,
        }
    })
}

//! Shell completions.

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;

use super::Cli;

pub fn completions(shell: Shell) -> String {
    let mut cli = Cli::command().mut_args(offer).mut_subcommands(|command| command.mut_args(offer));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "simfrost-render", &mut script);
    // For bash, clap_complete 4.6 spells the hyphen of our name in two ways, and so would complete
    // nothing after a subcommand.
    String::from_utf8_lossy(&script).replace("simfrost__subcmd__render", "simfrost__render")
}

/// The library parses these words, so clap cannot know them. Left alone, a shell offers files.
fn offer(flag: Arg) -> Arg {
    match flag.get_id().as_str() {
        "theme" => flag.value_parser(["frost", "aurora", "ember", "paper", "classic"]),
        "edges" => flag.value_parser(["dead", "wrap", "open"]),
        "simd" => flag.value_parser(["auto", "baseline", "avx2", "avx512", "neon"]),
        "ice" => flag.value_parser(["center", "edges", "bottom"]),
        "until" => flag.value_parser(["edge"]),
        _ if flag.get_action().takes_values() && flag.get_value_hint() == ValueHint::Unknown => {
            flag.value_hint(ValueHint::Other)
        }
        _ => flag,
    }
}

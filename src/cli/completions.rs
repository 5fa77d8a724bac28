//! Shell completions.

use clap::{Arg, CommandFactory, ValueHint};
use clap_complete::Shell;
use simfrost::life::named_patterns;
use simfrost::{Edges, Ice, Look, Resolution, Simd, Theme, Until};

use super::{Cli, values};

pub fn completions(shell: Shell) -> String {
    let mut cli = Cli::command().mut_args(offer).mut_subcommands(|command| command.mut_args(offer));
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut cli, "simfrost-render", &mut script);
    // For bash, clap_complete 4.6 spells the hyphen of our name in two ways, and so would complete
    // nothing after a subcommand.
    let script =
        String::from_utf8_lossy(&script).replace("simfrost__subcmd__render", "simfrost__render");
    // A pattern may be a file too, and only bash falls back on those by itself.
    let names = pattern_names().join(" ");
    match shell {
        Shell::Zsh => {
            script.replace(&format!("({names})"), &format!("{{_files; compadd {names}}}"))
        }
        Shell::Fish => script + "complete -c simfrost-render -l pattern -r -F\n",
        _ => script,
    }
}

fn pattern_names() -> Vec<&'static str> {
    named_patterns().map(|(name, _)| name).collect()
}

/// The library parses these words, so clap cannot know them. Left alone, a shell offers files.
fn offer(flag: Arg) -> Arg {
    let names = match flag.get_id().as_str() {
        "theme" => Theme::NAMES,
        "edges" => Edges::NAMES,
        "simd" => Simd::NAMES,
        "look" => Look::NAMES,
        "resolution" => Resolution::NAMES,
        "grid" | "wrap" => &values::SWITCH,
        "ice" => Ice::NAMES,
        "view" => &["fit", "action"],
        "pattern" => return flag.value_parser(pattern_names()),
        "until" if flag.get_possible_values().is_empty() => Until::NAMES,
        "until" => return flag,
        _ if flag.get_action().takes_values() && flag.get_value_hint() == ValueHint::Unknown => {
            return flag.value_hint(ValueHint::Other);
        }
        _ => return flag,
    };
    flag.value_parser(names.to_vec())
}

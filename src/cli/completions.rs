//! Shell completions.

use clap::CommandFactory;
use clap_complete::Shell;

use super::Cli;

pub fn completions(shell: Shell) -> String {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "simfrost-render", &mut script);
    // For bash, clap_complete 4.6 spells the hyphen of our name in two ways, and so would complete
    // nothing after a subcommand.
    String::from_utf8_lossy(&script).replace("simfrost__subcmd__render", "simfrost__render")
}

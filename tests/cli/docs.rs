//! The README, the manual and the help are true.

use std::fs;

use crate::sandbox::{Sandbox, project_file};

/// The rows of a table for each heading of a `--help`.
fn flag_tables(help: &str) -> Vec<(String, String)> {
    let mut tables = Vec::<(String, String)>::new();
    for line in help.lines().filter(|line| !line.trim().is_empty()) {
        match (line.strip_suffix(':').filter(|_| !line.starts_with(' ')), tables.last_mut()) {
            (Some(heading), _) => tables.push((heading.into(), String::new())),
            (None, Some((_, rows))) if line.starts_with("          ") => {
                let is_new_paragraph = help.contains(&format!(" \n{line}"));
                *rows += if is_new_paragraph { ". " } else { " " };
                *rows += &line.trim().replace('*', "\\*");
            }
            (None, Some((_, rows))) => {
                *rows += &format!("\n| `{}` |", line.trim().replace('|', "\\|"))
            }
            (None, None) => {}
        }
    }
    tables.retain(|(heading, _)| !["Commands", "Options", "Examples"].contains(&&**heading));
    tables
}

#[test]
fn the_flag_reference_is_what_help_says() {
    let tables = |flags| flag_tables(&Sandbox::new().run(flags).stdout);
    let mut all = tables("--help");
    all.extend(tables("life --help").into_iter().filter(|(heading, _)| heading == "Life"));
    let mut wanted = String::new();
    for (heading, rows) in all {
        let rows: String = rows.lines().skip(1).map(|row| format!("{row} |\n")).collect();
        wanted += &format!("\n## {heading}\n\n| Flag | Meaning |\n| --- | --- |\n{rows}");
    }

    let path = project_file("docs/flags.md");
    let page = fs::read_to_string(&path).unwrap();
    let (introduction, written) = page.split_at(page.find("\n## ").unwrap());
    match std::env::var_os("UPDATE_DOCS") {
        Some(_) => fs::write(&path, introduction.to_owned() + &wanted).unwrap(),
        None => {
            assert_eq!(written, wanted, "run UPDATE_DOCS=1 cargo test --release flag_reference")
        }
    }
}

#[test]
fn short_help_fits_on_two_screens() {
    for flags in ["-h", "frost -h", "life -h"] {
        let help = Sandbox::new().run(flags).stdout;
        assert!(help.lines().count() <= 48 && help.lines().all(|line| line.len() <= 80), "{help}");
    }
}

#[cfg(unix)]
#[test]
fn bash_completes_flags_and_their_words() {
    let sandbox = Sandbox::new();
    let offered = |line: &str| {
        let script = format!(
            r#"simfrost-render completions bash >completions; . ./completions
               COMP_WORDS=(simfrost-render {line}); COMP_CWORD=$((${{#COMP_WORDS[@]}} - 1))
               completer=$(complete -p simfrost-render | sed 's/.*-F \([^ ]*\).*/\1/')
               $completer simfrost-render "${{COMP_WORDS[COMP_CWORD]}}" "${{COMP_WORDS[COMP_CWORD - 1]}}"
               echo "${{COMPREPLY[@]}}""#
        );
        sandbox.shell(&script).succeeded().stdout
    };
    assert_eq!(offered("life --pat"), "--pattern\n");
    assert_eq!(offered("--wrap ''"), "on off\n");
    for flag in ["--theme", "life --edges"] {
        let words = offered(&format!("{flag} ''")).trim().replace(' ', ", ");
        sandbox.assert_refuses(&format!("{flag} none"), 2, &[&format!("one of {words}\n")]);
    }
}

#[cfg(unix)]
#[test]
fn the_ci_job_passes_only_if_the_same_film_is_there() {
    let page = fs::read_to_string(project_file("docs/automation.md")).unwrap();
    let step = page.lines().find_map(|line| line.trim().strip_prefix("- run: ")).unwrap();
    let sandbox = Sandbox::new();
    sandbox.write("media/films.txt", "--size 8 --seed 1 --out a.gif");
    for (seed, code) in [(2, 1), (1, 0)] {
        sandbox.run(&format!("--size 8 --seed {seed} --out media/a.gif"));
        assert_eq!(sandbox.shell(step).code, Some(code));
    }
}

/// Each `sh` or `python` block must succeed, and print the `text` block that follows it, if one does.
#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg and Python"]
fn every_command_in_the_docs_works() {
    crate::sandbox::require("python3", "python3");
    let pages = fs::read_dir(project_file("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut compared = 0;
    for page in pages.chain([project_file("README.md")]) {
        let sandbox = crate::movies::with_ffmpeg();
        for folder in ["samples", "scripts"] {
            std::os::unix::fs::symlink(project_file(folder), sandbox.path(folder)).unwrap();
        }
        let (text, mut printed) = (fs::read_to_string(&page).unwrap(), None);
        for block in text.split("```").skip(1).step_by(2) {
            match (block.split_once('\n').unwrap(), printed.take()) {
                (("sh", script), _) => {
                    let script = script.replace("cargo run --release --", "simfrost-render");
                    let script = script.replace("cargo test --release", "");
                    printed = Some(sandbox.shell(&script).succeeded().stdout);
                }
                (("python", program), _) => {
                    sandbox.write("program.py", program);
                    printed = Some(sandbox.shell("python3 program.py").succeeded().stdout);
                }
                (("text", wanted), Some(printed)) => assert_eq!(printed, wanted, "{page:?}"),
                _ => {}
            }
        }
        // The command beside a picture makes that picture.
        let is_shown = |name: &&String| {
            ["\"", ")"].iter().any(|end| text.contains(&format!("samples/{name}{end}")))
        };
        for name in sandbox.names().iter().filter(is_shown) {
            assert!(sandbox.read(name) == sandbox.read(&format!("samples/{name}")), "{name}");
            compared += 1;
        }
    }
    assert_eq!(compared, 9);
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn every_example_in_the_help_works() {
    let sandbox = crate::movies::with_ffmpeg();
    for help in ["-h", "--help", "life --help"].map(|flags| sandbox.run(flags).stdout) {
        sandbox.shell(help.split_once("Examples:").unwrap().1).succeeded();
    }
}

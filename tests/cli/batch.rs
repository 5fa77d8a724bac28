//! Many films from a list.

use std::fs;

use crate::sandbox::{Outcome, Sandbox};

const LIST: &str = r#"# It's our media. \
simfrost-render --size 32x18 --seed 1 --duration 0.2 --out media/a.gif --stats media/a.csv

--ice-text 'é $(x)
#2' --size 64x64 --seed 2 \
    --out "media/b c.png" --maps media/maps   # A still.
life --pattern art/p.rle --ticks 3 --out media/frames/
"#;
const OUTPUTS: [&str; 5] = ["a.gif", "a.csv", "b c.png", "maps", "frames/"];

fn with_list(list: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("site/art/p.rle", "3o!");
    sandbox.write("site/films.txt", list);
    sandbox
}

#[track_caller]
fn assert_batch(sandbox: &Sandbox, flags: &str, code: i32, words: &str) {
    let outcome = sandbox.attempt(&format!("batch site/films.txt {flags}"));
    let lines =
        words.split(' ').zip(OUTPUTS).map(|(word, name)| format!("{word} site/media/{name}\n"));
    assert_eq!(
        (outcome.code, &outcome.stdout),
        (Some(code), &lines.collect()),
        "{}",
        outcome.stderr
    );
}

#[cfg(unix)]
#[test]
fn a_list_makes_what_a_shell_would_make_of_its_lines() {
    let (sandbox, alone) = (with_list(LIST), with_list(LIST));
    assert_batch(&sandbox, "", 0, "new new new new new");
    let script = LIST
        .replace("\n--ice", "\nsimfrost-render --ice")
        .replace("\nlife", "\nsimfrost-render life");
    alone.shell(&format!("cd site\n{script}")).succeeded();
    assert!(sandbox.contents() == alone.contents());
}

#[test]
fn only_what_changed_is_written_and_a_check_writes_nothing() {
    let sandbox = with_list(LIST);
    sandbox.assert_unchanged_by(|| assert_batch(&sandbox, "--check", 1, "new new new new new"));
    assert_batch(&sandbox, "--threads 1", 0, "new new new new new");
    assert_batch(&sandbox, "--check", 0, "same same same same same");

    let whole = sandbox.contents();
    let stamp = |name: &str| {
        fs::metadata(sandbox.path("site/media").join(name)).unwrap().modified().unwrap()
    };
    let stamps = || ["a.csv", "b c.png", "maps/normal.png"].map(stamp);
    let before = stamps();
    sandbox.write("site/media/a.gif", [sandbox.read("site/media/a.gif"), vec![0]].concat());
    fs::remove_file(sandbox.path("site/media/maps/height.png")).unwrap();
    sandbox.write(
        "site/media/frames/frame_000009.png",
        sandbox.read("site/media/frames/frame_000000.png"),
    );
    sandbox.assert_unchanged_by(|| {
        assert_batch(&sandbox, "--check", 1, "changed same same changed changed")
    });
    assert_batch(&sandbox, "", 0, "changed same same changed changed");
    assert!(sandbox.contents() == whole && stamps() == before);
}

#[test]
fn a_list_is_the_same_however_it_was_saved() {
    let sandbox = with_list(LIST);
    sandbox.run("batch site/films.txt");
    let windows = format!("\u{feff}{}", LIST.replace('\n', "\r\n"));
    let utf_16 = Vec::from_iter(windows.encode_utf16().flat_map(u16::to_le_bytes));
    for saved in
        [windows.clone().into(), utf_16, LIST.replace('\n', "\r").into(), LIST.trim().into()]
    {
        sandbox.write("site/films.txt", saved);
        assert_batch(&sandbox, "--check", 0, "same same same same same");
    }
    for stream in ["-", if cfg!(unix) { "/dev/stdin" } else { "-" }] {
        let mut piped = sandbox.command(&format!("batch {stream} --check"));
        piped
            .current_dir(sandbox.path("site"))
            .stdin(fs::File::open(sandbox.path("site/films.txt")).unwrap());
        assert!(Outcome::of(&mut piped).succeeded().stdout.starts_with("same media/a.gif\n"));
    }
    sandbox.write("site/films.txt", b"--ice-text \xe9 --seed 1 --out a.gif");
    sandbox.assert_refuses("batch site/films.txt", 1, &["films.txt", "UTF-8"]);
}

#[test]
fn a_bad_line_is_refused_before_anything_is_made() {
    for (line, cause) in [
        ("--vapour 3 --seed 1 -o x.gif", "--vapor"),
        ("--size 7x7 --seed 1 -o x.gif", "even"),
        ("--thickness 200 --seed 1 -o x.gif", "--look"),
        ("-o x.gif", "--seed"),
        ("--seed 1", "no file"),
        ("--seed 1 -o x.gif > log", "unexpected argument '>' found; tip: no shell"),
        ("--seed 1 -o x.gif \\ ", "the space after"),
        ("--seed 1 -o films.txt", "overwrite the input"),
        ("--help", "no file"),
        ("batch films.txt", "no file"),
        ("--seed 1 -o x.gif --json", "stdout"),
        ("life --pattern - -o x.gif", "stdin"),
        ("--seed 1 -o 'x.gif", "quote"),
        ("--seed 9 -o art/../media/a.gif", "line 2"),
        ("--seed 9 --backdrop 'media/b c.png' -o x.gif", "line 4"),
        ("--seed 9 -o media/maps/height.png", "line 4"),
        ("life --seed 9 -o art/p.rle", "line 7"),
        ("--seed 9 -o media/frames/frame_000007.png", "line 7"),
        ("--seed 9 -o media/frames/frame_%06d.png", "line 7"),
    ] {
        with_list(&format!("{LIST}{line}\n")).assert_refuses(
            "batch site/films.txt",
            2,
            &["site/films.txt:8: error", cause],
        );
    }
    with_list("# Nothing.\n").assert_refuses("batch site/films.txt", 2, &["no command"]);
}

#[test]
fn a_line_that_fails_keeps_its_old_files_and_stops_no_other() {
    let sandbox = with_list(
        "--seed 1 --ice-image art/p.rle -o x.gif -o y.png\n--seed 1 --size 8 --plays 2 -o a.png\nremake old.png -o b.gif",
    );
    sandbox.write("site/x.gif", "old");
    sandbox.run("--size 8 -o site/old.png");
    let outcome = sandbox.attempt("batch site/films.txt -q");
    outcome.assert_failed(1, &["films.txt:1: error: art/p.rle", "films.txt:2: warning: --plays"]);
    assert_eq!(
        outcome.stdout,
        "failed site/x.gif\nfailed site/y.png\nnew site/a.png\nnew site/b.gif\n"
    );
    assert!(sandbox.text("site/x.gif") == "old" && !sandbox.path("site/y.png").exists());
}

#[cfg(unix)]
#[test]
fn ctrl_c_leaves_every_file_old_or_new() {
    use std::process::Stdio;

    let endless = crate::faults::ENDLESS;
    let sandbox = with_list(&format!(
        "--size 8 --seed 1 -o a.gif\n{endless} --seed 1 -o b.gif\n{endless} --seed 1 -o new/c.gif"
    ));
    sandbox.write("site/b.gif", "old");
    let heeding = crate::signals::HEEDING_SIGNALS;
    let child = sandbox
        .script(&format!("{heeding} simfrost-render batch site/films.txt --threads 2"))
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    crate::faults::wait_until(|| sandbox.path("site/new").exists());
    assert!(!crate::signals::status_after(rustix::process::Signal::INT, child).success());
    assert_eq!(
        sandbox.names(),
        ["site", "site/a.gif", "site/art", "site/art/p.rle", "site/b.gif", "site/films.txt"]
    );
    assert!(
        sandbox.text("site/b.gif") == "old"
            && crate::decode::gif(&sandbox.read("site/a.gif")).pictures.len() == 200
    );
}

#[cfg(unix)]
#[test]
#[ignore = "needs ffmpeg"]
fn a_movie_that_differs_is_said_to_depend_on_the_ffmpeg() {
    let sandbox = crate::movies::with_ffmpeg();
    sandbox
        .write("list", "--size 16 --seed 1 --duration 0.2 -o a.mp4\n--size 16 --seed 1 -o a.png");
    sandbox.run("batch list");
    assert_eq!(sandbox.run("batch list --check -q").stderr, "");
    ["a.mp4", "a.png"].iter().for_each(|name| sandbox.write(name, "stale"));
    let said = sandbox.attempt("batch list --check -q").stderr;
    assert!(
        said.starts_with("list:1: ") && said.contains("ffmpeg") && said.lines().count() == 1,
        "{said}"
    );
}

#[test]
fn a_remake_that_would_draw_a_seed_is_refused() {
    let sandbox = with_list("remake a.png --vary vapor=5,9 -o b.png");
    sandbox.run("--size 16 --vary seed=1,2 -o site/a.png");
    sandbox.assert_refuses("batch site/films.txt", 2, &["films.txt:1", "add a seed"]);
}

//! When things go wrong midway, nothing is lost, left behind or hung.

use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::process::{Pid, test_kill_process};

use crate::decode;
use crate::sandbox::{Outcome, Sandbox};

pub const ENDLESS: &str = "life --size 64 --ticks 1000000000000 --scale 1";

#[track_caller]
pub fn wait_until(mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(30);
    while !condition() {
        assert!(Instant::now() < deadline, "it hung");
        std::thread::sleep(Duration::from_millis(5));
    }
}

/// A stand-in for ffmpeg, which writes its process id to a file outside the sandbox.
pub struct FakeFfmpeg(Sandbox);

impl FakeFfmpeg {
    pub fn install(sandbox: &Sandbox, script: &str) -> Self {
        Self::with_listing(sandbox, "true", script)
    }

    /// It runs `listing` when it is asked for its encoders.
    pub fn with_listing(sandbox: &Sandbox, listing: &str, script: &str) -> Self {
        let notes = Sandbox::new();
        let note = format!("echo $$ >'{}'", notes.path("pid").display());
        sandbox.write(
            "fake",
            format!(
                "#!/bin/sh\n[ \"$2\" != -encoders ] || {{ {listing}; exit; }}\n{note}\n{script}\n"
            ),
        );
        // Another thread's fork could hold our own handle open, and a busy file cannot be run.
        sandbox.shell("mkdir -p bin; cp fake bin/ffmpeg; chmod +x bin/ffmpeg").succeeded();
        Self(notes)
    }

    pub fn pid(&self) -> Option<Pid> {
        Pid::from_raw(fs::read_to_string(self.0.path("pid")).ok()?.trim().parse().ok()?)
    }

    #[track_caller]
    pub fn assert_gone(&self) {
        let pid = self.pid().unwrap();
        // An orphan that has died may wait long to be reaped.
        let stat = || fs::read_to_string(format!("/proc/{}/stat", pid.as_raw_nonzero()));
        wait_until(|| {
            test_kill_process(pid).is_err() || stat().is_ok_and(|stat| stat.contains(") Z"))
        });
    }
}

pub fn with_old_outputs() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.run("--size 20 --duration 0.2 -o a.gif -o a.png -o a.txt -o frames/ --stats a.csv");
    sandbox.write("a.mp4", "an old movie");
    sandbox
}

#[test]
fn a_write_that_fails_midway_changes_nothing() {
    let sandbox = with_old_outputs();
    for flags in [
        "-o a.gif",
        "-o a.png",
        "-o a.txt",
        "-o frames/",
        "--stats a.csv",
        "life --size 400 -o new/a.rle",
    ] {
        let script = format!("ulimit -f 2; simfrost-render {flags}");
        let name = flags.rsplit(' ').next().unwrap();
        sandbox
            .assert_unchanged_by(|| sandbox.shell(&script))
            .assert_failed(1, &[name, "too large"]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_full_disk_under_one_output_holds_back_all_of_them() {
    let sandbox = with_old_outputs();
    let run = "simfrost-render --size 30 -o a.gif -o frames/ -o new/b.png";
    for full in ["--stats /dev/full", "-o - >/dev/full"] {
        let outcome = sandbox.assert_unchanged_by(|| sandbox.shell(&format!("{run} {full}")));
        outcome.assert_failed(1, &["No space left"]);
    }
}

#[test]
fn a_reader_that_leaves_is_no_error_and_spoils_no_file() {
    let sandbox = Sandbox::new();
    let with_no_reader = |flags: &str| {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        assert_eq!(Outcome::of(sandbox.command(flags).stdout(writer)).succeeded().stderr, "");
    };
    with_no_reader(&ENDLESS.replace("--scale 1", ""));
    with_no_reader("--json -q");
    with_no_reader("--stats /dev/stdout -q");
    with_no_reader("completions bash");
    with_no_reader("--size 40 --scale 1 -o - -o a.gif -q");
    assert_eq!(decode::gif(&sandbox.read("a.gif")).pictures.len(), 200);
}

#[test]
fn a_missing_ffmpeg_is_found_before_the_run() {
    let sandbox = with_old_outputs();
    let mut command = sandbox.command(&format!("{ENDLESS} -o a.mp4"));
    let outcome =
        sandbox.assert_unchanged_by(|| Outcome::of(command.env("PATH", sandbox.path("none"))));
    outcome.assert_failed(1, &["apt-get install ffmpeg"]);
}

fn assert_survives_ffmpeg(script: &str, cause: &str) {
    let sandbox = with_old_outputs();
    let ffmpeg = FakeFfmpeg::install(&sandbox, script);
    let outcome = sandbox
        .assert_unchanged_by(|| sandbox.shell("simfrost-render --size 40 -o a.gif -o a.mp4"));
    outcome.assert_failed(1, &["a.mp4", cause]);
    assert!(outcome.stderr.len() < 5000);
    ffmpeg.assert_gone();
}

#[test]
fn a_failing_ffmpeg_has_its_own_message_shown() {
    assert_survives_ffmpeg("echo no such codec >&2; exit 3", "no such codec");
    assert_survives_ffmpeg("cat >/dev/null; echo late trouble >&2; exit 1", "late trouble");
    assert_survives_ffmpeg(
        "yes chatter | head -n 900000 >&2; echo the cause >&2; exit 1",
        "the cause",
    );
    assert_survives_ffmpeg("exit 0", "stopped reading");
    assert_survives_ffmpeg("exec sleep 600 <&-", "stopped reading");
    assert_survives_ffmpeg("cat >/dev/null", "wrote no movie");
}

#[test]
#[ignore = "takes half a minute"]
fn an_ffmpeg_that_hangs_is_stopped() {
    assert_survives_ffmpeg("exec sleep 600", "stopped reading");
}

#[test]
fn a_shorter_sequence_replaces_a_longer_one_and_nothing_else() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 20 --duration 1 -o f/");
    let bystanders = ["f/frame_000009.png.bak", "f/frame_9.png", "f/notes.txt"];
    bystanders.iter().for_each(|name| sandbox.write(name, "mine"));
    sandbox.run("--size 20 --ticks 1 --every 1 -o f");
    assert_eq!(sandbox.names()[..3], ["f", "f/frame_000000.png", "f/frame_000001.png"]);
    assert_eq!(sandbox.names()[3..], bystanders);
}

#[test]
fn a_pattern_claims_an_older_sequence_but_not_other_pictures() {
    let sandbox = Sandbox::new();
    sandbox.run("--size 20 --duration 1 -o IMG_%d.png");
    fs::remove_file(sandbox.path("IMG_9.png")).unwrap();
    for name in ["IMG_2.png", "IMG_3.png", "IMG_2024.png"] {
        image::RgbImage::new(2, 2).save(sandbox.path(name)).unwrap();
    }
    for _ in 0..2 {
        let said = sandbox.run("--size 20 --ticks 1 --every 1 -o IMG_%d.png").stderr;
        assert!(said.contains("IMG_2.png is not one of our frames"));
    }
    assert_eq!(
        sandbox.names(),
        ["IMG_0.png", "IMG_1.png", "IMG_2.png", "IMG_2024.png", "IMG_3.png"]
    );
}

#[test]
fn a_log_behind_stdout_is_added_to() {
    let sandbox = Sandbox::new();
    sandbox.write("log", "kept\n");
    sandbox.shell("simfrost-render life --density 0 --stats /dev/stdout >>log").succeeded();
    assert_eq!(sandbox.text("log"), "kept\ntick,population\n0,0\n");
    sandbox
        .shell(
            "{ echo first; simfrost-render life --density 0 --stats /dev/fd/1; echo last; } >log",
        )
        .succeeded();
    assert_eq!(sandbox.text("log"), "first\ntick,population\n0,0\nlast\n");
}

#[test]
fn two_runs_into_one_folder_take_turns() {
    let sandbox = Sandbox::new();
    sandbox.write("f/notes", "");
    let turn = fs::File::open(sandbox.path("f")).unwrap();
    turn.lock().unwrap();
    let start = |color| {
        let run = format!("--size 8 --scale 1 --vapor 0 --duration 8 --background {color} -o f/");
        sandbox.command(&run).stderr(Stdio::null()).spawn().unwrap()
    };
    let runs = ["red", "blue"].map(start);
    let is_staged = |entry: &fs::DirEntry| entry.path().join("199").exists();
    wait_until(|| sandbox.path("f").read_dir().unwrap().flatten().filter(is_staged).count() == 2);
    assert!(!sandbox.path("f/frame_000000.png").exists());
    drop(turn);
    assert!(runs.into_iter().all(|mut run| run.wait().unwrap().success()));
    let frame = |number| sandbox.read(&format!("f/frame_{number:06}.png"));
    assert!((1..200).all(|number| frame(number) == frame(0)));
}

#[test]
fn a_commit_that_fails_halfway_puts_the_old_files_back() {
    let sandbox = with_old_outputs();
    let before = sandbox.contents();
    let mut run =
        sandbox.command("--size 400 --every 20 -o a.gif -o frames/ -o b.png -o last.txt -o -");
    let mut child = run.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    // The run waits for its reader, and meanwhile its last output's name is taken.
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    fs::create_dir(sandbox.path("last.txt")).unwrap();
    child.stdout = None;
    assert_eq!(child.wait().unwrap().code(), Some(1));
    fs::remove_dir(sandbox.path("last.txt")).unwrap();
    assert!(sandbox.contents() == before);
}

#[test]
fn a_very_long_film_is_warned_of_once() {
    let sandbox = Sandbox::new();
    let said = |flags: &str| {
        sandbox.run(&format!("{flags} --seed 1 --scale 1 -q")).stderr.matches("--every").count()
    };
    let unknown_length = "--size 200 --vapor 0.02 --ticks 10500 --every 1";
    assert_eq!(said(&format!("{unknown_length} -o a.gif")), 1);
    assert_eq!(said(&format!("{unknown_length} --stats a.csv -o a.png")), 0);
    assert_eq!(
        ["9999", "10000"].map(|ticks| said(&format!("life --size 2 --ticks {ticks} -o a.gif"))),
        [0, 1]
    );
}

#[cfg(target_os = "linux")]
#[test]
fn a_run_that_memory_cannot_hold_is_refused_with_the_memory_it_needs() {
    let sandbox = with_old_outputs();
    for flags in [
        "--size 12000 --ticks 3 --every 1 --scale 1 -o a.gif",
        "life --size 12000 --ticks 4 --scale 1 -o a.gif",
        "--size 8192 --vapor 90 --ice random:4000000 -o a.txt",
        "--size 8 --look crystal --resolution 12000x12000 -o a.png",
    ] {
        let script = format!("ulimit -v 1000000; simfrost-render {flags} --threads 2");
        sandbox
            .assert_unchanged_by(|| sandbox.shell(&script))
            .assert_failed(1, &[" MB ", "memory"]);
    }
}

#[test]
fn a_thin_life_grid_runs_or_is_refused_at_any_memory_limit() {
    let sandbox = Sandbox::new();
    let runs = |megabytes: u32| {
        let flags = "life --size 64x4194304 --density 0 --ticks 32 --threads 1 --json";
        let outcome = sandbox.shell(&format!("ulimit -v {megabytes}000; simfrost-render {flags}"));
        if outcome.code != Some(0) {
            outcome.assert_failed(1, &["memory"]);
        }
        outcome.code == Some(0)
    };
    // The search ends on the least limit at which it runs, where an estimate that is too low would abort.
    let limits = Vec::from_iter((100..1000).step_by(5));
    let refused = limits.partition_point(|&megabytes| !runs(megabytes));
    assert!((1..limits.len()).contains(&refused), "{refused} limits are too low");
}

#[test]
fn the_umask_old_permissions_and_links_are_kept() {
    let sandbox = Sandbox::new();
    sandbox.write("real/old.gif", "old");
    fs::set_permissions(sandbox.path("real/old.gif"), fs::Permissions::from_mode(0o604)).unwrap();
    symlink("real/old.gif", sandbox.path("link.gif")).unwrap();
    sandbox.shell("umask 027; simfrost-render --size 20 -o link.gif -o new.png -o f/").succeeded();

    let mode = |name| fs::metadata(sandbox.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!(
        ["real/old.gif", "new.png", "f", "f/frame_000000.png"].map(mode),
        [0o604, 0o640, 0o750, 0o640]
    );
    assert!(sandbox.path("link.gif").is_symlink());
    assert_eq!(decode::gif(&sandbox.read("real/old.gif")).pictures.len(), 200);
}

pub const AWKWARD_NAMES: [&str; 6] =
    ["a b", "100%d", "http:x", "it's \"$(q)\"", "-dash", "иней 霜"];

#[test]
fn awkward_names_are_only_names() {
    for name in AWKWARD_NAMES {
        let sandbox = Sandbox::new();
        sandbox.write(name, "*.\n  \n");
        let flags =
            [format!("--start={name}"), format!("--out={name}.gif"), format!("--out={name}.d/")];
        Outcome::of(sandbox.command("--every 1").args(flags)).succeeded();
        let endings = ["", ".d", ".d/frame_000000.png", ".d/frame_000001.png", ".gif"];
        assert_eq!(sandbox.names(), endings.map(|ending| format!("{name}{ending}")));
    }
}

#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs strace"]
fn a_file_is_on_the_disk_before_it_replaces_another() {
    crate::sandbox::require("strace", "strace");
    let sandbox = with_old_outputs();
    let run = "simfrost-render --size 20 --duration 0.2 -o a.gif -o frames/ -o new.png";
    sandbox.shell(&format!("strace -f -o calls -e trace=fsync,/rename {run}")).succeeded();
    let calls = sandbox.text("calls");
    assert_eq!(calls[..calls.find("rename").unwrap()].matches("fsync(").count(), 1 + 5, "{calls}");
}

//! A signal ends a run at once, and leaves nothing behind.

use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus, Stdio};
use std::time::Duration;

use rustix::process::{Pid, Signal, kill_process};

use crate::faults::{ENDLESS, FakeFfmpeg, wait_until, with_old_outputs};
use crate::sandbox::Sandbox;

/// The tests may themselves run under `nohup`, or in the background, where signals are ignored.
pub const HEEDING_SIGNALS: &str =
    if cfg!(target_os = "linux") { "exec env --default-signal" } else { "exec" };

#[track_caller]
pub fn status_after(signal: Signal, mut child: Child) -> ExitStatus {
    kill_process(Pid::from_child(&child), signal).unwrap();
    wait_until(|| child.try_wait().unwrap().is_some());
    child.wait().unwrap()
}

#[test]
fn a_signal_leaves_nothing_behind_and_ctrl_c_is_died_of() {
    for (signal, ending) in [
        (Signal::INT, (None, Some(2))),
        (Signal::HUP, (Some(129), None)),
        (Signal::QUIT, (Some(131), None)),
        (Signal::TERM, (Some(143), None)),
    ] {
        // The second ffmpeg never reads, so the run is stuck on it when the signal comes.
        for script in ["exec cat >/dev/null", "exec sleep 600"] {
            let sandbox = with_old_outputs();
            let ffmpeg = FakeFfmpeg::install(&sandbox, script);
            let run = format!(
                "{HEEDING_SIGNALS} simfrost-render {ENDLESS} -o a.gif -o frames/ -o new/ -o a.mp4"
            );
            sandbox.assert_unchanged_by(|| {
                let child = sandbox.script(&run).stderr(Stdio::null()).spawn().unwrap();
                wait_until(|| ffmpeg.pid().is_some());
                let status = status_after(signal, child);
                assert_eq!((status.code(), status.signal()), ending);
            });
            ffmpeg.assert_gone();
        }
    }
}

#[test]
fn a_signal_ends_a_run_that_is_stuck_on_its_reader() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&format!("{ENDLESS} -o - -o a.gif"));
    let mut child = command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn().unwrap();
    std::io::Read::read_exact(child.stdout.as_mut().unwrap(), &mut [0]).unwrap();
    std::thread::sleep(Duration::from_millis(100));
    assert_eq!(status_after(Signal::TERM, child).code(), Some(143));
    assert!(sandbox.names().is_empty());
}

#[test]
fn a_signal_that_was_ignored_stays_ignored() {
    let sandbox = Sandbox::new();
    let mut run =
        sandbox.script(&format!("trap '' HUP INT QUIT; exec simfrost-render {ENDLESS} -o a.gif"));
    let child = run.stderr(Stdio::null()).spawn().unwrap();
    wait_until(|| sandbox.path("").read_dir().unwrap().count() > 0);
    for signal in [Signal::HUP, Signal::INT, Signal::QUIT] {
        kill_process(Pid::from_child(&child), signal).unwrap();
    }
    std::thread::sleep(Duration::from_millis(200));
    assert_eq!((status_after(Signal::TERM, child).code(), sandbox.names()), (Some(143), vec![]));
}

#[test]
#[ignore = "takes half a minute"]
fn a_log_gets_a_plain_line_every_thirty_seconds() {
    let sandbox = Sandbox::new();
    let run = "timeout 33 simfrost-render --size 4096 --vapor 0.01% --threads 1 --json";
    sandbox.shell(&format!("{run} 2>log & {run} -q 2>quiet & wait")).succeeded();
    let progress = |name| {
        Vec::from_iter(
            sandbox.text(name).lines().filter(|line| line.contains('%')).map(String::from),
        )
    };
    assert!(
        matches!(&progress("log")[..], [only] if only.starts_with("00:00:3") && only.contains(" running "))
    );
    assert!(progress("quiet").is_empty());
}

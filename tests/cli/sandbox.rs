//! An empty folder to run the binary in.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use serde_json::Value;
use tempfile::TempDir;

pub const BINARY: &str = env!("CARGO_BIN_EXE_simfrost-render");

pub struct Sandbox(TempDir);

#[derive(Debug)]
pub struct Outcome {
    pub code: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

pub fn project_file(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(name)
}

/// Fails unless `program`, from this Debian package, is installed.
pub fn require(program: &str, package: &str) {
    let found = Command::new(program).arg("--help").stdin(Stdio::null()).output().is_ok();
    assert!(found, "{program} is missing; run apt-get install {package}");
}

impl Sandbox {
    pub fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    #[track_caller]
    pub fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    #[track_caller]
    pub fn text(&self, name: &str) -> String {
        String::from_utf8(self.read(name)).unwrap()
    }

    /// The flags are split as a shell would split them.
    pub fn command(&self, flags: &str) -> Command {
        let mut command = Command::new(BINARY);
        command.args(shlex::split(flags).unwrap()).current_dir(&self.0).stdin(Stdio::null());
        command
    }

    /// A bash script, with the sandbox's `bin`, the binary and the project's scripts on its PATH.
    pub fn script(&self, script: &str) -> Command {
        let ours =
            [self.path("bin"), Path::new(BINARY).with_file_name(""), project_file("scripts")];
        let inherited = std::env::var_os("PATH").unwrap();
        let path = std::env::join_paths(ours.into_iter().chain(std::env::split_paths(&inherited)));
        let mut command = Command::new("bash");
        command.args(["-e", "-c", script]).env("PATH", path.unwrap());
        command.current_dir(&self.0).stdin(Stdio::null());
        command
    }

    pub fn shell(&self, script: &str) -> Outcome {
        Outcome::of(&mut self.script(script))
    }

    pub fn attempt(&self, flags: &str) -> Outcome {
        Outcome::of(&mut self.command(flags))
    }

    #[track_caller]
    pub fn run(&self, flags: &str) -> Outcome {
        self.attempt(flags).succeeded()
    }

    #[track_caller]
    pub fn summary(&self, flags: &str) -> Value {
        serde_json::from_str(&self.run(&format!("{flags} --json")).stdout).unwrap()
    }

    #[track_caller]
    pub fn last_grid(&self, flags: &str) -> String {
        self.write("last.txt", "");
        self.run(&format!("{flags} --out last.txt"));
        self.text("last.txt")
    }

    /// Every file with its bytes, and every folder.
    pub fn contents(&self) -> BTreeMap<String, Option<Vec<u8>>> {
        let (mut found, mut folders) = (BTreeMap::new(), vec![self.path("")]);
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
                let name = path.strip_prefix(&self.0).unwrap().to_string_lossy().replace('\\', "/");
                found.insert(name, fs::read(&path).ok());
                folders.extend(path.is_dir().then_some(path));
            }
        }
        found
    }

    pub fn names(&self) -> Vec<String> {
        self.contents().into_keys().collect()
    }

    #[track_caller]
    pub fn assert_unchanged_by<T>(&self, action: impl FnOnce() -> T) -> T {
        let before = self.contents();
        let result = action();
        assert!(self.contents() == before, "{:?} became {:?}", before.keys(), self.names());
        result
    }

    #[track_caller]
    pub fn assert_refuses(&self, flags: &str, code: i32, mentions: &[&str]) {
        let outcome = self.assert_unchanged_by(|| self.attempt(flags));
        assert!(outcome.is_failure(code, mentions), "{flags}: {outcome:?} lacks {mentions:?}");
    }
}

impl Outcome {
    pub fn of(command: &mut Command) -> Self {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8_lossy(bytes).into_owned();
        Self {
            code: output.status.code(),
            stdout: text(&output.stdout),
            stderr: text(&output.stderr),
        }
    }

    #[track_caller]
    pub fn succeeded(self) -> Self {
        assert_eq!(self.code, Some(0), "{}", self.stderr);
        self
    }

    fn is_failure(&self, code: i32, mentions: &[&str]) -> bool {
        self.code == Some(code) && mentions.iter().all(|words| self.stderr.contains(words))
    }

    #[track_caller]
    pub fn assert_failed(&self, code: i32, mentions: &[&str]) {
        assert!(self.is_failure(code, mentions), "{self:?} is not exit {code} with {mentions:?}");
    }
}

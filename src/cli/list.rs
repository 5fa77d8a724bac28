//! Reads a list of commands, as a POSIX shell splits them into words, but with nothing expanded.

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::Failure;
use super::flags::PROGRAM;

const MAX_BYTES: u64 = 64 << 20;

pub struct Line {
    /// Of its first line in the file, counted from 1.
    pub number: usize,
    text: String,
}

impl Line {
    /// With the program's name first, whether or not the line has it.
    pub fn words(&self) -> Result<Vec<String>, Failure> {
        let unclosed =
            || Failure::usage("a quote is never closed; close it, or put a \\ before it");
        let mut words = shlex::split(&self.text).ok_or_else(unclosed)?;
        if !Path::new(&words[0]).ends_with(PROGRAM) {
            words.insert(0, PROGRAM.into());
        }
        Ok(words)
    }
}

/// `-` is stdin.
pub fn read(list: &Path) -> io::Result<Vec<Line>> {
    let source: Box<dyn Read> =
        if list == Path::new("-") { Box::new(io::stdin()) } else { Box::new(File::open(list)?) };
    let mut bytes = Vec::new();
    if source.take(MAX_BYTES).read_to_end(&mut bytes)? as u64 == MAX_BYTES {
        return Err(io::Error::other("it is past the limit of 64 MiB; split it"));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed || text.contains('\0') {
        return Err(io::Error::other("it is not text in UTF-8; save it as that"));
    }
    Ok(commands(&text.replace("\r\n", "\n")))
}

/// A stream is in no folder, and so has the current one.
pub fn folder_of(list: &Path) -> &Path {
    let is_of_streams = |folder: &Path| ["/dev", "/dev/fd"].map(Path::new).contains(&folder);
    list.parent().filter(|folder| list.is_file() && !is_of_streams(folder)).unwrap_or(Path::new(""))
}

fn commands(text: &str) -> Vec<Line> {
    let (mut lines, mut open) = (Vec::new(), None);
    for (number, piece) in (1..).zip(text.split(['\n', '\r'])) {
        let mut line = open.take().unwrap_or(Line { number, text: String::new() });
        line.text += piece;
        // It fails to split while a quote is open, or after a closing backslash.
        match shlex::split(&line.text) {
            Some(words) if words.is_empty() => {}
            Some(_) => lines.push(line),
            None => {
                let joined =
                    line.text.strip_suffix('\\').filter(|start| shlex::split(start).is_some());
                let text = joined.map_or_else(|| format!("{}\n", line.text), String::from);
                open = Some(Line { text, ..line });
            }
        }
    }
    lines.extend(open.filter(|line| !line.text.trim().is_empty()));
    lines
}

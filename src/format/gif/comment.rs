//! Finds a GIF's comment, which the gif crate's decoder passes over.

use std::io::{self, Read};

use crate::format::MAX_COMMENT_BYTES;

const EXTENSION: u8 = 0x21;
const COMMENT: u8 = gif::Extension::Comment as u8;
const IMAGE: u8 = 0x2C;

pub(in crate::format) fn read(mut gif: impl Read) -> io::Result<Option<String>> {
    let [.., flags, _, _] = bytes::<13>(&mut gif)?;
    skip_color_table(&mut gif, flags)?;
    loop {
        match bytes(&mut gif)? {
            [EXTENSION] if bytes(&mut gif)? == [COMMENT] => {
                return Ok(Some(String::from_utf8_lossy(&sub_blocks(&mut gif)?).into()));
            }
            [EXTENSION] => {}
            [IMAGE] => {
                let [.., flags] = bytes::<9>(&mut gif)?;
                skip_color_table(&mut gif, flags)?;
                let [_code_bits] = bytes(&mut gif)?;
            }
            _ => return Ok(None),
        }
        sub_blocks(&mut gif)?;
    }
}

fn bytes<const N: usize>(gif: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    gif.read_exact(&mut bytes).map(|()| bytes).map_err(|cause| match cause.kind() {
        io::ErrorKind::UnexpectedEof => io::Error::other("the GIF is cut off"),
        _ => cause,
    })
}

fn skip_color_table(gif: &mut impl Read, flags: u8) -> io::Result<()> {
    let length = if flags & 0x80 == 0 { 0 } else { 6 << (flags & 7) };
    io::copy(&mut gif.take(length), &mut io::sink()).map(drop)
}

/// Each starts with its length, and the last is empty.
fn sub_blocks(gif: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    while let [length @ 1..=255] = bytes(gif)? {
        gif.take(length.into()).read_to_end(&mut content)?;
        content.truncate(MAX_COMMENT_BYTES as usize);
    }
    Ok(content)
}
